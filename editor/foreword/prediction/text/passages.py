"""Pieces of the writer's own text, on their way to the profile."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from foreword.prediction.text.detection import languages_of_lines

# Stands for text that is unknown or not the writer's, so that what follows does not open a line.
GAP = "… "


class Passage(NamedTuple):
    """A run of text to learn. By default it is a whole document."""

    text: str
    lead: str = ""  # the text just before it, which is only context
    ends_line: bool = True


def by_language(passage: Passage, usual: str) -> Iterator[tuple[str, Passage]]:
    """Its runs of lines in one language each."""
    lines = passage.text.split("\n")
    pairs = zip(languages_of_lines(lines, usual), lines, strict=True)
    runs = [(code, [line for _, line in run]) for code, run in groupby(pairs, itemgetter(0))]
    for number, (code, run) in enumerate(runs, 1):
        lead = passage.lead if number == 1 else f"{GAP}\n"
        yield code, Passage("\n".join(run), lead, passage.ends_line or number < len(runs))
