"""What a list of models shows of each, from its header alone."""

import os
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from foreword.prediction.model import model_file
from foreword.prediction.model.model_checks import damage_reported
from foreword.prediction.text.languages import base_code
from foreword.storage.versioned import checked


class Description(NamedTuple):
    """A model's language, size and origin."""

    language: str
    words: int  # of text
    size: int  # in bytes
    has_base: bool
    sources: list[str]  # the paths that it remembers


class _Counted(Struct):
    """A source, as the header counts it."""

    words: float


class _Located(Struct):
    """A source, as the recipe remembers it."""

    path: bytes


class _Recipe(Struct):
    """The recipe that a model remembers."""

    sources: list[_Located]


class _Header(Struct):
    """The fields of a header that describe the model."""

    language: str
    sources: list[_Counted]
    base: str = ""
    recipe: _Recipe | None = None


def describe_model(path: Path) -> Description:
    """Raises a ModelError."""
    stored = model_file.read_header(path)
    with damage_reported(path):
        header = checked(_Header, stored)
        sources = header.recipe.sources if header.recipe else []
        return Description(
            base_code(header.language),
            int(min(sum(source.words for source in header.sources), 2**63)),
            path.stat().st_size,
            bool(header.base),
            [os.fsdecode(source.path) for source in sources],
        )
