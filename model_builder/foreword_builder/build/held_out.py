"""The dev and test parts as files beside a model. Its header has their digests.

They are plain text, so only that tells them from a user's file of the same name.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

import xxhash

from foreword.prediction import ModelError
from foreword.prediction.model import model_file
from foreword.storage.files import replace_file
from foreword_builder.outputs import Output, check_outputs
from foreword_builder.recipe import Recipe
from foreword_builder.scratch import Spool

_PIECE = 2**20


def held_out_outputs(recipe: Recipe, model: Path) -> list[Output]:
    shares = {"dev": recipe.dev, "test": recipe.test}
    return [Output(_path(model, name), "") for name, share in shares.items() if share]


def check_held_out(parts: Mapping[str, Spool], model: Path) -> None:
    """A file may be replaced if it is the same as a new part, or as one of the earlier model's."""

    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            digest = _digest(iter(lambda: file.read(_PIECE), b""))
        try:
            return digest in digests(parts) or digest in model_file.read(model)[0]["held_out"]
        except ModelError, KeyError:
            return False

    kind = f"the part that was held out of {model.name}"
    names = [name for name, spool in parts.items() if spool.rows]
    check_outputs([Output(_path(model, name), kind, is_ours) for name in names])


def digests(parts: Mapping[str, Spool]) -> list[str]:
    return [_digest(block.data for block in spool) for spool in parts.values() if spool.rows]


def write_held_out(parts: Mapping[str, Spool], model: Path) -> None:
    for name, spool in parts.items():
        if spool.rows:
            replace_file(_path(model, name), (block.data for block in spool), private=True)


def _path(model: Path, name: str) -> Path:
    return model.with_suffix(f".{name}.txt")


def _digest(pieces: Iterable[bytes | memoryview]) -> str:
    digest = xxhash.xxh3_64()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()
