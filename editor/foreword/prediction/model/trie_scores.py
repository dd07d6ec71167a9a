"""A trie level's scores or back-offs, in a byte or half a byte each.

Each number belongs to a context, and its `size` is how many words follow that context.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, Integers, Scores
from foreword.prediction.model.model_file import Columns

CODEBOOK = 16
_FITTING_ROUNDS = 20
# Without these bits, a float32 is its place on a scale of 32 steps to each doubling.
_FINE_BITS = 18
_PLACES = 2 ** (30 - _FINE_BITS)  # of numbers below 2
_HALVES_OF_BYTE = np.column_stack(divmod(np.arange(256), CODEBOOK))


class FineScores:
    """Numbers in a byte each, as `Scores` packs them."""

    def __init__(self, columns: Columns) -> None:
        self._codes, self._values = columns["codes"], columns["values"]
        self._code_at, self._value_at = self._codes.data, self._values.data

    @staticmethod
    def pack(scores: Floats) -> Columns:
        return Scores.pack(scores, keeps_zero=True)

    def one(self, row: int, size: int) -> float:
        return self._value_at[self._code_at[row]]

    def many(self, rows: Integers, sizes: Integers) -> Floats:
        found: Floats = self._values.take(self._codes.take(rows))
        return found

    def of_context(self, start: int, stop: int, weight: float) -> Floats:
        found: NDArray[Any] = (self._values * weight).take(self._codes[start:stop])
        return found

    def best_row(self, start: int, stop: int) -> int:
        return start + int(self._codes[start:stop].argmax())


class CoarseScores:
    """Numbers from 0 to 1 in half a byte each.

    Contexts of a like size have like scores, so each bit length of size has its own codebook.
    """

    def __init__(self, columns: Columns) -> None:
        self._codes, self._values = columns["halves"], columns["values"]
        self._code_at, self._value_at = self._codes.data, self._values.data
        # Both of a byte's numbers are looked up at once.
        self._pairs = list(self._values.reshape(-1, CODEBOOK).take(_HALVES_OF_BYTE, axis=1))

    @staticmethod
    def pack(scores: Floats, sizes: Integers) -> Columns:
        books = _bit_lengths(sizes)
        count = int(books.max(initial=0)) + 1
        cells = books * _PLACES + (scores.view(np.int32) >> _FINE_BITS)
        # A context with more followers is met more often.
        uses = np.maximum(sizes, 1.0)
        weights, sums = (
            np.bincount(cells, each, count * _PLACES).reshape(count, _PLACES)
            for each in (uses, uses * scores)
        )
        values, code_of_cell = zip(*map(_fit_codebook, weights, sums, strict=True), strict=True)
        codes = np.pad(np.concatenate(code_of_cell).take(cells), (0, len(scores) % 2))
        return {"halves": codes[::2] << 4 | codes[1::2], "values": np.concatenate(values)}

    def one(self, row: int, size: int) -> float:
        byte = self._code_at[row >> 1]
        return self._value_at[size.bit_length() * CODEBOOK + (byte & 15 if row & 1 else byte >> 4)]

    def many(self, rows: Integers, sizes: Integers) -> Floats:
        codes = self._codes.take(rows >> 1) >> (~rows & 1) * 4 & 15
        found: Floats = self._values.take(_bit_lengths(sizes) * CODEBOOK + codes)
        return found

    def of_context(self, start: int, stop: int, weight: float) -> Floats:
        size, skipped = stop - start, start & 1
        if size == 1:
            return np.array([self.one(start, size) * weight], np.float32)
        pairs = self._pairs[size.bit_length()].take(self._codes[start >> 1 : (stop + 1) >> 1], 0)
        found: NDArray[Any] = pairs.ravel()[skipped : skipped + size] * weight
        return found

    def best_row(self, start: int, stop: int) -> int:
        if stop - start == 1:
            return start
        # Each code is a hexadecimal digit, and codes rise with their values.
        digits = self._code_at[start >> 1 : (stop + 1) >> 1].hex()[start & 1 :][: stop - start]
        for digit in "fedcba987654321":
            if digit in digits:
                return start + digits.index(digit)
        return start


def read_scores(columns: Columns) -> FineScores | CoarseScores:
    return CoarseScores(columns) if "halves" in columns else FineScores(columns)


def _bit_lengths(sizes: Integers) -> NDArray[np.int32]:
    lengths: NDArray[np.int32] = np.frexp(sizes)[1]
    return lengths


def _fit_codebook(weights: NDArray[Any], sums: NDArray[Any]) -> tuple[Floats, NDArray[np.uint8]]:
    """The values, and the code of each place on the scale, by Lloyd's algorithm. 0 stays 0."""
    values, codes = np.zeros(CODEBOOK, "<f4"), np.zeros(_PLACES, np.uint8)
    places = np.flatnonzero(sums)
    if not len(places):
        return values, codes
    first_code = int(weights[sums == 0].any())
    weights, sums = weights[places], sums[places]
    # The error is least with values as dense as the cube root of the mass (Panter and Dite, 1951).
    density = np.cbrt(sums)
    groups = ((density.cumsum() - density / 2) / density.sum() * (CODEBOOK - first_code)).astype(
        int
    )
    for _ in range(_FITTING_ROUNDS):
        groups = np.unique(groups, return_inverse=True)[1]
        means = np.bincount(groups, sums) / np.bincount(groups, weights)
        groups = np.sqrt(means[:-1] * means[1:]).searchsorted(sums / weights)
    values[first_code : first_code + len(means)] = means
    codes[places] = first_code + groups
    return values, codes
