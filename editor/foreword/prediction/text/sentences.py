"""Cuts a text into sentences, and finds the words in each that are prose and can be checked."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from foreword.prediction.text.chunks import LONGEST_CHUNK
from foreword.prediction.text.code import MASK
from foreword.prediction.text.learnable import AROUND_WORDS
from foreword.prediction.text.tokens import (
    CODE,
    SENTENCE_ENDS,
    WORD_PATTERN,
    Tokenizer,
    is_word,
)

_LONGEST_SENTENCE = 1500
# A line break inside a long line's sentence is a program's wrapping.
_BREAK = regex.compile(
    r"""(?P<stop>[.!?]++["'”’»)\]*_]*+)(?=\s)
    | (?<=[^\r\n]{39}[\p{L},]\ ?)\r?\n(?=\p{Ll})(*SKIP)(*FAIL)
    | [\r\n\x0b\x0c\x85\u2028\u2029]""",
    regex.VERBOSE,
)
_PIECE = regex.compile(rf"(?s)\S.{{0,{_LONGEST_SENTENCE}}}(?<=\S)(?!\S)|\S++")
_CHUNK = regex.compile(rf"(?P<code>[^\s{MASK}]*+{MASK}\S*+)|\S++")
_WORD = regex.compile(WORD_PATTERN)
# Hasty writers leave out the space after a comma, and Markdown stresses a word with `_`.
_PROSE = regex.compile(
    rf"{AROUND_WORDS}_*+{WORD_PATTERN}(?:(?:\p{{Pd}}++|\.\.++|[…,;(]){WORD_PATTERN})*+"
    rf"{AROUND_WORDS}_*+{AROUND_WORDS}"
)
_STRESS = "\u0301"  # what is left of it after composing is no part of a word's spelling


class Word(NamedTuple):
    """A word of a sentence: its place among the tokens, and in the sentence's text."""

    token: int
    start: int
    end: int


class Sentence(NamedTuple):
    """A sentence's text and tokens, and those of them that are prose."""

    text: str
    tokens: list[str]
    words: list[Word]


def sentence_spans(
    text: str, start: int, stop: int, skipped: Sequence[tuple[int, int]], tokenizer: Tokenizer
) -> Iterator[tuple[int, int]]:
    """In `text[start:stop]`, outside the `skipped` spans."""
    inside = skipped[max(0, bisect_left(skipped, (start,)) - 1) : bisect_left(skipped, (stop,))]
    for last, resume in (*inside, (stop, stop)):
        for end in _BREAK.finditer(text, start, max(start, last), concurrent=False):
            if not end["stop"] or _ends_sentence(
                text[max(start, end.end() - 60) : end.end()], tokenizer
            ):
                yield from _pieces(text, start, end.end())
                start = end.end()
        yield from _pieces(text, start, max(start, last))
        start = max(start, resume)


def read_sentence(text: str, tokenizer: Tokenizer) -> Sentence:
    tokens: list[str] = []
    words = []
    for chunk in _CHUNK.finditer(text, concurrent=False):
        more, found = ((CODE,), ()) if chunk["code"] else _read_chunk(chunk[0], tokenizer)
        first, at = len(tokens), chunk.start()
        words += [Word(first + token, at + start, at + end) for token, start, end in found]
        tokens += more
    return Sentence(text, tokens, words)


def _pieces(text: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    return (piece.span() for piece in _PIECE.finditer(text, start, stop, concurrent=False))


def _ends_sentence(text: str, tokenizer: Tokenizer) -> bool:
    return not SENTENCE_ENDS.isdisjoint(tokenizer.cached_chunk(text.split()[-1])[-3:])


@lru_cache(maxsize=20_000)
def _read_chunk(chunk: str, tokenizer: Tokenizer) -> tuple[tuple[str, ...], tuple[Word, ...]]:
    tokens = tuple(token.replace(_STRESS, "") for token in tokenizer.chunk(chunk))
    places = [at for at, token in enumerate(tokens) if is_word(token)]
    is_prose = len(chunk) <= LONGEST_CHUNK and _PROSE.fullmatch(chunk)
    spans = [word.span() for word in _WORD.finditer(chunk)] if is_prose else []
    if len(spans) != len(places):
        return tokens, ()
    return tokens, tuple(Word(at, *span) for at, span in zip(places, spans, strict=True))
