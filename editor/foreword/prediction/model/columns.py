"""Compact forms of the model's columns, each with its packing beside its reading."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.model_file import Columns

Floats = NDArray[np.float32]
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
    def pack(parents: Integers, parent_count: int) -> Columns:
        """`parents` holds each child's parent, in ascending order."""
        offsets = np.concatenate([[0], np.bincount(parents, minlength=parent_count).cumsum()])
        carries = np.searchsorted(offsets, np.arange(256, len(parents) + 1, 256))
        return {"low": offsets.astype(np.uint8), "carries": carries.astype("<u4")}

    def span(self, row: int) -> tuple[int, int]:
        high = bisect_right(self._carries, row)
        next_high = bisect_right(self._carries, row + 1, high)
        return high << 8 | self._low[row], next_high << 8 | self._low[row + 1]

    def spans(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """The starts and the stops of many rows."""
        both = np.array([rows, rows + 1], np.uint32)
        high: NDArray[np.intp] = self._columns["carries"].searchsorted(both, "right")
        high <<= 8
        high |= self._columns["low"][both]
        return high


class Scores:
    """Numbers up to 1 in a byte each, on steps that are even in the logarithm."""

    def __init__(self, columns: Columns) -> None:
        self.codes: NDArray[np.uint8] = columns["codes"]
        self.values: Floats = columns["values"]

    def unpacked(self) -> Floats:
        return self.values.take(self.codes)

    @staticmethod
    def pack(scores: NDArray[np.floating[Any]]) -> Columns:
        is_signed = bool(scores.min(initial=0) < 0)
        sizes = np.abs(scores) if is_signed else scores
        # Whole powers of two, in double precision, give the same bytes on every processor.
        lowest = min(
            -1, np.floor(np.log2(max(sizes.min(initial=1), 2.0 ** (-24 if is_signed else -40))))
        )
        steps = np.exp2(np.linspace(float(lowest), 0, 255 if is_signed else 511))
        if is_signed:
            steps = np.concatenate([-steps[::-1], [0], steps])
        codes = np.searchsorted(steps[1::2].astype(scores.dtype), scores)
        return {"codes": codes.astype(np.uint8), "values": steps[::2].astype("<f4")}
