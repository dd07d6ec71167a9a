"""What to build: the sources and the settings, from a TOML file or the command line."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Meta, structs

from foreword.prediction.model import model_file
from foreword.prediction.text.languages import RULES_SUFFIX, Language, language_for, read_language
from foreword.prediction.text.style_names import STYLES
from foreword.storage.versioned import Text, checked
from foreword_builder.errors import BuildError

STANDARD_INPUT = Path("-")
# What a base has settled, or an overlay has no place for.
_NOT_WITH_A_BASE = """checkers pronunciations frequency_lists greetings sign_offs rules vocabulary
    min_word_count coverage smoothing damp_jargon endings fit_weights dev"""
_Share = Annotated[float, Meta(gt=0, lt=1e9)]


class _Named(TypedDict):
    """A recipe's table for a file."""

    path: Text


@dataclass(frozen=True)
class Credited:
    """An input file, with its origin and terms."""

    path: Path
    origin: str = ""
    terms: str = ""
    credit: str = ""
    # "none" or "second-hand" where the terms are no formal licence, or were not seen at the source.
    licence_doubt: str = ""


@dataclass(frozen=True)
class Dictionary(Credited):
    """A list of rightly spelled words. The path may hold wildcards."""

    count: float = 0.5  # how often each counts as seen
    variety: str = ""  # the code of the one whose own spellings these are

    def __post_init__(self) -> None:
        _require(0 < self.count < 1e9, "count must be above 0")


@dataclass(frozen=True)
class Checker(Credited):
    """A spell checker to ask about the words. Its path is the name of its dictionary."""

    program: Literal["hunspell", "voikko"] = "hunspell"

    @property
    def dictionary(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class FrequencyList(Credited):
    """A list with a word and its count to a line."""

    weight: float = 0.3  # against all the text
    wordfreq: int = 0  # in place of the file, so many words from the wordfreq package

    def __post_init__(self) -> None:
        _require(0 < self.weight < 1000 and self.wordfreq >= 0, "weight must be above 0")


@dataclass(frozen=True)
class Source(Credited):
    """A file or folder of text, and how to weigh it."""

    weight: float = 1.0
    style: str = ""
    column: str = "text"  # of CSV or JSON Lines
    # Whether this is the kind of text that users write. If any is, weights are fitted to it.
    typical: bool = False

    def __post_init__(self) -> None:
        _require(self.style in ("", *STYLES), f"style must be one of {', '.join(STYLES)}")
        _require(0.001 <= self.weight <= 1000, "weight must be from 0.001 to 1000")


@dataclass(frozen=True)
class Recipe:
    """All that a build is made from: its inputs and settings."""

    sources: tuple[Source, ...]
    dictionaries: tuple[Dictionary, ...] = ()
    checkers: tuple[Checker, ...] = ()
    pronunciations: tuple[Credited, ...] = ()  # each line has a word and its phones
    frequency_lists: tuple[FrequencyList, ...] = ()
    # In place of those in the rules.
    greetings: tuple[tuple[str, float], ...] = ()
    sign_offs: tuple[tuple[str, float], ...] = ()
    language: str = "en"
    base: str = ""  # the language code or the path of a model to add the texts to
    remember: bool = False  # stores the recipe in the model, as a base always does
    rules: Path | None = None  # the language's, in place of any that are shipped
    licence: str = ""
    order: int = 5
    max_size_mb: float = 45.0
    # The most tokens that fit two bytes each.
    vocabulary: int = 65_536
    min_word_count: int = 1
    # How often a run of three or more tokens must occur. 0 leaves it to the size of the text.
    min_run_count: int = 0
    coverage: float = 1.0  # keep only the commonest words, which make up this share of the text
    smoothing: str = "kneser-ney"
    damp_jargon: bool = False
    endings: bool = False  # also model which word endings follow which
    fit_weights: bool = False  # as if every source were typical
    # Shares of the lines, drawn by the seed.
    sample: float = 1.0
    dev: float = 0.0
    test: float = 0.0
    seed: int = 0
    deduplicate: bool = False
    offensive: str = "keep"
    drop_foreign: bool = False

    def __post_init__(self) -> None:
        _require(bool(self.sources), "there are no sources")
        _require(
            bool(re.fullmatch(r"[a-z]{2,3}([_-]\w+)?", self.language)),
            f"language must be a code such as en or en_GB, not {self.language!r}",
        )
        _require(1 <= self.order <= 6, "order must be from 1 to 6")
        _require(0 < self.max_size_mb <= 4000, "max_size_mb must be above 0 and at most 4000")
        _require(self.vocabulary >= 3, "vocabulary must be at least 3")
        _require(self.min_word_count >= 1, "min_word_count must be at least 1")
        _require(self.min_run_count >= 0, "min_run_count must not be negative")
        _require(
            0 < self.coverage <= 1 and 0 < self.sample <= 1,
            "coverage and sample must be above 0 and at most 1",
        )
        _require(
            self.dev >= 0 and self.test >= 0 and self.dev + self.test < 1,
            "dev and test must add up to less than 1",
        )
        _require(0 <= self.seed < 2**64, "seed must not be negative")
        _require(
            self.smoothing in ("kneser-ney", "stupid-backoff"),
            "smoothing must be kneser-ney or stupid-backoff",
        )
        _require(self.offensive in ("keep", "word", "line"), "offensive must be keep, word or line")
        for field in fields(self) if self.base else ():
            is_unused = field.name in _NOT_WITH_A_BASE.split()
            _require(
                not is_unused or getattr(self, field.name) == field.default,
                f"{field.name} has no use in a build on a base",
            )

    def to_stored(self) -> dict[str, Any]:
        """With whole paths, and without the settings that are as usual."""
        stored: dict[str, Any] = _changed(self)
        return stored

    def read_rules(self) -> Language:
        with _reading(self.rules or Path()):
            rules = (
                read_language(self.language, self.rules)
                if self.rules
                else language_for(self.language)
            )
        given = {"greetings": dict(self.greetings), "sign_offs": dict(self.sign_offs)}
        return structs.replace(rules, **{name: lines for name, lines in given.items() if lines})


def stored_recipe(model: Path) -> Recipe:
    """The one that a model remembers."""
    if "recipe" not in (header := model_file.read_header(model)):
        raise BuildError(
            f"{model} does not remember its sources. Build it again with --base or --remember"
        )
    with _reading(model):
        try:
            recipe = msgspec.convert(header["recipe"], Recipe, dec_hook=_stored_path)
        except msgspec.ValidationError as error:
            raise BuildError(f"its list of sources is damaged: {error}") from error
    if any(source.path == STANDARD_INPUT for source in recipe.sources):
        raise BuildError(f"{model} was built from standard input, which cannot be read again")
    return recipe


def _changed(value: Any) -> Any:
    if isinstance(value, Path):
        # As bytes, since a file's name need not be Unicode.
        return os.fsencode(value if value == STANDARD_INPUT else value.absolute())
    if isinstance(value, tuple):
        return list(map(_changed, value))
    if not is_dataclass(value):
        return value
    given = ((field, getattr(value, field.name)) for field in fields(value))
    changed = {field.name: _changed(its) for field, its in given if its != field.default}
    return changed | ({"path": value.dictionary.encode()} if isinstance(value, Checker) else {})


def _stored_path(_: type, stored: object) -> Path:
    return Path(checked(Text, os.fsdecode(checked(bytes, stored))))


def read_recipe(path: Path, corpus: Path | None = None) -> Recipe:
    """The sources' paths count from `corpus`, or else from the recipe's folder.

    The rules of `NAME.toml` are in `NAME.rules.toml`, if there is one.
    """
    with _reading(path):
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        folder, rules = corpus or path.parent, path.with_suffix(RULES_SUFFIX)
        return _record(
            Recipe,
            table,
            sources=_files(Source, table, "sources", folder),
            dictionaries=_files(Dictionary, table, "dictionaries", folder),
            checkers=_files(Checker, table, "checkers", Path()),
            pronunciations=_files(Credited, table, "pronunciations", folder),
            frequency_lists=_files(FrequencyList, table, "frequency_lists", folder),
            rules=rules if rules.exists() else None,
            greetings=_lines(table, "greetings"),
            sign_offs=_lines(table, "sign_offs"),
        )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BuildError(f"Cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BuildError(f"{path}: it must be saved as UTF-8") from error
    except RecursionError as error:
        raise BuildError(f"{path}: its brackets are nested too deeply") from error
    except (ValueError, BuildError) as error:
        raise BuildError(f"{path}: {error}") from error


def _files[Record: (Source, Dictionary, Checker, Credited, FrequencyList, Recipe)](
    kind: type[Record], table: dict[str, Any], name: str, folder: Path
) -> tuple[Record, ...]:
    listed = table.pop(name, [])
    try:
        checked(list[_Named], listed)
    except ValueError as error:
        raise BuildError(f"each of the {name} must be a [[{name}]] table with a path") from error
    return tuple(_record(kind, entry, path=folder / entry.pop("path")) for entry in listed)


def _lines(table: dict[str, Any], name: str) -> tuple[tuple[str, float], ...]:
    try:
        return tuple(checked(dict[str, _Share], table.pop(name, {})).items())
    except ValueError as error:
        raise BuildError(f"[{name}] must give each line a number above 0") from error


def _record[Record: (Source, Dictionary, Checker, Credited, FrequencyList, Recipe)](
    kind: type[Record], table: dict[str, Any], **given: Any
) -> Record:
    known = [field.name for field in fields(kind) if field.name not in given]
    for name in table:
        _require(name in known, f"unknown setting {name!r}; known: {', '.join(known)}")
    return checked(kind, table | given)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise BuildError(message)
