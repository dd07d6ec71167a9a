"""Pieces of the writer's own text, on their way to the profile."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from foreword.prediction.text.paragraphs import language_runs

if TYPE_CHECKING:
    from foreword.prediction.text.detection import Detector

# Stands for text that is unknown or not the writer's, so that what follows does not open a line.
GAP = "… "


class Passage(NamedTuple):
    """A run of text to learn. By default it is a whole document."""

    text: str
    lead: str = ""  # the text just before it, which is only context
    ends_line: bool = True
    start: int = 0  # its place in an open document


def by_language(
    detector: "Detector", passage: Passage, usual: str
) -> Iterator[tuple[str, Passage]]:
    """Its runs of paragraphs in one language each."""
    text = passage.lead + passage.text
    runs = language_runs(detector, text, usual, len(passage.lead))
    for number, (start, end, language) in enumerate(runs, 1):
        lead = passage.lead if number == 1 else f"{GAP}\n"
        yield language, Passage(text[start:end], lead, passage.ends_line or number < len(runs))
