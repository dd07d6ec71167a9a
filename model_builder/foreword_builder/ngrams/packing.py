"""Last pass: the levels as the columns that `foreword.prediction.model.trie` reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.trie_packing import (
    FEWEST_COARSE,
    SHORTEST_COARSE,
    CountedLevel,
    pack_trie,
)
from foreword_builder.ngrams.levels import Level
from foreword_builder.ngrams.smoothing import Smoothing

_CARRY = 4 / 256
_CONTEXT_BIT = 1 / 8
_BYTES_PER_COLUMN = 60  # its entry in the header, and its padding
_BYTES_PER_LEVEL = 8 * _BYTES_PER_COLUMN + 2 * 1024 + 20  # with two tables of values
# For each context, about how many pruned n-grams must stay as a way to longer ones.
_KEPT_AS_A_WAY = 0.12


def pack_levels(levels: list[Level], smoothing: Smoothing) -> Columns:
    """`levels` starts at order 2."""
    counted = [
        CountedLevel(
            parents=level.parents,
            earliest_words=level.earliest_words,
            backoffs=smoothing.backoffs(level),
            contexts=level.contexts,
            words=level.words,
            scores=level.shares,
        )
        for level in levels
    ]
    return pack_trie(smoothing.unigrams, counted)


def bare_size(order: int, vocabulary_size: int) -> int:
    """At most how many bytes a trie takes without any n-gram, its part of the header included."""
    return vocabulary_size * (2 + 2 * (order > 1)) + _BYTES_PER_LEVEL * (order - 1) + 150


def added_size(columns: Columns, order: int, vocabulary_size: int) -> int:
    """At most how many bytes a packed trie takes beyond its `bare_size`."""
    described = sum(column.nbytes + _BYTES_PER_COLUMN for column in columns.values())
    return described - bare_size(order, vocabulary_size)


def packed_size(
    contexts: NDArray[np.int64], ngrams: NDArray[np.int64], smoothing: Smoothing
) -> NDArray[np.float64]:
    """About how many bytes these add. A row is a level, and a column is one choice of them.

    The first level's contexts are left out, being part of the bare trie.
    """
    word = 2 if len(smoothing.unigrams) <= 2**16 else 4
    sizes = np.zeros(ngrams.shape[1])
    for at in range(len(ngrams)):
        is_last = at == len(ngrams) - 1
        may_be_coarse = at + 1 >= SHORTEST_COARSE
        rows = ngrams[at] + (0 if is_last else contexts[at + 1] * _KEPT_AS_A_WAY)
        sizes += rows * (word + _CARRY + (0 if is_last else _CONTEXT_BIT)) + contexts[at]
        sizes += _scores_size(rows, may_be_coarse and not smoothing.has_signed_terms)
        sizes += _scores_size(contexts[at], may_be_coarse)
    return sizes


def _scores_size(counts: NDArray[Any], may_be_coarse: bool) -> NDArray[Any]:
    # Never less for more numbers, or pruning further could seem to cost room.
    return np.maximum(counts / 2, np.minimum(counts, FEWEST_COARSE)) if may_be_coarse else counts
