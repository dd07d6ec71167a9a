"""What proofreading returns."""

from typing import Literal, NamedTuple

Kind = Literal["misspelling", "wrong word", "split word", "doubled word", "capital"]

# A finding depends on no text that is more characters away than this, but for an open code fence.
REACH = 10_000


class Finding(NamedTuple):
    """A doubt about `text[start:end]`, with what might stand there, best first.

    A misspelling is no word at all. The other kinds are right words in a wrong place.
    """

    start: int
    end: int
    replacements: tuple[str, ...]
    kind: Kind
