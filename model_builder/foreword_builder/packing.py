"""Last pass: the levels as the columns that `foreword.prediction.trie` reads."""

import math

from foreword.prediction.columns import Offsets, Scores, nest
from foreword.prediction.model_file import Columns
from foreword_builder.counting import Level
from foreword_builder.smoothing import backoffs, unigrams


def pack_trie(levels: list[Level]) -> Columns:
    columns = {"unigrams": unigrams(levels[0]).astype("<f4")}
    for length, level in enumerate(levels[1:], start=1):
        packed = {
            **nest("backoffs", Scores.pack(backoffs(level))),
            **nest("successors", Offsets.pack(level.contexts, len(level.parents))),
            "words": level.words,
            **nest("scores", Scores.pack(level.shares)),
        }
        if length > 1:
            shorter_contexts = len(levels[length - 1].parents)
            packed |= nest("extensions", Offsets.pack(level.parents, shorter_contexts))
            packed["earliest_words"] = level.earliest_words
        columns |= nest(str(length), packed)
    return columns


def packed_size(contexts: int, ngrams: int, vocabulary_size: int) -> int:
    """At most how many bytes these add, counting only contexts of two words or more."""
    word = 2 if vocabulary_size <= 2**16 else 4
    carry = 4 / 256
    return math.ceil(contexts * (word + 3 + carry) + ngrams * (word + 1 + carry))
