"""Third pass: counts the n-grams.

The corpus is split by the word just before the predicted one. All n-grams of a context, and all
their shorter forms, then fall into one part, so that parts are counted alone and side by side.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.columns import Floats, Integers
from foreword.prediction.word_list import LINE_ID

PARTS = 48
Rows = NDArray[np.int32]


@dataclass
class Level:
    """The contexts of one length and the n-grams that continue them, both in trie order."""

    parents: Rows  # for each context: the same without its earliest word, in the level before
    earliest_words: Integers
    contexts: Rows  # for each n-gram, from here on
    words: Integers
    shorter: Rows  # the same without its earliest word, in the level before
    counts: Rows  # adjusted, as Kneser-Ney has them
    shares: Floats  # of the adjusted, weighted counts of its context
    occurrences: Floats  # weighted


@dataclass
class Counts:
    levels: list[Level]  # the first holds the single words, under one empty context
    counts_of_counts: NDArray[np.int64]  # for each level, n-grams with adjusted counts 0 to 4


@dataclass
class WeightedText:
    tokens: Integers
    source_ends: NDArray[np.int64]
    weights: Floats  # for each source and token; at most 1

    @property
    def vocabulary_size(self) -> int:
        return int(self.weights.shape[1])

    @property
    def sources(self) -> list[Integers]:
        return np.split(self.tokens, self.source_ends)[:-1]

    def weights_at(self, positions: NDArray[np.intp], following: Integers) -> Floats:
        by_source = np.split(following, np.searchsorted(positions, self.source_ends[:-1]))
        return np.concatenate(list(map(np.take, self.weights, by_source)))

    def frequencies(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """How often each token occurs, plain and weighted."""
        size = self.vocabulary_size
        counts = np.array([np.bincount(tokens, minlength=size) for tokens in self.sources])
        return counts.sum(axis=0), (counts * self.weights).sum(axis=0)

    def only(self, chosen: list[int]) -> "WeightedText":
        sources = [self.sources[number] for number in chosen]
        ends = np.cumsum(list(map(len, sources)))
        return WeightedText(
            np.concatenate([*sources, self.tokens[-1:]]), ends, self.weights[chosen]
        )


def count_ngrams(
    text: WeightedText, order: int, min_run_count: int, advance: Callable[[int], None]
) -> Counts:
    size = text.vocabulary_size
    frequencies, weighted = text.frequencies()
    if order == 1:
        advance(PARTS)
        return Counts([_single_words(frequencies, weighted)], _tally(frequencies)[np.newaxis])

    even = np.linspace(0, len(text.tokens), PARTS, endpoint=False)
    bounds = np.unique([0, *np.searchsorted(frequencies.cumsum(), even), size]).tolist()
    parts = []
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        for part in pool.map(
            lambda words: _count_part(text, words[0], words[1], order, min_run_count),
            pairwise(bounds),
        ):
            parts.append(part)
            advance(1)
    finally:
        pool.shutdown(cancel_futures=True)

    tallies = sum((part.counts_of_counts for part in parts), start=np.zeros((order - 1, 5), int))
    levels = _join([part.levels for part in parts])
    preceded = np.bincount(levels[0].words, minlength=size)
    weighted_preceded = np.bincount(levels[0].words, np.minimum(levels[0].occurrences, 1), size)
    singles = _single_words(preceded, weighted_preceded)
    return Counts([singles, *levels], np.vstack([_tally(preceded), tallies]))


def _single_words(counts: NDArray[np.int64], weighted: NDArray[np.float64 | np.intp]) -> Level:
    root, zeros = np.zeros(1, np.int32), np.zeros(len(counts), np.int32)
    weights = weighted.astype(np.float32)
    words = np.arange(len(counts))
    return Level(
        root, root, zeros, words, zeros, counts.astype(np.int32), weights / weights.sum(), weights
    )


def _tally(counts: Integers) -> NDArray[np.int64]:
    return np.bincount(np.minimum(counts, 5), minlength=6)[:5]


def _group(parents: Integers, words: Integers, size: int) -> tuple[Rows, Integers, Rows]:
    """The distinct (parent, word) pairs in order, and the pair that each row belongs to."""
    word_bits, row_bits = (size - 1).bit_length(), len(words).bit_length()
    keys = parents.astype(np.int64) << word_bits | words
    if int(keys.max(initial=0)).bit_length() + row_bits < 64:
        # Sorting keys that carry their row is several times quicker than argsort.
        keys = keys << row_bits | np.arange(len(keys))
        keys.sort()
        rows = keys & (1 << row_bits) - 1
        keys >>= row_bits
    else:
        rows = keys.argsort()
        keys = keys[rows]
    is_new = np.ones(len(keys), np.bool_)
    is_new[1:] = keys[1:] != keys[:-1]
    groups = np.empty(len(keys), np.int32)
    groups[rows] = is_new.cumsum(dtype=np.int32) - 1
    distinct = keys[is_new]
    word_mask = (1 << word_bits) - 1
    return (
        (distinct >> word_bits).astype(np.int32),
        (distinct & word_mask).astype(words.dtype),
        groups,
    )


def _count_part(
    text: WeightedText, first: int, last: int, order: int, min_run_count: int
) -> Counts:
    """Counts of order 2 and up, for contexts that end in a word from `first` to before `last`."""
    tokens, size = text.tokens, text.vocabulary_size
    positions = np.flatnonzero((tokens[:-1] >= first) & (tokens[:-1] < last))
    following, earliest = tokens[positions + 1], tokens[positions]
    weights = text.weights_at(positions, following)
    parents = np.zeros(last - first, np.int32)
    earliest_words: Integers = np.arange(first, last).astype(tokens.dtype)
    context_of = earliest.astype(np.int32) - first
    ngram_of = following.astype(np.int32)

    levels: list[Level] = []
    for distance in range(order - 1):
        if distance:
            inside = earliest != LINE_ID
            positions, weights, following = positions[inside], weights[inside], following[inside]
            earliest, ngram_of = tokens[positions - distance], ngram_of[inside]
            parents, earliest_words, context_of = _group(context_of[inside], earliest, size)
        contexts, words, longer_of = _group(context_of, following, size)
        shorter = np.empty(len(words), np.int32)
        shorter[longer_of] = ngram_of
        ngram_of = longer_of
        counts = np.bincount(ngram_of).astype(np.int32)
        weighted = np.bincount(ngram_of, weights).astype(np.float32)
        levels.append(
            Level(parents, earliest_words, contexts, words, shorter, counts, weighted, weighted)
        )

    frequent = [level.counts >= (min_run_count if at else 1) for at, level in enumerate(levels)]
    _adjust(levels)
    tallies = np.array([_tally(level.counts) for level in levels])
    return Counts(select(levels, frequent), tallies)


def _adjust(levels: Sequence[Level]) -> None:
    """Counts an n-gram by the distinct words before it, unless it is longest or starts a line."""
    for level, longer in pairwise(levels):
        preceded = np.bincount(longer.shorter, minlength=len(level.words))
        weighted = np.bincount(longer.shorter, np.minimum(longer.occurrences, 1), len(level.words))
        level.counts = np.where(preceded, preceded, level.counts).astype(np.int32)
        level.shares = np.where(preceded, weighted, level.shares).astype(np.float32)
    for level in levels:
        totals = np.bincount(level.contexts, level.shares)
        level.shares = (level.shares / totals[level.contexts]).astype(np.float32)


def used_contexts(
    levels: Sequence[Level], kept: Sequence[NDArray[np.bool_]]
) -> list[NDArray[np.bool_]]:
    """Which contexts lead to a kept n-gram. All of one word stay, being numbered by that word."""
    used = [np.full(len(level.parents), at == 0) for at, level in enumerate(levels)]
    for at in range(len(levels) - 1, 0, -1):
        used[at][levels[at].contexts[kept[at]]] = True
        used[at - 1][levels[at].parents[used[at]]] = True
    return used


def select(levels: Sequence[Level], kept: Sequence[NDArray[np.bool_]]) -> list[Level]:
    """Only the `kept` n-grams of the levels from order 2 up, with their contexts."""
    selected = []
    context_rows = ngram_rows = None
    for level, keep, used in zip(levels, kept, used_contexts(levels, kept), strict=True):
        parents, shorter = level.parents[used], level.shorter[keep]
        if context_rows is not None and ngram_rows is not None:
            parents, shorter = context_rows[parents], ngram_rows[shorter]
        context_rows = used.cumsum(dtype=np.int32) - 1
        ngram_rows = keep.cumsum(dtype=np.int32) - 1
        selected.append(
            Level(
                parents,
                level.earliest_words[used],
                context_rows[level.contexts[keep]],
                level.words[keep],
                shorter,
                level.counts[keep],
                level.shares[keep],
                level.occurrences[keep],
            )
        )
    return selected


def _join(parts: list[list[Level]]) -> list[Level]:
    by_level = list(zip(*parts, strict=True))
    for at, pieces in enumerate(by_level):
        contexts = ngrams = 0
        for number, piece in enumerate(pieces):
            piece.contexts += contexts
            if at + 1 < len(by_level):
                by_level[at + 1][number].parents += contexts
                by_level[at + 1][number].shorter += ngrams
            contexts += len(piece.parents)
            ngrams += len(piece.words)
    names = [field.name for field in fields(Level)]
    return [
        Level(*(np.concatenate([getattr(piece, name) for piece in pieces]) for name in names))
        for pieces in by_level
    ]
