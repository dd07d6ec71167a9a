"""How a language forms words, for telling a right word that no list holds from a misspelling."""

import zlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, Scores, section, unpack_strings
from foreword.prediction.model.model_file import Columns

SHORTEST_PART = 4  # of a compound
TAIL_LENGTHS = range(4, 9)
_BYTES_PER_TAIL = 1.5


def pack_tails(tails: Sequence[str]) -> NDArray[np.uint8]:
    """As a Bloom filter with two hashes, which passes about one wrong tail in forty."""
    bits = np.zeros(8 * (1 + int(_BYTES_PER_TAIL * len(tails))), np.bool_)
    bits[[bit for tail in tails for bit in _bits(tail, len(bits))]] = True
    return np.packbits(bits, bitorder="little")


def _bits(tail: str, count: int) -> tuple[int, int]:
    data = tail.encode(errors="replace")
    return zlib.crc32(data) % count, zlib.crc32(data[::-1] + b"$") % count


class Formation:
    """The letters that right words end in, and the parts that start and end new words."""

    def __init__(self, columns: Columns) -> None:
        self._columns, self._tails = columns, columns["tails"].data

    def ends_words(self, tail: str) -> bool:
        tails = self._tails
        return all(tails[bit >> 3] >> (bit & 7) & 1 for bit in _bits(tail, 8 * len(tails)))

    @cached_property
    def first_parts(self) -> dict[str, None]:
        """Prefixes, and words in the form that starts a compound."""
        return dict.fromkeys(unpack_strings(self._columns["first_parts"]))

    @cached_property
    def last_part_shares(self) -> Floats | None:
        """For each word of the vocabulary, its share of all compounds."""
        shares = section("last_parts", self._columns)
        return Scores(shares).unpacked() if shares else None
