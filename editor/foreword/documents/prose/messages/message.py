"""What mail and chat have in common."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """One mail or chat message."""

    author: str
    # The author's own paragraphs. A function, since counting authors has no need of them.
    text: Callable[[], str]
