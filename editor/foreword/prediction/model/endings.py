"""How the word before makes some endings likelier, for languages whose words agree in them.

A small corpus has seen few of the pairs of words, and nearly all of the pairs of endings. A
common word is in the class of the ending that it behaves like, which need not be its own.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import (
    Floats,
    Integers,
    deflate,
    inflate,
    pack_floats,
    pack_strings,
    unpack_floats,
    unpack_strings,
)
from foreword.prediction.model.model_file import Columns
from foreword.prediction.text.tokens import is_word

_LONGEST = 3


def ending_names(token: str) -> list[str]:
    """What a token may be classed by, the most telling first. Endings start with a hyphen."""
    lower = token.lower()
    lengths = range(_LONGEST, 0, -1) if is_word(token) else ()
    return [lower, *(f"-{lower[-length:]}" for length in lengths)]


def class_of(token: str, classes: dict[str, int]) -> int:
    """0 for a token that fits no class."""
    return next((classes[name] for name in ending_names(token) if name in classes), 0)


class Endings:
    """A class bigram model of word endings."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        count = round(len(columns["factors"]) ** 0.5)
        self._factors = unpack_floats(columns["factors"]).reshape(count, count)

    @staticmethod
    def pack(
        names: Sequence[str], vocabulary: Integers, rare: Integers, factors: Floats
    ) -> Columns:
        """From each class's name, each word's class, and a factor for each pair of classes."""
        return {
            "names": pack_strings(names),
            "vocabulary": deflate(vocabulary.astype("<u2")),
            "rare": deflate(rare.astype("<u2")),
            "factors": pack_floats(factors.ravel()),
        }

    @cached_property
    def vocabulary_classes(self) -> NDArray[np.uint16]:
        return inflate(self._columns["vocabulary"], "<u2")

    @cached_property
    def rare_classes(self) -> NDArray[np.uint16]:
        return inflate(self._columns["rare"], "<u2")

    @cached_property
    def _classes(self) -> dict[str, int]:
        names = unpack_strings(self._columns["names"])
        return {name: number for number, name in enumerate(names)}

    def factors_after(self, token: str) -> Floats:
        """For each class, how many times likelier than usual it is."""
        factors: Floats = self._factors[class_of(token, self._classes)]
        return factors
