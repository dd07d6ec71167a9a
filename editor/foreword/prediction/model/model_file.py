"""The model file: one msgpack map that ends in a binary field of columns. See docs/format.md."""

import mmap
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgpack
import numpy as np
import xxhash
from numpy.typing import NDArray

from foreword.prediction import errors
from foreword.prediction.text.tokens import TOKENIZER_VERSION
from foreword.storage.files import replace_file

FORMAT_VERSION = 2
_LARGEST_HEADER = 2**24
_ALIGNMENT = 8
_PIECE = 2**18
_COLUMN_TYPES = ("|u1", "<u2", "<u4", "<u8", "<f4")
# A map of six fields, of which the first names the format.
_MAGIC = b"\x86" + msgpack.packb("format") + msgpack.packb("foreword-model")
_COLUMNS_OPENING = len(msgpack.packb("columns")) + 5  # the key, and a bin32's type and size

Columns = Mapping[str, NDArray[Any]]


class _Opening(NamedTuple):
    """All that comes before a file's columns."""

    header: dict[str, Any]
    layout: dict[str, tuple[str, int, int]]
    checksum: bytes
    body_start: int
    columns_start: int
    end: int


def encode(header: Mapping[str, Any], columns: Columns) -> list[bytes | memoryview]:
    """The file's bytes, in parts."""
    layout = {}
    data: list[bytes | memoryview] = []
    size = 0
    for name, column in columns.items():
        layout[name] = [column.dtype.str, size, len(column)]
        padding = -column.nbytes % _ALIGNMENT
        data += [np.ascontiguousarray(column).view(np.uint8).data, bytes(padding)]
        size += column.nbytes + padding
    described = {"tokenizer_version": TOKENIZER_VERSION, **header, "layout": layout}
    opening = (
        _field("header", described) + msgpack.packb("columns") + b"\xc6" + size.to_bytes(4, "big")
    )
    # The columns must start at a round place in the file too, for when it is mapped.
    before = len(b"".join(_preamble(0, bytes(8))) + opening + _field("padding", b""))
    described["padding"] = bytes(-before % _ALIGNMENT)
    body = [_field("header", described) + opening[-_COLUMNS_OPENING:], *data]
    checksum = xxhash.xxh3_64()
    for part in body:
        checksum.update(part)
    return [*_preamble(sum(map(len, body)), checksum.digest()), *body]


def _preamble(body_size: int, checksum: bytes) -> list[bytes]:
    # The size always as a uint64, so that the preamble has one length.
    size = msgpack.packb("body_size") + b"\xcf" + body_size.to_bytes(8, "big")
    return [_MAGIC, _field("format_version", FORMAT_VERSION), size, _field("checksum", checksum)]


def write(path: Path, header: Mapping[str, Any], columns: Columns) -> None:
    # Its n-grams give away the text that it was built from.
    replace_file(path, encode(header, columns), private=True)


def is_model(path: Path) -> bool:
    """Whether the file starts as a model does, whole or not. An empty file counts."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MAGIC.startswith(file.read(len(_MAGIC)))


def read(path: Path, *, mapped: bool = False) -> tuple[dict[str, Any], Columns]:
    """The header and the columns, checked against the checksum.

    Mapping is quicker, but the process crashes if someone overwrites the file in place.
    """
    with _opened(path) as file:
        return _read(path, file, mapped)


def read_header(path: Path) -> dict[str, Any]:
    """Only the header, as stored. It is neither checked against the checksum nor migrated."""
    with _opened(path) as file:
        return _read_opening(path, file).header


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        if not is_model(path):
            raise errors.ForeignModelError(f"{path} is not a Foreword model")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise errors.MissingModelError(f"Cannot read the model {path}: {error.strerror}") from error
    except (
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        OverflowError,
        msgpack.UnpackException,
    ) as error:
        raise errors.CorruptModelError(f"{path} is corrupt: its header is damaged") from error


def _field(name: str, value: object) -> bytes:
    return msgpack.packb(name) + msgpack.packb(value)


def _take(unpacker: msgpack.Unpacker, name: str) -> Any:
    if unpacker.unpack() != name:
        raise KeyError(name)
    return unpacker.unpack()


def _read_opening(path: Path, file: BinaryIO) -> _Opening:
    file.seek(len(_MAGIC))
    unpacker = msgpack.Unpacker(file, read_size=_PIECE // 4, max_buffer_size=_LARGEST_HEADER)
    try:
        version = _take(unpacker, "format_version")
        _check_version(path, "format", version, FORMAT_VERSION)
        body_size, checksum = _take(unpacker, "body_size"), _take(unpacker, "checksum")
    except msgpack.OutOfData:
        raise errors.TruncatedModelError(f"{path} is truncated: it ends in its header") from None
    body_start = len(_MAGIC) + unpacker.tell()
    missing = body_start + body_size - os.fstat(file.fileno()).st_size
    if missing > 0:
        raise errors.TruncatedModelError(f"{path} is truncated: {missing:,} bytes are missing")

    header = _take(unpacker, "header") | {"format_version": version}
    header.pop("padding", None)
    layout = header.pop("layout")
    columns_start = len(_MAGIC) + unpacker.tell() + _COLUMNS_OPENING
    return _Opening(header, layout, checksum, body_start, columns_start, body_start + body_size)


def _read(path: Path, file: BinaryIO, mapped: bool) -> tuple[dict[str, Any], Columns]:
    opening = _read_opening(path, file)
    file.seek(opening.body_start)
    checksum = xxhash.xxh3_64(file.read(opening.columns_start - opening.body_start))
    if mapped:
        # Not through the map, or all of the file would count as in use.
        while piece := file.read(_PIECE):
            checksum.update(piece)
        whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        # Not from file.tell(): on Windows, mapping rewinds the file.
        data = np.frombuffer(whole, np.uint8)[opening.columns_start :]
    else:
        data = np.fromfile(file, np.uint8, count=max(0, opening.end - opening.columns_start))
        checksum.update(data.data)
    if os.fstat(file.fileno()).st_size != opening.end or checksum.digest() != opening.checksum:
        raise errors.CorruptModelError(f"{path} is corrupt: its checksum does not match")
    _check_version(path, "tokenizer", opening.header["tokenizer_version"], TOKENIZER_VERSION)

    columns = {}
    for name, (kind, offset, count) in opening.layout.items():
        if kind not in _COLUMN_TYPES:
            raise ValueError(kind)
        columns[name] = np.frombuffer(data, kind, count, offset)
    return opening.header, columns


def _check_version(path: Path, part: str, found: int, known: int) -> None:
    if found > known:
        raise errors.NewerModelError(
            f"{path} needs a newer Foreword: its {part} version is {found}, "
            f"and this release reads up to {known}"
        )
    if found < 1:
        raise ValueError(found)
