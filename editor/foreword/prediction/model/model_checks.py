"""Checks that a model's parts fit each other, which its checksum cannot tell.

The code that reads a model takes all of this for granted.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from foreword.prediction.errors import CorruptModelError
from foreword.prediction.model.columns import section
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.word_list import FIRST_MARKS
from foreword.prediction.text.languages import language_from
from foreword.prediction.text.style_names import STYLES
from foreword.storage.versioned import checked

_MOST_BYTES_PER_STRING = 200  # on average
_LARGEST_FACTOR = 1e9
_Edit = Annotated[str, Meta(pattern=r"\A(?!>\Z)[^>\x00]{0,2}>[^>\x00]{0,2}\Z")]
_Edits = Annotated[dict[_Edit, Annotated[float, Meta(ge=0, le=99)]], Meta(max_length=9000)]
_Amount = Annotated[float, Meta(ge=0)]


class _Credited(Struct, kw_only=True):
    """A file that a model was built from."""

    name: str
    credit: str = ""
    terms: str = ""


class _Source(_Credited):
    """A text that a model was built from."""

    words: _Amount
    weight: _Amount


class _Header(Struct):
    """The fields of a header that the code reads."""

    language: Annotated[str, Meta(max_length=99)]
    licence: str
    smoothing: str
    styles: list[str]
    rules: dict[str, Any]
    sources: list[_Source]
    dictionaries: list[_Credited]
    frequency_lists: list[_Credited]
    edits: tuple[_Edits, _Edits] = ({}, {})  # of letters, and of sounds


def check_model(path: Path, header: dict[str, Any], columns: Columns) -> None:
    with damage_reported(path):
        _check_header(header)
        _check_columns(header["styles"], columns)


@contextmanager
def damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError, TypeError, AttributeError, zlib.error) as error:
        raise CorruptModelError(f"{path} is corrupt: its tables do not fit each other") from error


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError


def _check_header(stored: dict[str, Any]) -> None:
    header = checked(_Header, stored)
    language_from(header.language, header.rules)
    _require(*(style in STYLES for style in header.styles))
    files = (*stored["sources"], *stored["dictionaries"], *stored["frequency_lists"])
    checked(list[dict[str, str | float | bool]], files)


def _check_columns(styles: list[str], columns: Columns) -> None:
    common, rare = (_check_words(section(name, columns)) for name in ("vocabulary", "rare"))
    _require(tuple(common[: len(FIRST_MARKS)]) == FIRST_MARKS)
    size = len(common)
    _check_floats(columns["frequencies"], size, above_zero=True)
    _check_scores(section("rare_shares", columns), len(rare))
    _check_trie(section("n-grams", columns), size)
    for style in styles:
        _check_trie(section(f"styles.{style}", columns), size)
        _check_scores(section(f"style_frequencies.{style}", columns), size)

    sounds = section("sounds", columns)
    _require(sounds["codes"].dtype == "<u8")
    _check_numbers(sounds["words"], len(sounds["words"]), size + len(rare))
    _check_offsets(sounds["starts"], len(sounds["codes"]), len(sounds["words"]))
    _strings(sounds["respellings"], 1 + size + len(rare))
    if endings := section("endings", columns):
        classes = round(len(endings["factors"]) ** 0.5)
        _check_floats(endings["factors"], classes**2, most=_LARGEST_FACTOR)
        _check_numbers(endings["vocabulary"], size, classes)
        _check_numbers(endings["rare"], len(rare), classes)
        _strings(endings["names"], classes)


def _check_words(columns: Columns) -> list[str]:
    count = len(columns["plain_lengths"])
    for name in ("plain_lengths", "all_capitals", "misspelt"):
        _require(columns[name].dtype == np.uint8, len(columns[name]) == count)
    _check_scores(section("capital_shares", columns), count)
    keys, forms = (_strings(columns[name], count) for name in ("keys", "forms"))
    forms = [form or key for form, key in zip(forms, keys, strict=True)]
    _require(keys == sorted(keys), all(forms))
    return forms


def _check_trie(columns: Columns, size: int) -> None:
    _check_floats(columns["unigrams"], size, above_zero=True)
    length, contexts = 1, size
    while level := section(str(length), columns):
        if length > 1:
            shorter, contexts = contexts, len(level["earliest_words"])
            _check_numbers(level["earliest_words"], contexts, size)
            _check_offsets(_unpacked(section("extensions", level)), shorter, contexts)
        ngrams = len(level["words"])
        _check_numbers(level["words"], ngrams, size)
        _check_offsets(_unpacked(section("successors", level)), contexts, ngrams)
        _check_scores(section("scores", level), ngrams)
        _check_scores(section("backoffs", level), contexts)
        length += 1


def _strings(column: Any, count: int) -> list[str]:
    # A few bytes can unpack to gigabytes.
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(column.data, 1 + count * _MOST_BYTES_PER_STRING).decode()
    _require(unpacker.eof, text.count("\n") == count)
    return text.split("\n")[:-1]


def _unpacked(offsets: Columns) -> Any:
    low, carries = offsets["low"], offsets["carries"]
    _require(low.dtype == np.uint8, carries.dtype == "<u4")
    _check_numbers(carries, len(carries), len(low))
    _require((carries[:-1] <= carries[1:]).all())
    return np.bincount(carries, minlength=len(low)).cumsum() << 8 | low


def _check_offsets(offsets: Any, parents: int, children: int) -> None:
    _require(offsets.dtype.kind in "ui", len(offsets) == parents + 1)
    _require(offsets[-1] == children, (offsets[:-1] <= offsets[1:]).all())


def _check_numbers(column: Any, count: int, limit: int) -> None:
    _require(column.dtype.str in ("|u1", "<u2", "<u4"), len(column) == count)
    _require(not count or column.max() < limit)


def _check_scores(columns: Columns, count: int) -> None:
    _require(columns["codes"].dtype == np.uint8, len(columns["codes"]) == count)
    _check_floats(columns["values"], 256, least=-1)


def _check_floats(
    column: Any, count: int, *, least: float = 0, most: float = 1, above_zero: bool = False
) -> None:
    _require(column.dtype == "<f4", len(column) == count)
    _require(((least <= column) & (column <= most)).all(), not above_zero or column.all())
