"""Finds the words that typed letters may start if one key went wrong, a letter at a time.

Each live hypothesis is a range of a sorted word list. A new letter narrows the old ones, and adds
those in which this letter is the slip. None of it depends on the context, so it is cached.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.word_list import prefix_range
from foreword.prediction.tuning import SlipShares

Range = tuple[int, int]
_CACHED = 1024


class _Hypothesis(NamedTuple):
    """That the words with `prefix` are meant. `owed` is a letter of it that must be typed next."""

    prefix: str
    owed: str
    start: int
    stop: int
    weight: float


class Slipped(NamedTuple):
    """Places in a word list, each with P(typed letters | its word) for a slip rate of 1."""

    places: NDArray[np.intp]
    weights: Floats


_NONE = Slipped(np.zeros(0, np.intp), np.zeros(0, np.float32))


class SlipDecoder:
    """A beam of one-slip readings of typed letters, over one sorted list of keys."""

    def __init__(
        self, keys: Sequence[str], neighbours: Mapping[str, str], shares: SlipShares
    ) -> None:
        self._keys, self._neighbours, self._shares = keys, neighbours, shares
        self._range = lru_cache(maxsize=2 * _CACHED)(self._find_range)
        self._live = lru_cache(maxsize=_CACHED)(self._find_live)
        self.slipped = lru_cache(maxsize=_CACHED // 2)(self._slipped)

    def _slipped(self, key: str) -> Slipped:
        """A word may come more than once, by different slips."""
        weights: dict[Range, float] = {}
        for prefix, _, start, stop, weight in self._live(key):
            # A word that the letters start as they are is a completion, and is scored as one.
            if not prefix.startswith(key):
                low, high = self._range(key) if key.startswith(prefix) else (stop, stop)
                for part in ((start, low), (high, stop)) if low < high else ((start, stop),):
                    weights[part] = weights.get(part, 0) + weight
        if not weights:
            return _NONE
        starts, stops = np.array(list(weights)).T
        counts = stops - starts
        places = np.arange(counts.sum()) + (starts - counts.cumsum() + counts).repeat(counts)
        return Slipped(places, np.array(list(weights.values()), np.float32).repeat(counts))

    def _find_range(self, prefix: str) -> Range:
        start, stop = self._range(prefix[:-1]) if prefix else (0, len(self._keys))
        return prefix_range(self._keys, prefix, start, stop) if start < stop else (start, stop)

    def _find_live(self, key: str) -> tuple[_Hypothesis, ...]:
        if not key:
            return ()
        right, letter = key[:-1], key[-1]
        readings = [
            (prefix if owed else prefix + letter, "", weight)
            for prefix, owed, _, _, weight in self._live(right)
            if owed in ("", letter)
        ]
        start, stop = self._range(right)
        if start < stop:
            readings += self._slips_at(right, letter)
        live = []
        for prefix, owed, weight in readings:
            start, stop = self._range(prefix)
            if start < stop:
                live.append(_Hypothesis(prefix, owed, start, stop, weight))
        return tuple(live)

    def _slips_at(self, right: str, letter: str) -> Iterator[tuple[str, str, float]]:
        """The ways to type `letter` by mistake after the letters `right`."""
        shares, near = self._shares, self._neighbours.get(letter, "")
        if letter == right[-1:]:
            yield right, "", shares.doubled
        elif right and right[-1] in near:
            yield right, "", shares.extra / len(near) / 2
        for meant in self._next_letters(right):
            if meant in near:
                each = 1 / len(self._neighbours[meant])
                yield right + meant, "", shares.neighbour * each
                yield right + meant, meant, shares.extra * each
            yield right + meant + letter, "", shares.dropped
            if meant != letter:
                yield right + meant + letter, meant, shares.swapped

    def _next_letters(self, prefix: str) -> Iterator[str]:
        at, stop = self._range(prefix)
        while at < stop:
            if letter := self._keys[at][len(prefix) : len(prefix) + 1]:
                yield letter
            at = self._range(prefix + letter)[1] if letter else at + 1
