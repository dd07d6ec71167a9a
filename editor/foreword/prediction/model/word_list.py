"""Words in the order of their keys, so that a typed prefix is one range of ids."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import (
    Floats,
    PackedStrings,
    Scores,
    deflate,
    inflate,
    pack_strings,
    unpack_strings,
)
from foreword.prediction.model.model_file import Columns
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.tokens import LINE, UNKNOWN

# The vocabulary starts with its marks, and they start with these two.
FIRST_MARKS = (LINE, UNKNOWN)
LINE_ID, UNKNOWN_ID = 0, 1
_AFTER_EVERY_LETTER = "\U0010ffff"

Rows = slice | NDArray[np.int64]


def prefix_range(
    keys: Sequence[str], key: str, start: int = 0, stop: int | None = None
) -> tuple[int, int]:
    """Where the sorted `keys` start with `key`. Marks, which have no key, are left out."""
    start = bisect_left(keys, key or "\0", start, stop)
    return start, bisect_left(keys, key + _AFTER_EVERY_LETTER, start, stop)


class WordList:
    """A sorted list of words. Of the forms of one (`us`, `US`), the commonest comes first."""

    def __init__(self, columns: Columns, *, is_seldom_read: bool = False) -> None:
        self._columns = columns
        self._unpack = PackedStrings if is_seldom_read else unpack_strings
        self._capital_codes = inflate(columns["capital_shares.codes"], np.uint8)
        self._capital_values: Floats = columns["capital_shares.values"]
        # How many letters come before each word's first accent or apostrophe; 255 if it has none.
        self.plain_lengths: NDArray[np.uint8] = inflate(columns["plain_lengths"], np.uint8)
        self.all_capitals: NDArray[np.bool_] = inflate(columns["all_capitals"], np.bool_)
        # Kept as context for those who write them, and never offered.
        self.misspelt: NDArray[np.bool_] = inflate(columns["misspelt"], np.bool_)

    @staticmethod
    def pack(
        forms: Sequence[str], keys: Sequence[str], capital_shares: Floats, misspelt: Sequence[bool]
    ) -> Columns:
        pairs = list(zip(forms, keys, strict=True))
        shares = Scores.pack(capital_shares)
        return {
            "keys": pack_strings(keys),
            "forms": pack_strings(["" if form == key else form for form, key in pairs]),
            "plain_lengths": deflate(np.array([plain_length(*pair) for pair in pairs], np.uint8)),
            "all_capitals": deflate(np.array([form.isupper() for form in forms], np.bool_)),
            "misspelt": deflate(np.array(misspelt, np.bool_)),
            "capital_shares.codes": deflate(shares["codes"]),
            "capital_shares.values": shares["values"],
        }

    def __len__(self) -> int:
        return len(self.plain_lengths)

    @cached_property
    def keys(self) -> Sequence[str]:
        return self._unpack(self._columns["keys"])

    @cached_property
    def _forms(self) -> Sequence[str]:
        return self._unpack(self._columns["forms"])

    def form(self, word: int) -> str:
        return self._forms[word] or self.keys[word]

    def ids_by_form(self) -> dict[str, int]:
        pairs = zip(self._forms, self.keys, strict=True)
        return {form or key: word for word, (form, key) in enumerate(pairs)}

    def capital_shares(self, rows: Rows) -> Floats:
        """How often each word starts with a capital in the middle of a sentence."""
        shares: Floats = self._capital_values.take(self._capital_codes[rows])
        return shares

    def longer_than(self, rows: slice, length: int) -> NDArray[np.bool_]:
        return self._lengths[rows] > length

    @cached_property
    def _lengths(self) -> NDArray[np.uint8]:
        return np.fromiter(map(len, self.keys), np.uint8)

    def starting_with(self, key: str) -> slice:
        # The range of a shorter prefix narrows the search, which is slow in a packed list.
        outer = self._short_ranges(key[:2]) if len(key) > 2 else ()
        return slice(*prefix_range(self.keys, key, *outer))

    @cached_property
    def _short_ranges(self) -> Callable[[str], tuple[int, int]]:
        return lru_cache(maxsize=2048)(partial(prefix_range, self.keys))

    def with_key(self, key: str) -> range:
        keys, count = self.keys, len(self.plain_lengths)
        start = stop = bisect_left(keys, key)
        while stop < count and keys[stop] == key:
            stop += 1
        return range(start, stop)

    def find(self, token: str, key: str, case_neutral: bool) -> int | None:
        """The id of `token` as written, or else of its commonest form."""
        if not key:
            return self._marks.get(token)
        words = self.with_key(key)
        if words and self.form(words[0]) == token:
            return words[0]
        lower = token.lower()
        forms = [word for word in words if self.form(word).lower() == lower]
        if len(forms) > 1 and not (case_neutral and token == lower.capitalize()):
            for word in forms:
                if self.form(word) == token:
                    return word
        return forms[0] if forms else None

    @cached_property
    def _marks(self) -> dict[str, int]:
        return {self.form(mark): mark for mark in self.with_key("")}


class Capitalised(WordList):
    """The words of another list, each with a capital."""

    def __init__(self, words: WordList) -> None:
        self.__dict__.update(vars(words))
        self._words = words

    def form(self, word: int) -> str:
        return as_typed(self._words.form(word), "", capital=True)

    def capital_shares(self, rows: Rows) -> Floats:
        return np.ones(len(self.plain_lengths[rows]), np.float32)


def plain_length(form: str, key: str) -> int:
    folded = form.casefold()
    if folded == key:
        return 255
    return next((at for at, letter in enumerate(folded) if letter != key[at : at + 1]), 255)
