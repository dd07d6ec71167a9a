"""Checks of single columns. Each raises ValueError if the column is not as its reader expects."""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, inflate, unpack_floats
from foreword.prediction.model.model_file import Columns

_MOST_BYTES_PER_STRING = 200  # on average


def require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError


def checked_strings(column: NDArray[Any], count: int) -> list[str]:
    text = _unzipped(column, count * _MOST_BYTES_PER_STRING).decode()
    require(text.count("\n") == count)
    return text.split("\n")[:-1]


def check_any_strings(column: NDArray[Any], most: int) -> None:
    _unzipped(column, most * _MOST_BYTES_PER_STRING).decode()


def checked_inflated(column: NDArray[Any], kind: str, most: int) -> NDArray[Any]:
    _unzipped(column, most * np.dtype(kind).itemsize)
    return inflate(column, kind)


def _unzipped(column: NDArray[Any], most_bytes: int) -> bytes:
    # A few bytes can unpack to gigabytes.
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(column.data, 1 + most_bytes)
    require(unpacker.eof, len(data) <= most_bytes)
    return data


def checked_sizes(offsets: Columns, parents: int, children: int) -> NDArray[np.intp]:
    """How many children each parent has, by the columns of `Offsets`."""
    low, carries = offsets["low"], offsets["carries"]
    require(low.dtype == np.uint8, carries.dtype == "<u4", len(low) == parents + 1)
    check_numbers(carries, len(carries), len(low))
    require((carries[:-1] <= carries[1:]).all())
    starts = np.bincount(carries, minlength=len(low)).cumsum() << 8 | low
    sizes: NDArray[np.intp] = np.diff(starts)
    require(starts[0] == 0, starts[-1] == children, (sizes >= 0).all())
    return sizes


def checked_floats(column: NDArray[Any]) -> Floats:
    require(column.dtype == "<u2")
    return unpack_floats(column)


def check_numbers(column: NDArray[Any], count: int, limit: int) -> None:
    require(column.dtype.str in ("|u1", "<u2", "<u4"), len(column) == count)
    require(not count or column.max() < limit)


def check_scores(columns: Columns, count: int) -> None:
    require(columns["codes"].dtype == np.uint8, len(columns["codes"]) == count)
    check_floats(columns["values"], 256, least=-1)


def check_floats(
    column: NDArray[Any], count: int, *, least: float = 0, most: float = 1, above_zero: bool = False
) -> None:
    require(column.dtype == "<f4", len(column) == count)
    require(((least <= column) & (column <= most)).all())
    require(not above_zero or column.all())
