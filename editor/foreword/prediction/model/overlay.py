"""A model that holds only what the user's texts add to a base model.

It stores its words as text, and not as the base's ids, so that any release of the base will do.
"""

from functools import cached_property
from typing import Any

from foreword.prediction.model.columns import Floats, section, unpack_strings
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.trie import Trie


class Overlay:
    """The words and n-grams of some texts, and their weight against a base model. Read-only."""

    def __init__(self, name: str, header: dict[str, Any], columns: Columns) -> None:
        self.name, self.header, self.columns = name, header, columns
        self.language: str = header["language"]
        self.weight: float = header["weight"]
        self.words = unpack_strings(columns["words"])
        # In lower case: the words that the base lacks, and that the builder found to be right.
        self.terms = frozenset(unpack_strings(columns["terms"]))
        self.counts: Floats = columns["counts"]
        self.trie = Trie(section("n-grams", columns))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}


def is_overlay(header: dict[str, Any]) -> bool:
    return "base" in header
