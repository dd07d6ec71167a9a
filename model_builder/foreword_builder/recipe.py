"""What to build: the sources and the settings, from a TOML file or the command line."""

import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from foreword_builder.errors import BuildError

_Record = TypeVar("_Record", "Source", "Recipe")


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0
    origin: str = ""
    terms: str = ""
    credit: str = ""
    # "none" or "second-hand" where the terms are no formal licence, or were not seen at the source.
    licence_doubt: str = ""

    def __post_init__(self) -> None:
        _require(0.001 <= self.weight <= 1000, "weight must be from 0.001 to 1000")


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Source, ...]
    language: str = "en"
    licence: str = ""
    order: int = 5
    max_size_mb: float = 45.0
    # The most tokens that fit two bytes each.
    vocabulary: int = 65_536
    min_word_count: int = 1
    # How often a run of three or more tokens must occur. 0 leaves it to the size of the text.
    min_run_count: int = 0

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


def read_recipe(path: Path, corpus: Path | None = None) -> Recipe:
    """The sources' paths count from `corpus`, or else from the recipe's folder."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        listed = table.pop("sources", [])
        _require(
            isinstance(listed, list) and all(isinstance(entry, dict) for entry in listed),
            "each source must be a [[sources]] table",
        )
        sources = tuple(_source(entry, corpus or path.parent) for entry in listed)
        return _record(Recipe, table, sources=sources)
    except OSError as error:
        raise BuildError(f"Cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BuildError(f"{path}: a recipe must be saved as UTF-8") from error
    except (tomllib.TOMLDecodeError, BuildError) as error:
        raise BuildError(f"{path}: {error}") from error


def _source(table: dict[str, Any], folder: Path) -> Source:
    _require(isinstance(table.get("path"), str), "each source needs a path")
    return _record(Source, table, path=folder / table.pop("path"))


def _record(kind: type[_Record], table: dict[str, Any], **given: Any) -> _Record:
    defaults = {field.name: field.default for field in fields(kind) if field.name not in given}
    for name, value in table.items():
        _require(name in defaults, f"unknown setting {name!r}; known: {', '.join(defaults)}")
        expected = type(defaults[name])
        fits = type(value) is expected or (expected is float and type(value) is int)
        _require(fits, f"{name} must be like {defaults[name]!r}, not {value!r}")
    return kind(**table, **given)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise BuildError(message)
