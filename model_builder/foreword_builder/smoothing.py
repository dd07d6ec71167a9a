"""Fourth pass: interpolated modified Kneser-Ney (Chen and Goodman, 1998, section 3)."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.columns import Floats
from foreword_builder.counting import Counts, Level

# For text too small to estimate them from. KenLM falls back on the same values.
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


def discounts(counts_of_counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """What to take from a count of 0, 1, 2, and 3 or more (equation 26)."""
    n = counts_of_counts
    if n[1:].all():
        y = n[1] / (n[1] + 2 * n[2])
        estimated = np.array([0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))])
        if (estimated[1:] > 0).all():
            return estimated
    return np.array(_FALLBACK_DISCOUNTS)


def discount(counts: Counts) -> list[Level]:
    """The levels with each n-gram's share cut to what it keeps: (count - D) / total."""
    levels = []
    for level, tally in zip(counts.levels, counts.counts_of_counts, strict=True):
        taken = discounts(tally).astype(np.float32)[np.minimum(level.counts, 3)]
        kept = np.asarray(1 - taken / np.maximum(level.counts, 1), np.float32)
        levels.append(
            replace(level, shares=level.shares * kept, occurrences=level.occurrences * kept)
        )
    return levels


def backoffs(level: Level) -> Floats:
    """All that a context's n-grams do not keep, what was pruned included."""
    kept = np.bincount(level.contexts, level.shares, len(level.parents))
    return np.maximum(1 - kept, 1e-6).astype(np.float32)


def unigrams(level: Level) -> Floats:
    probabilities: Floats = level.shares + backoffs(level) / np.float32(len(level.words))
    return probabilities
