"""The model file: one msgpack map that ends in a binary field of columns. See docs/format.md."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import msgpack
import numpy as np
import xxhash
from numpy.typing import NDArray

from foreword.prediction import errors
from foreword.prediction.tokens import TOKENIZER_VERSION
from foreword.storage import replace_file

FORMAT_VERSION = 1
_LARGEST_HEADER = 2**24
_ALIGNMENT = 8
_COLUMN_TYPES = ("|u1", "<u2", "<u4", "<u8", "<f4")
# A map of six fields, of which the first names the format.
_MAGIC = b"\x86" + msgpack.packb("format") + msgpack.packb("foreword-model")

Columns = Mapping[str, NDArray[Any]]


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
    bin32 = b"\xc6" + size.to_bytes(4, "big")
    body = [_field("header", described) + msgpack.packb("columns") + bin32, *data]
    checksum = xxhash.xxh3_64()
    for part in body:
        checksum.update(part)
    return [
        _MAGIC,
        _field("format_version", FORMAT_VERSION),
        _field("body_size", sum(map(len, body))),
        _field("checksum", checksum.digest()),
        *body,
    ]


def write(path: Path, header: Mapping[str, Any], columns: Columns) -> None:
    replace_file(path, encode(header, columns))


def is_model(path: Path) -> bool:
    """Whether the file starts as a model does, whole or not. An empty file counts."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MAGIC.startswith(file.read(len(_MAGIC)))


def read(path: Path) -> tuple[dict[str, Any], Columns]:
    """The header and the columns, checked against the checksum.

    The file is read and not mapped: the checksum touches every page anyway, and a mapped file
    that someone overwrites would crash the editor.
    """
    try:
        if not is_model(path):
            raise errors.ForeignModelError(f"{path} is not a Foreword model")
        with path.open("rb") as file:
            return _read(path, file)
    except OSError as error:
        raise errors.MissingModelError(f"Cannot read the model {path}: {error.strerror}") from error
    except (ValueError, TypeError, KeyError, AttributeError, msgpack.UnpackException) as error:
        raise errors.CorruptModelError(f"{path} is corrupt: its header is damaged") from error


def _field(name: str, value: object) -> bytes:
    return msgpack.packb(name) + msgpack.packb(value)


def _take(unpacker: msgpack.Unpacker, name: str) -> Any:
    if unpacker.unpack() != name:
        raise KeyError(name)
    return unpacker.unpack()


def _read(path: Path, file: BinaryIO) -> tuple[dict[str, Any], Columns]:
    file.seek(len(_MAGIC))
    unpacker = msgpack.Unpacker(file, max_buffer_size=_LARGEST_HEADER)
    try:
        version = _take(unpacker, "format_version")
        _check_version(path, "format", version, FORMAT_VERSION)
        body_size, expected = _take(unpacker, "body_size"), _take(unpacker, "checksum")
    except msgpack.OutOfData:
        raise errors.TruncatedModelError(f"{path} is truncated: it ends in its header") from None
    body_start = len(_MAGIC) + unpacker.tell()
    missing = body_start + body_size - os.fstat(file.fileno()).st_size
    if missing > 0:
        raise errors.TruncatedModelError(f"{path} is truncated: {missing:,} bytes are missing")

    header = _take(unpacker, "header")
    file.seek(body_start)
    before_columns = len(_MAGIC) + unpacker.tell() - body_start + len(msgpack.packb("columns")) + 5
    checksum = xxhash.xxh3_64(file.read(before_columns))
    data = np.fromfile(file, np.uint8, count=max(0, body_size - before_columns))
    checksum.update(data.data)
    if missing or checksum.digest() != expected:
        raise errors.CorruptModelError(f"{path} is corrupt: its checksum does not match")
    _check_version(path, "tokenizer", header["tokenizer_version"], TOKENIZER_VERSION)

    columns = {}
    for name, (kind, offset, count) in header.pop("layout").items():
        if kind not in _COLUMN_TYPES:
            raise ValueError(kind)
        columns[name] = np.frombuffer(data, kind, count, offset)
    return header | {"format_version": version}, columns


def _check_version(path: Path, part: str, found: int, known: int) -> None:
    if found > known:
        raise errors.NewerModelError(
            f"{path} needs a newer Foreword: its {part} version is {found}, "
            f"and this release reads up to {known}"
        )
    if found < 1:
        raise ValueError(found)
