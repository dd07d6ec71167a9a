"""Turns typeset pages back into paragraphs, given only their lines of text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SOFT_HYPHEN = "\xad"
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|seite|sivu|стр|страница|página|p|s)\.? ?)?\d{1,4}"
    r"(?: ?(?:/|\(|of|von|из|sur|de) ?\d+)?[^\w.]*"
)
_EDGE_LINES = 2
_BULLET = re.compile(r"[•◦▪‣●■\uf0b7\uf0a7] ?")
_NUMBERED = re.compile(r"(?:\d{1,2}|[a-z])[.)] ")
_SENTENCE_END = re.compile(r"[.!?:…][\"”“’»)]*$")
_NARROWEST_COLUMN = 30
_WORD = re.compile(r"\w+(?:-\w+)*")
# Joining marks each break after a hyphen with a carriage return, which no line holds.
_BROKEN_WORD = re.compile(r"\b(?P<head>\w++)-\r(?=(?P<tail>\w+))")
# As in "Ein- und Ausgang".
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "sowie", "ja", "tai", "sekä"}
_HEADS_WITH_HYPHEN = {"self", "well", "кое", "peut"}
_TAILS_WITH_HYPHEN = {"нибудь", "либо", "таки", "même", "mêmes", "vous", "nous"}


def paragraphs_of(texts: Sequence[str]) -> str:
    """One to a line, without running heads, page numbers, ligatures or hyphenation."""
    pages = [
        [" ".join(line.split()) for line in text.translate(_LIGATURES).splitlines() if line.strip()]
        for text in texts
    ]
    parts, previous, previous_width = [], "", 0
    for lines in _without_running_heads(pages):
        width = _column_width(lines)
        for line in lines:
            if previous:
                parts.append(_joined(previous, line, previous_width))
            previous, previous_width = line, width
    text = _dehyphenated("".join([*parts, previous, "\n"]))
    return _BULLET.sub("", text).replace(_SOFT_HYPHEN, "")


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    def pattern(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    at_edges = Counter(
        edge
        for page in pages
        for edge in set(map(pattern, page[:_EDGE_LINES] + page[-_EDGE_LINES:]))
    )
    # Left and right pages may have different heads, and each chapter its own.
    least_repeats = 2 if len(pages) <= 4 else 3

    def is_running(line: str) -> bool:
        repeats = at_edges[pattern(line)] >= least_repeats and not _SENTENCE_END.search(line)
        return repeats or bool(_PAGE_NUMBER.fullmatch(line))

    for page in pages:
        for edge in (0, -1) * _EDGE_LINES:
            if page and is_running(page[edge]):
                del page[edge]
    return pages


def _column_width(lines: list[str]) -> int:
    """In characters. The longest few lines may be in smaller type, or span two columns."""
    lengths = sorted(map(len, lines))
    return max(_NARROWEST_COLUMN, lengths[int(0.9 * len(lengths))] if lengths else 0)


def _joined(line: str, following: str, width: int) -> str:
    """`line`, and what parts it from the following one."""
    if line.endswith(_SOFT_HYPHEN):
        return line
    if re.fullmatch(r"\w[-‐]", line[-2:]) and following[0].isalnum():
        return line[:-1] + "-\r"
    # Letters differ in width, so a full line may have fewer of them than another.
    fullness = (len(line) + 1 + len(following.partition(" ")[0])) / width
    if _BULLET.match(following):
        goes_on = False
    elif _SENTENCE_END.search(line):
        goes_on = fullness > 0.92 and not _NUMBERED.match(following)
    else:
        goes_on = fullness > (0.4 if following[0].islower() else 0.8)
    return line + (" " if goes_on else "\n")


def _dehyphenated(text: str) -> str:
    """How the document writes a word elsewhere shows whether its hyphen belongs to it."""
    words = set(_WORD.findall(re.sub(r"\b\w++(?:-\r\w+)+", " ", text).lower()))

    def mended(match: re.Match[str]) -> str:
        head, tail = match["head"].lower(), match["tail"].lower()
        if head + tail in words and f"{head}-{tail}" not in words:
            return match["head"]
        if tail in _CONJUNCTIONS:
            return match["head"] + "- "
        keeps_hyphen = (
            f"{head}-{tail}" in words
            or not (head + tail).isalpha()
            or match["head"][-1].isupper() != match["tail"][0].isupper()
            or head in _HEADS_WITH_HYPHEN
            or tail in _TAILS_WITH_HYPHEN
            # Finnish parts equal vowels with a hyphen, and no language hyphenates between them.
            or (head[-1] == tail[0] and tail[0] in "aeiouyäö")
        )
        return match["head"] + "-" * keeps_hyphen

    return _BROKEN_WORD.sub(mended, text).replace("\r", "")
