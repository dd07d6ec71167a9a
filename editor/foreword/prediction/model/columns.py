"""Compact forms of the model's columns, each with its packing beside its reading."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from foreword.prediction.model.model_file import Columns

Floats = NDArray[np.float32]
Ids = NDArray[np.int32]
Integers = NDArray[np.integer[Any]]


def nest(prefix: str, columns: Columns) -> dict[str, NDArray[Any]]:
    return {f"{prefix}.{name}": column for name, column in columns.items()}


def section(prefix: str, columns: Columns) -> dict[str, NDArray[Any]]:
    """The columns that `nest` put under `prefix`."""
    start = f"{prefix}."
    return {name[len(start) :]: data for name, data in columns.items() if name.startswith(start)}


def pack_strings(strings: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer(zlib.compress("\n".join([*strings, ""]).encode()), np.uint8)


def unpack_strings(column: NDArray[np.uint8]) -> list[str]:
    strings = zlib.decompress(column.data).decode().split("\n")
    strings.pop()
    return strings


def deflate(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """For a table with a row for each word. All low bytes come first, which compresses better."""
    planes = np.ascontiguousarray(numbers).view(np.uint8).reshape(-1, numbers.itemsize).T
    # Runs are nearly all that there is to find, and looking for more is slow.
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return np.frombuffer(packer.compress(planes.tobytes()) + packer.flush(), np.uint8)


def inflate(column: NDArray[np.uint8], kind: DTypeLike) -> NDArray[Any]:
    planes = np.frombuffer(zlib.decompress(column.data), np.uint8)
    numbers = np.column_stack(np.split(planes, np.dtype(kind).itemsize)).ravel().view(kind)
    numbers.flags.writeable = False
    return numbers


def pack_floats(numbers: Floats) -> NDArray[np.uint16]:
    """The upper half of each float32, rounded (bfloat16): right to 0.4%."""
    rounded = numbers.astype("<f4").view("<u4") + 2**15
    return np.asarray(rounded >> 16, "<u2")


def unpack_floats(column: NDArray[np.uint16]) -> Floats:
    numbers = (column.astype(np.uint32) << 16).view(np.float32)
    numbers.flags.writeable = False
    return numbers


class PackedStrings(Sequence[str]):
    """A list of strings in one block of bytes: a sixth of the memory, and slower to read."""

    def __init__(self, column: NDArray[np.uint8]) -> None:
        self._data = zlib.decompress(column.data)
        ends = np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord("\n"))
        self._starts = np.append(0, ends + 1).astype(np.uint32).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            start, stop, _ = at.indices(len(self))
            return self._data[self._starts[start] : self._starts[stop]].decode().split("\n")[:-1]
        return self._data[self._starts[at] : self._starts[at + 1] - 1].decode()


class Offsets:
    """A compressed table of where each node's children start, in about a byte a node.

    Offsets only rise, so it is enough to keep their low bytes and the rows at which the rest
    goes up by one (Raj and Whittaker, 2003).
    """

    def __init__(self, columns: Columns) -> None:
        self._low = columns["low"].data
        self._carries = columns["carries"].data
        self._columns = columns

    @staticmethod
    def pack(sizes: Integers) -> Columns:
        """`sizes` holds how many children each node has."""
        offsets = np.concatenate([[0], sizes.cumsum()])
        carries = np.searchsorted(offsets, np.arange(256, offsets[-1] + 1, 256))
        return {"low": offsets.astype(np.uint8), "carries": carries.astype("<u4")}

    def span(self, row: int) -> tuple[int, int]:
        carries = self._carries
        high = next_high = bisect_right(carries, row)
        if high < len(carries) and carries[high] == row + 1:
            next_high = bisect_right(carries, row + 1, high)
        return high << 8 | self._low[row], next_high << 8 | self._low[row + 1]

    def spans(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """The starts and the stops of many rows."""
        both = np.array([rows, rows + 1])
        carrying, highs = self._highs
        found: NDArray[np.intp] = highs.take(carrying.counts_before(both + 1))
        found |= self._columns["low"].take(both)
        return found

    @cached_property
    def _highs(self) -> tuple[RankedBits, NDArray[np.intp]]:
        """The rows that carry, and the rest of the offset before any and from each on.

        For many rows, counting bits is three times as quick as searching.
        """
        carries = self._columns["carries"]
        carrying = RankedBits(RankedBits.pack(carries, len(self._low) + 1))
        lasts = np.flatnonzero(np.diff(carries, append=-1))
        return carrying, np.append(0, lasts + 1) << 8


class RankedBits:
    """A set of rows, a bit for each, that numbers its members in order (Jacobson, 1989)."""

    def __init__(self, column: NDArray[np.uint64]) -> None:
        self._blocks = column
        self._totals = np.bitwise_count(column).cumsum(dtype=np.int32)  # to each block's end
        self._block_at, self._total_at = column.data, self._totals.data

    @staticmethod
    def pack(members: Integers, row_count: int) -> NDArray[np.uint64]:
        bits = np.zeros(row_count + -row_count % 64, np.bool_)
        bits[members] = True
        return np.packbits(bits, bitorder="little").view("<u8")

    def rank(self, row: int) -> int:
        """-1 if it is no member."""
        onwards = self._block_at[row >> 6] >> (row & 63)
        return self._total_at[row >> 6] - onwards.bit_count() if onwards & 1 else -1

    def ranks(self, rows: NDArray[np.intp]) -> Integers:
        onwards, before = self._split(rows)
        return np.where(onwards & 1, before, -1)

    def counts_before(self, rows: NDArray[np.intp]) -> Integers:
        return self._split(rows)[1]

    def _split(self, rows: NDArray[np.intp]) -> tuple[NDArray[np.uint64], Integers]:
        """Each row's block from its own bit onwards, and how many members come before it."""
        blocks = rows >> 6
        onwards = self._blocks.take(blocks) >> (rows & 63).astype(np.uint64)
        return onwards, self._totals.take(blocks) - np.bitwise_count(onwards)


class Scores:
    """Numbers up to 1 in a byte each, on steps that are even in the logarithm."""

    def __init__(self, columns: Columns) -> None:
        self.codes: NDArray[np.uint8] = columns["codes"]
        self.values: Floats = columns["values"]

    def unpacked(self) -> Floats:
        return self.values.take(self.codes)

    @staticmethod
    def pack(scores: NDArray[np.floating[Any]], *, keeps_zero: bool = False) -> Columns:
        """A 0 becomes the lowest step, unless it is to be kept."""
        is_signed = bool(scores.min(initial=0) < 0)
        sizes = np.abs(scores) if is_signed else scores
        if keeps_zero:
            sizes = sizes[sizes > 0]
        # Whole powers of two, in double precision, give the same bytes on every processor.
        lowest = min(
            -1, np.floor(np.log2(max(sizes.min(initial=1), 2.0 ** (-24 if is_signed else -40))))
        )
        steps = np.exp2(np.linspace(float(lowest), 0, 255 if is_signed else 511))
        if is_signed:
            steps = np.concatenate([-steps[::-1], [0], steps])
        elif len(sizes) < len(scores):
            steps[:2] = 0
        codes = np.searchsorted(steps[1::2].astype(scores.dtype), scores)
        return {"codes": codes.astype(np.uint8), "values": steps[::2].astype("<f4")}
