"""Fifth pass: drops the n-grams that tell least, until the model fits its size."""

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.columns import Floats
from foreword_builder.counting import Level, select, used_contexts
from foreword_builder.packing import packed_size
from foreword_builder.smoothing import backoffs, unigrams

_BISECTIONS = 16


def prune(levels: list[Level], budget: int) -> list[Level]:
    """The most of `levels` that packs into `budget` bytes more than the single words take."""
    singles, *longer = levels
    worths = _worths(levels)

    def above(threshold: float) -> list[NDArray[np.bool_]]:
        return [worth > np.float32(threshold) for worth in worths]

    def fits(threshold: float) -> bool:
        kept = above(threshold)
        contexts = [int(np.count_nonzero(used)) for used in used_contexts(longer, kept)[1:]]
        ngrams = [int(np.count_nonzero(keep)) for keep in kept]
        return packed_size(sum(contexts), sum(ngrams), len(singles.words)) <= budget

    if fits(-np.inf):
        return levels
    low, high = -20.0, 30.0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if fits(2**middle) else (middle, high)
    return [singles, *select(longer, above(2**high))]


def _worths(levels: list[Level]) -> list[Floats]:
    """The log-likelihood lost by dropping each n-gram alone (Seymore and Rosenfeld, 1996)."""
    worths = []
    probabilities = unigrams(levels[0])
    for level in levels[1:]:
        backoff, shorter = backoffs(level)[level.contexts], probabilities[level.shorter]
        probabilities = level.shares + backoff * shorter
        without = (level.shares + backoff) * shorter
        worths.append(level.occurrences * np.log(probabilities / without))
    return worths
