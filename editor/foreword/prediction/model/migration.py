"""Turns a model of an earlier format into one of today's, in memory. Its file stays as it is.

It checks only what repacking relies on. The result is checked like any other model.
"""

import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.column_checks import (
    check_floats,
    check_numbers,
    check_scores,
    checked_sizes,
    checked_strings,
    require,
)
from foreword.prediction.model.columns import Floats, Scores, deflate, nest, section
from foreword.prediction.model.endings import Endings
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.sounds import pack_index
from foreword.prediction.model.trie import HIGHEST_ORDER
from foreword.prediction.model.trie_packing import CountedLevel, pack_trie
from foreword.prediction.text.languages import base_code, language_for


def from_version_1(header: dict[str, Any], columns: Columns) -> tuple[dict[str, Any], Columns]:
    header = dict(header)
    salutations = {name: header.pop(name) for name in ("greetings", "sign_offs")}
    return header | {"rules": _rules(header["language"]) | salutations}, _columns(header, columns)


def _rules(code: str) -> dict[str, Any]:
    """Today's, but for those that its tables depend on."""
    then = tomllib.loads(Path(__file__).with_name("version_1.toml").read_text(encoding="utf-8"))
    rules = language_for(code).to_stored()
    for part in (then["other"], then.get(base_code(code), {})):
        rules |= part | {"sounds": rules["sounds"] | part.get("sounds", {})}
    return rules


def _columns(header: dict[str, Any], old: Columns) -> Columns:
    columns = dict(old)

    def replace(prefix: str, repacked: Columns) -> None:
        for name in nest(prefix, section(prefix, columns)):
            del columns[name]
        columns.update(nest(prefix, repacked))

    for words in ("vocabulary", "rare"):
        for name in ("plain_lengths", "all_capitals", "misspelt", "capital_shares.codes"):
            columns[f"{words}.{name}"] = deflate(old[f"{words}.{name}"])
    replace("sounds", _sounds(section("sounds", old)))
    if endings := section("endings", old):
        replace("endings", _endings(endings))
    for trie in dict.fromkeys(["n-grams", *(f"styles.{style}" for style in header["styles"])]):
        replace(trie, _trie(section(trie, old)))
    return columns


def _sounds(old: Columns) -> Columns:
    require(old["codes"].dtype == "<u8", old["starts"].dtype == old["words"].dtype == "<u4")
    index = pack_index(old["codes"], old["starts"], old["words"])
    return {**index, "respellings": old["respellings"]}


def _endings(old: Columns) -> Columns:
    require(old["vocabulary"].dtype == old["rare"].dtype == "<u2", old["factors"].dtype == "<f4")
    names = checked_strings(old["names"], round(len(old["factors"]) ** 0.5))
    return Endings.pack(names, old["vocabulary"], old["rare"], old["factors"])


def _trie(old: Columns) -> Columns:
    """Version 1 held contexts backwards from the caret, in the order in which they are counted."""
    size = contexts = len(old["unigrams"])
    check_floats(old["unigrams"], size, above_zero=True)
    levels: list[CountedLevel] = []
    while level := section(str(len(levels) + 1), old):
        parents = earliest_words = np.zeros(0, np.int32)
        if levels:
            earliest_words = level["earliest_words"]
            shorter, contexts = contexts, len(earliest_words)
            check_numbers(earliest_words, contexts, size)
            parents = _parents(section("extensions", level), shorter, contexts)
        words = level["words"]
        check_numbers(words, len(words), size)
        levels.append(
            CountedLevel(
                parents,
                earliest_words,
                _scores(section("backoffs", level), contexts),
                _parents(section("successors", level), contexts, len(words)),
                words,
                _scores(section("scores", level), len(words)),
            )
        )
    require(size, len(levels) < HIGHEST_ORDER)
    return pack_trie(old["unigrams"], levels)


def _parents(offsets: Columns, parents: int, children: int) -> NDArray[np.int32]:
    return np.arange(parents, dtype=np.int32).repeat(checked_sizes(offsets, parents, children))


def _scores(columns: Columns, count: int) -> Floats:
    check_scores(columns, count)
    return Scores(columns).unpacked()
