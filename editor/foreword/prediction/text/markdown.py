"""Finds what to highlight in a line of Markdown. Where it is in doubt, the text is left alone."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from foreword.prediction.text.code import MASK, CodeKind, CodeSpan, code_in_line
from foreword.prediction.text.line_prefix import THEMATIC_BREAK, line_prefix

_MAY_HOLD_MARKUP = re.compile(r"[*_`\[<]|://|~~")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]")
_DELIMITER = re.compile(r"\\.|\*++|_++|~++")
_LINK_TEXT = re.compile(rf"!?\[([^\[\]]*+)\](?={MASK})")


class Markup(Enum):
    """What a span of Markdown is."""

    HEADING = auto()
    QUOTE = auto()
    EMPHASIS = auto()
    STRONG = auto()
    STRUCK = auto()
    LINK = auto()
    CODE = auto()
    MARK = auto()  # the signs that make it so, and a link's address


class MarkupSpan(NamedTuple):
    """A part of a line. Where spans overlap, the later adds to the earlier."""

    start: int
    end: int
    kind: Markup


_STRESSES = {
    "*": (Markup.EMPHASIS,),
    "**": (Markup.STRONG,),
    "***": (Markup.EMPHASIS, Markup.STRONG),
    "~~": (Markup.STRUCK,),
}


def markup_in_line(line: str, above: str = "", below: str = "") -> list[MarkupSpan]:
    """For a line outside fences."""
    if line[:1].isalpha() and not _MAY_HOLD_MARKUP.search(line):  # as most prose is
        return []
    code = code_in_line(line, above, below)
    if code and code[0].kind is CodeKind.BLOCK:
        return [MarkupSpan(0, len(line), Markup.CODE)]
    if THEMATIC_BREAK.match(line):
        return [MarkupSpan(0, len(line), Markup.MARK)]
    prose = _masked(line, code)
    spans = [*_whole_line(line), *_stresses(prose), *_links(prose)]
    for start, end, kind in code:
        if kind is CodeKind.INLINE:
            spans.append(MarkupSpan(start, end, Markup.CODE))
        else:
            spans.append(MarkupSpan(start, end, Markup.MARK if line[start] == "(" else Markup.LINK))
    return spans


def _masked(line: str, code: list[CodeSpan]) -> str:
    letters = list(line)
    for start, end, kind in code:
        letters[start:end] = (MASK if kind is CodeKind.ADDRESS else "`") * (end - start)
    return "".join(letters)


def _whole_line(line: str) -> Iterator[MarkupSpan]:
    prefix = line_prefix(line)
    if ">" in prefix.margin:
        yield MarkupSpan(0, len(line), Markup.QUOTE)
    if prefix.marker:
        yield MarkupSpan(len(prefix.margin), len(prefix.text), Markup.MARK)
    elif heading := _HEADING.match(line):
        yield MarkupSpan(0, len(line), Markup.HEADING)
        yield MarkupSpan(0, heading.end(), Markup.MARK)


def _stresses(line: str) -> Iterator[MarkupSpan]:
    """Stricter than CommonMark: signs inside a word or a sum, as in `2*3*4`, stress nothing."""
    opened: dict[str, int] = {}
    for run in _DELIMITER.finditer(line):
        signs, (start, end) = run[0], run.span()
        if not (kinds := _STRESSES.get(signs.replace("_", "*"))):
            continue
        before, after = line[start - 1 : start] or " ", line[end : end + 1] or " "
        if signs in opened and not before.isspace() and not after.isalnum():
            first = opened.pop(signs)
            yield from (MarkupSpan(first + len(signs), start, kind) for kind in kinds)
            yield MarkupSpan(first, first + len(signs), Markup.MARK)
            yield MarkupSpan(start, end, Markup.MARK)
        elif not after.isspace() and not before.isalnum():
            opened[signs] = start


def _links(line: str) -> Iterator[MarkupSpan]:
    for link in _LINK_TEXT.finditer(line):
        yield MarkupSpan(*link.span(), Markup.MARK)
        yield MarkupSpan(*link.span(1), Markup.LINK)
