"""Last pass: the levels as the columns that `foreword.prediction.model.trie` reads."""

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Offsets, Scores, nest
from foreword.prediction.model.model_file import Columns
from foreword_builder.ngrams.levels import Level
from foreword_builder.ngrams.smoothing import Smoothing

_CARRY = 4 / 256


def pack_trie(levels: list[Level], smoothing: Smoothing) -> Columns:
    """`levels` starts at order 2."""
    columns = {"unigrams": smoothing.unigrams.astype("<f4")}
    for length, level in enumerate(levels, start=1):
        packed = {
            **nest("backoffs", Scores.pack(smoothing.backoffs(level))),
            **nest("successors", Offsets.pack(level.contexts, len(level.parents))),
            "words": level.words,
            **nest("scores", Scores.pack(level.shares)),
        }
        if length > 1:
            packed |= nest(
                "extensions", Offsets.pack(level.parents, len(levels[length - 2].parents))
            )
            packed["earliest_words"] = level.earliest_words
        columns |= nest(str(length), packed)
    return columns


def bare_size(order: int, vocabulary_size: int) -> int:
    """At most how many bytes a trie takes without any n-gram, its part of the header included."""
    return vocabulary_size * (4 + 2 * (order > 1) + (order > 2)) + 2600 * (order - 1) + 100


def packed_size(
    contexts: NDArray[np.int64], ngrams: NDArray[np.int64], vocabulary_size: int
) -> NDArray[np.float64]:
    """At most how many bytes these add, counting only contexts of two words or more."""
    word = 2 if vocabulary_size <= 2**16 else 4
    return contexts * (word + 3 + _CARRY) + ngrams * (word + 1 + _CARRY)
