"""Gives each paragraph its language. One that is too short to tell has its neighbours'."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from foreword.prediction.text.fences import fenced_spans

if TYPE_CHECKING:
    from foreword.prediction.text.detection import Detector

_LONGEST = 1000
# A longer line counts as its sentences, so that the work for one place has a limit.
_LINE = re.compile(r"\S[^\r\n\u2028\u2029]*")
_SENTENCE = re.compile(rf"\S.{{0,{_LONGEST}}}?(?:[.!?](?=\s)|$)|\S.{{0,{_LONGEST}}}")
_NEIGHBOURS = 6
_NEIGHBOURS_WITHIN = 1000  # characters
# A paragraph's language depends on no text further away, but for an open code fence.
LANGUAGE_REACH = 2 * _LONGEST + _NEIGHBOURS_WITHIN

_Span = tuple[int, int]


class LanguageRun(NamedTuple):
    """Paragraphs in a row that have one language, with the white space after them."""

    start: int
    end: int
    language: str


def language_runs(
    detector: Detector,
    text: str,
    usual: str,
    start: int = 0,
    stop: int | None = None,
    give_way: Callable[[], object] = lambda: None,
) -> list[LanguageRun]:
    """They cover `text[start:stop]`. `usual` wins wherever the text leaves the choice open."""
    stop = len(text) if stop is None else min(stop, len(text))
    spans = list(_paragraphs(text, max(0, start - LANGUAGE_REACH), stop + LANGUAGE_REACH))
    # What lies between two paragraphs goes with the first.
    edges = [0, *(first for first, _ in spans[1:]), len(text) + 1]
    runs: list[LanguageRun] = []
    for number in range(len(spans)):
        first, end = max(start, edges[number]), min(stop, edges[number + 1])
        if first < end or first == stop == start < edges[number + 1]:
            give_way()
            language = _language(detector, text, spans, number, usual)
            if runs and runs[-1].language == language:
                first = runs.pop().start
            runs.append(LanguageRun(first, end, language))
    return runs or [LanguageRun(start, stop, usual)]


def language_at(detector: Detector, text: str, place: int, usual: str) -> str:
    return language_runs(detector, text, usual, place, place)[0].language


def _paragraphs(text: str, start: int, stop: int) -> Iterator[_Span]:
    """Outside fenced code."""
    for last, resume in (*fenced_spans(text), (stop, stop)):
        for line in _LINE.finditer(text, start, max(start, min(last, stop))):
            if len(line[0]) <= _LONGEST:
                yield line.span()
            else:
                yield from (part.span() for part in _SENTENCE.finditer(text, *line.span()))
        start = max(start, resume)


def _language(
    detector: Detector, text: str, spans: Sequence[_Span], number: int, usual: str
) -> str:
    candidates = detector.candidates(text[slice(*spans[number])])
    for neighbour in _neighbours(spans, number):
        if len(candidates) == 1:
            break
        its = detector.candidates(text[slice(*neighbour)])
        if its != candidates:
            candidates = tuple(filter(set(its).__contains__, candidates)) or candidates
    return usual if usual in candidates else candidates[0]


def _neighbours(spans: Sequence[_Span], number: int) -> Iterator[_Span]:
    """Those before it and then those after it, the nearest first."""
    start, end = spans[number]
    before = reversed(spans[max(0, number - _NEIGHBOURS) : number])
    yield from takewhile(lambda span: start - span[1] < _NEIGHBOURS_WITHIN, before)
    after = spans[number + 1 : number + 1 + _NEIGHBOURS]
    yield from takewhile(lambda span: span[0] - end < _NEIGHBOURS_WITHIN, after)
