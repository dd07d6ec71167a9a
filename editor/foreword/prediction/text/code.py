"""What in a text is code and not prose: the one rule for highlighting, proofreading and learning.

Code is a fenced block, an indented line that looks like code, `inline code`, or a link's address.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from foreword.prediction.text.fences import fenced_spans
from foreword.prediction.text.line_prefix import line_prefix

MASK = "\ufffc"  # the object replacement character
INDENTS = ("\t", "    ")
_ALL = slice(None)
_LONGEST_INDENTED = 200
_MOST_PLAIN_WORDS = 5  # in a line that is code only by its neighbours
_CODE_SIGN = re.compile(
    r"""^(?:\$[ ]|//|/\*|\#!|\#include|</?\w+[ >])
    | (?:[{}]|[)\]];|\):)$
    | \w[\])]?[ ]?(?:[-+*/:=!<>]?=|=>|&&|\|\|)[ ]?[\w"'(\[{$-]
    | \w\((?!\w{1,3}\))
    | [ ]--[a-z]{2}""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"[^\W\d_][.!?…][\"”»“)]?$")
_OPENING_WORDS = re.compile(r"[^\W\d_]++,?(?: [^\W\d_]++,?){2}(?: |$)")
# Between letters, a single one is somebody's apostrophe and opens nothing.
_BACKTICKS = re.compile(r"(?P<apostrophe>(?<=[^\W\d_])`(?=[^\W\d_]))|`++")
_ADDRESS = re.compile(
    r"""(?<=\])\((?:[^\s()]|\([^\s()]*+\))*+(?:[ ]"[^"]{0,300}+")?\)
    | <(?:https?|mailto):[^\s<>]*+>
    | (?<![^\s(])(?P<url>https?://[^\s<>]*[\w/])
    | (?<=\]:[ ])(?=[^\s./]{0,50}+[./]\w)\S++$""",
    re.VERBOSE,
)
_MAY_HOLD_CODE = re.compile(r"`|\]\(|\]: |://|<mailto:")


class CodeKind(Enum):
    """The way in which a span is marked as code."""

    BLOCK = auto()
    INLINE = auto()
    ADDRESS = auto()
    URL = auto()  # in the running text, where the tokenizer has a token for it


class CodeSpan(NamedTuple):
    """A run of code, with the marks around it."""

    start: int
    end: int
    kind: CodeKind


def code_in_line(line: str, above: str = "", below: str = "") -> list[CodeSpan]:
    """In order, for a line outside fences."""
    if _is_indented_code(line, above, below):
        return [CodeSpan(0, len(line), CodeKind.BLOCK)]
    if not _MAY_HOLD_CODE.search(line):
        return []
    spans, done = [], 0
    for start, end in (*_inline_code(line), (len(line), len(line))):
        for address in _ADDRESS.finditer(line, done, start):
            kind = CodeKind.URL if address["url"] else CodeKind.ADDRESS
            spans.append(CodeSpan(*address.span(), kind))
        spans.append(CodeSpan(start, end, CodeKind.INLINE))
        done = end
    return spans[:-1]


def code_spans(text: str, within: slice = _ALL) -> Iterator[CodeSpan]:
    """In order. But for fenced blocks, only those in the lines that `within` touches."""
    begin, stop, _ = within.indices(len(text))
    at = begin_of_line = text.rfind("\n", 0, begin) + 1
    stop = len(text) if (line_end := text.find("\n", stop)) < 0 else line_end
    for first, last in (*fenced_spans(text), (len(text), len(text))):
        lines = ["", *text[at : min(first, stop)].split("\n"), ""]
        for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
            for start, end, kind in code_in_line(line.removesuffix("\r"), above, below):
                yield CodeSpan(at + start, at + end, kind)
            at += len(line) + 1
        if first < last:
            yield CodeSpan(first, last, CodeKind.BLOCK)
        at = max(begin_of_line, last)


def with_code_masked(text: str, within: slice = _ALL) -> str:
    """Of the same length. Blocks are blank, and other code is one chunk of MASK in its sentence."""

    def mask(span: CodeSpan) -> str:
        length = span.end - span.start
        if span.kind is CodeKind.BLOCK:
            return " " * length
        # The space frees the last word of a link's text.
        return (" " if span.kind is CodeKind.ADDRESS else MASK) + MASK * (length - 1)

    return _replaced(text, code_spans(text, within), mask)


def without_code(text: str) -> str:
    """Blocks are gone. Other code leaves a stand-in, so that its neighbours do not seem to meet."""
    stand_ins = {CodeKind.BLOCK: "", CodeKind.INLINE: "`code`", CodeKind.ADDRESS: " `code`"}
    return _replaced(text, code_spans(text), lambda span: stand_ins[span.kind])


def _replaced(text: str, spans: Iterator[CodeSpan], replacement: Callable[[CodeSpan], str]) -> str:
    parts: list[str] = []
    done = 0
    for span in spans:
        if span.kind is not CodeKind.URL:
            parts += text[done : span.start], replacement(span)
            done = span.end
    return "".join([*parts, text[done:]])


def _inline_code(line: str) -> Iterator[tuple[int, int]]:
    """From a run of backticks to the next of the same length."""
    runs = list(_BACKTICKS.finditer(line))
    ends: defaultdict[str, deque[int]] = defaultdict(deque)
    for run in runs:
        ends[run[0]].append(run.end())
    done = 0
    for run in runs:
        later = ends[run[0]]
        later.popleft()
        if later and run.start() >= done and not run["apostrophe"]:
            done = later[0]
            yield run.start(), done


def _is_indented_code(line: str, above: str, below: str) -> bool:
    """Writers indent paragraphs, verse and lists too, so the indent alone does not tell."""
    if not _may_be_code(line):
        return False
    telling = (line, above, below) if len(line.split()) <= _MOST_PLAIN_WORDS else (line,)
    return any(_may_be_code(each) and _CODE_SIGN.search(each.strip()) for each in telling)


def _may_be_code(line: str) -> bool:
    if not line.startswith(INDENTS) or len(line) > _LONGEST_INDENTED or not (text := line.strip()):
        return False
    opens_sentence = text[:2].istitle() and _OPENING_WORDS.match(text)
    is_item = line_prefix(line).text.strip()
    return not (opens_sentence or _SENTENCE_END.search(text) or is_item)
