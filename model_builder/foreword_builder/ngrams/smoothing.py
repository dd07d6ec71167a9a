"""Fourth pass: turns counts into the terms that the trie adds up."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword_builder.ngrams.counting import Counts
from foreword_builder.ngrams.levels import Level

# For text too small to estimate them from. KenLM falls back on the same values.
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


class Smoothing(ABC):
    """A way to turn counts into probabilities."""

    unigrams: Floats
    has_signed_terms = False

    @abstractmethod
    def smooth(self, levels: list[Level]) -> tuple[list[Level], list[Floats]]:
        """The levels from order 2 up with their terms as shares, and what each n-gram is worth."""

    @abstractmethod
    def backoffs(self, level: Level) -> Floats:
        """Of a smoothed level, after any pruning."""


def discounts(counts_of_counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """What to take from a count of 0, 1, 2, and 3 or more (Chen and Goodman, equation 26)."""
    n = counts_of_counts
    if n[1:].all():
        y = n[1] / (n[1] + 2 * n[2])
        estimated = np.array([0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))])
        if (estimated[1:] > 0).all():
            return estimated
    return np.array(_FALLBACK_DISCOUNTS)


class KneserNey(Smoothing):
    """Interpolated, modified Kneser-Ney smoothing (Chen and Goodman, 1998, section 3)."""

    def __init__(self, counts: Counts) -> None:
        self._discounts = [discounts(tally).astype(np.float32) for tally in counts.counts_of_counts]
        singles = self._discounted(counts.singles, 0)
        self.unigrams = singles.shares + self.backoffs(singles) / np.float32(len(singles.words))

    def smooth(self, levels: list[Level]) -> tuple[list[Level], list[Floats]]:
        levels = [self._discounted(level, at) for at, level in enumerate(levels, 1)]
        worths = []
        probabilities = self.unigrams
        for level in levels:
            backoff, shorter = self.backoffs(level)[level.contexts], probabilities[level.shorter]
            probabilities = level.shares + backoff * shorter
            # The log-likelihood lost by dropping it alone (Seymore and Rosenfeld, 1996).
            without = (level.shares + backoff) * shorter
            worths.append(level.occurrences * np.log(probabilities / without))
        return levels, worths

    def backoffs(self, level: Level) -> Floats:
        """All that a context's n-grams do not keep, what was pruned included."""
        kept = np.bincount(level.contexts, level.shares, len(level.parents))
        return np.maximum(1 - kept, 1e-6).astype(np.float32)

    def _discounted(self, level: Level, at: int) -> Level:
        """Each share is cut to what the n-gram keeps: (count - D) / total."""
        taken = self._discounts[at][np.minimum(level.counts, 3)]
        kept = np.asarray(1 - taken / np.maximum(level.counts, 1).astype(np.float32), np.float32)
        return replace(level, shares=level.shares * kept, occurrences=level.occurrences * kept)


class StupidBackoff(Smoothing):
    """A baseline whose scores are not probabilities (Brants and others, 2007)."""

    has_signed_terms = True
    _FACTOR = np.float32(0.4)

    def __init__(self, counts: Counts) -> None:
        self.unigrams = counts.singles.shares + np.float32(1e-12)

    def smooth(self, levels: list[Level]) -> tuple[list[Level], list[Floats]]:
        # The trie adds the shorter context's score in any case, so each term takes it out again.
        scores = [self.unigrams, *(level.shares for level in levels)]
        terms = [
            replace(level, shares=level.shares - self._FACTOR * shorter[level.shorter])
            for level, shorter in zip(levels, scores, strict=False)
        ]
        # By count, so that no n-gram outlasts the shorter one that its term relies on.
        return terms, [level.occurrences for level in levels]

    def backoffs(self, level: Level) -> Floats:
        return np.full(len(level.parents), self._FACTOR)
