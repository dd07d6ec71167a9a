"""Pieces of the writer's own text, on their way to the profile."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from foreword.prediction.text.code import without_code
from foreword.prediction.text.paragraphs import language_runs

if TYPE_CHECKING:
    from foreword.prediction.text.detection import Detector

# Stands for text that is unknown or not the writer's, so that what follows does not open a line.
GAP = "… "
_NEW_LINE = f"{GAP}\n"  # after one in another language


class Passage(NamedTuple):
    """A run of text to learn. By default it is a whole document."""

    text: str
    lead: str = ""  # the text just before it, which is only context
    ends_line: bool = True
    start: int = 0  # its place in an open document


def by_language(
    detector: Detector, passage: Passage, usual: str, around: tuple[str, str] | None = None
) -> Iterator[tuple[str, Passage]]:
    """Its runs of paragraphs in one language each, without their code.

    `around` is its document's text before and after its start. A few words that were put into a
    paragraph then have that paragraph's language.
    """
    passage = passage._replace(text=without_code(passage.text))
    if around:
        before, after = around
        above = max(0, len(before.rpartition("\n")[0].rstrip()) - 1)
        *earlier, own = language_runs(detector, before + after, usual, above, len(before) + 1)
        usual = own.language
        if earlier and "\n" in passage.lead:
            passage = passage._replace(lead=_NEW_LINE + passage.lead.rpartition("\n")[2])
    text = passage.lead + passage.text
    runs = language_runs(detector, text, usual, len(passage.lead))
    if around and runs[0].language != usual:
        # Its first line is the end of a paragraph, of which the document shows more.
        first, line_end, rest = passage.text.partition("\n")
        yield usual, Passage(first, passage.lead, passage.ends_line or bool(line_end))
        if rest:
            yield from by_language(detector, Passage(rest, _NEW_LINE, passage.ends_line), usual)
        return
    for number, (start, end, language) in enumerate(runs, 1):
        lead = passage.lead if number == 1 else _NEW_LINE
        yield language, Passage(text[start:end], lead, passage.ends_line or number < len(runs))
