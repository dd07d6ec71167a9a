"""How the word before makes some endings likelier, for languages whose words agree in them.

A small corpus has seen few of the pairs of words, and nearly all of the pairs of endings. A
common word is in the class of the ending that it behaves like, which need not be its own.
"""

from functools import cached_property

from foreword.prediction.model.columns import Floats, unpack_strings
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
        self._names = columns["names"]
        self.vocabulary_classes, self.rare_classes = columns["vocabulary"], columns["rare"]
        count = round(len(columns["factors"]) ** 0.5)
        self._factors: Floats = columns["factors"].reshape(count, count)

    @cached_property
    def _classes(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(unpack_strings(self._names))}

    def factors_after(self, token: str) -> Floats:
        """For each class, how many times likelier than usual it is."""
        factors: Floats = self._factors[class_of(token, self._classes)]
        return factors
