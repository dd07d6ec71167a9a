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
from foreword.prediction.model.column_checks import (
    check_any_strings,
    check_floats,
    check_numbers,
    check_scores,
    checked_floats,
    checked_inflated,
    checked_sizes,
    checked_strings,
    require,
)
from foreword.prediction.model.columns import section
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.trie import HIGHEST_ORDER
from foreword.prediction.model.trie_scores import CODEBOOK
from foreword.prediction.model.word_list import FIRST_MARKS
from foreword.prediction.text.languages import language_from
from foreword.prediction.text.style_names import STYLES
from foreword.storage.versioned import Text, checked

_MOST_SOUNDS_PER_WORD = 4  # on average
_MOST_VARIETIES = 20
_LARGEST_FACTOR, _LARGEST_COUNT = 1e9, 1e12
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


class _OverlayHeader(Struct):
    """The same for a model that lies on a base."""

    language: Annotated[str, Meta(max_length=99)]
    base: Annotated[Text, Meta(min_length=1, max_length=4000)]
    weight: Annotated[float, Meta(ge=0, le=_LARGEST_FACTOR)]
    sources: list[_Source]


def check_overlay(path: Path, header: dict[str, Any], columns: Columns) -> None:
    with damage_reported(path):
        checked(_OverlayHeader, header)
        size = len(columns["counts"])
        words = checked_strings(columns["words"], size)
        require(tuple(words[: len(FIRST_MARKS)]) == FIRST_MARKS, all(words))
        check_any_strings(columns["terms"], size)
        check_floats(columns["counts"], size, most=_LARGEST_COUNT)
        _check_trie(section("n-grams", columns), size)
        require(columns["counts"].any())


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


def _check_header(stored: dict[str, Any]) -> None:
    header = checked(_Header, stored)
    language_from(header.language, header.rules)
    require(*(style in STYLES for style in header.styles))
    files = (*stored["sources"], *stored["dictionaries"], *stored["frequency_lists"])
    checked(list[dict[str, str | float | bool]], files)


def _check_columns(styles: list[str], columns: Columns) -> None:
    # By columns that are not compressed, so that the file's size limits what the others unpack to.
    size, rare = len(columns["frequencies"]), len(columns["rare_shares.codes"])
    forms = _check_words(section("vocabulary", columns), size)
    require(tuple(forms[: len(FIRST_MARKS)]) == FIRST_MARKS)
    _check_words(section("rare", columns), rare)
    check_floats(columns["frequencies"], size, above_zero=True)
    check_scores(section("rare_shares", columns), rare)
    _check_trie(section("n-grams", columns), size)
    for style in styles:
        _check_trie(section(f"styles.{style}", columns), size)
        check_scores(section(f"style_frequencies.{style}", columns), size)
    _check_sounds(section("sounds", columns), size + rare)
    if endings := section("endings", columns):
        classes = round(len(endings["factors"]) ** 0.5)
        check_floats(checked_floats(endings["factors"]), classes**2, most=_LARGEST_FACTOR)
        for name, count in (("vocabulary", size), ("rare", rare)):
            check_numbers(checked_inflated(endings[name], "<u2", count), count, classes)
        checked_strings(endings["names"], classes)
    if formation := section("formation", columns):
        require(formation["tails"].dtype == np.uint8, len(formation["tails"]))
        check_any_strings(formation["first_parts"], size + rare)
        if last_parts := section("last_parts", formation):
            check_scores(last_parts, size)
    varieties = section("varieties", columns)
    require(len(varieties) <= _MOST_VARIETIES)
    for pairs in varieties.values():
        check_any_strings(pairs, size + rare)


def _check_words(columns: Columns, count: int) -> list[str]:
    limits = {"plain_lengths": 256, "all_capitals": 2, "misspelt": 2, "capital_shares.codes": 256}
    for name, limit in limits.items():
        check_numbers(checked_inflated(columns[name], "u1", count), count, limit)
    check_floats(columns["capital_shares.values"], 256)
    keys, forms = (checked_strings(columns[name], count) for name in ("keys", "forms"))
    forms = [form or key for form, key in zip(forms, keys, strict=True)]
    require(keys == sorted(keys), all(forms))
    return forms


def _check_sounds(columns: Columns, word_count: int) -> None:
    steps, sizes, words = (
        checked_inflated(columns[name], kind, word_count * _MOST_SOUNDS_PER_WORD)
        for name, kind in (("code_steps", "<u8"), ("sizes", "<u4"), ("words", "<u4"))
    )
    require(len(steps) == len(sizes))
    check_numbers(words, int(sizes.sum()), word_count)
    checked_strings(columns["respellings"], 1 + word_count)


def _check_trie(columns: Columns, size: int) -> None:
    check_floats(checked_floats(columns["unigrams"]), size, above_zero=True)
    order = len(columns["counts"])
    require(columns["counts"].dtype == "<u4", 1 <= order <= HIGHEST_ORDER)
    contexts = size
    for length in range(1, order):
        level = section(str(length), columns)
        ngrams = len(level["words"])
        check_numbers(level["words"], ngrams, size)
        sizes = checked_sizes(section("successors", level), contexts, ngrams)
        for name, count in (("scores", ngrams), ("backoffs", contexts)):
            _check_trie_scores(section(name, level), count, int(sizes.max(initial=0)))
        if length == order - 1:
            require("is_context" not in level)
        else:
            blocks = level["is_context"]
            require(blocks.dtype == "<u8", len(blocks) == (ngrams + 63) // 64)
            contexts = int(np.bitwise_count(blocks).sum())


def _check_trie_scores(columns: Columns, count: int, largest_size: int) -> None:
    if "halves" in columns:
        require(columns["halves"].dtype == np.uint8, len(columns["halves"]) == (count + 1) // 2)
        check_floats(columns["values"], CODEBOOK * (largest_size.bit_length() + 1))
    else:
        check_scores(columns, count)
