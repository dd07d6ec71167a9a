"""The languages that the user can add, which have a list of words and no text."""

import tomllib
from functools import cache
from typing import Any

from msgspec import Struct

from foreword.prediction.text.languages import language_for
from foreword.storage.versioned import checked
from foreword_assets import FOLDER


class ListedLanguage(Struct, frozen=True, forbid_unknown_fields=True):
    """What is known of a language beyond its list of words. See more_languages.toml."""

    name: str
    english_name: str
    left_out: str = ""
    mends: str = ""
    unwanted: str = "(?!)"
    rules: dict[str, Any] = {}

    @property
    def has_filter(self) -> bool:
        return "filter" in self.rules


class MoreLanguages(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of more_languages.toml."""

    borrowed_from: str
    filter: str
    languages: dict[str, ListedLanguage]


@cache
def more_languages() -> MoreLanguages:
    text = (FOLDER / "more_languages.toml").read_text(encoding="utf-8")
    return checked(MoreLanguages, tomllib.loads(text))


@cache
def language_name(code: str) -> str:
    """For a language without a model. It is the code, if no name is known."""
    return (more_languages().languages.get(code) or language_for(code)).name
