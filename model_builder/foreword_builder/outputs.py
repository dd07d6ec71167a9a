"""Decides whether a command may write a file: never over an input, nor over another's file."""

import glob
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from foreword.storage.files import clear_leftovers
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Recipe

_OPENING = 1000


@dataclass(frozen=True)
class Output:
    """A file to write, and how to tell one that an earlier run wrote."""

    path: Path
    kind: str  # as in "is not a Foreword model"
    is_ours: Callable[[Path], bool] = lambda _: True  # where that is checked later


def starts_like(pattern: bytes) -> Callable[[Path], bool]:
    def check(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(pattern, file.read(_OPENING), re.DOTALL))

    return check


def inputs_of(recipe: Recipe) -> list[Path]:
    """Those that it names. A folder's other files are safe, since they are not ours."""
    paths = [
        file.path for file in (*recipe.sources, *recipe.frequency_lists, *recipe.pronunciations)
    ]
    return paths + [path for listed in recipe.dictionaries for path in matching(listed.path)]


def matching(pattern: Path) -> list[Path]:
    """A file of just that name comes first, whatever wildcards the name seems to hold."""
    if os.path.lexists(pattern):
        return [pattern]
    return sorted(map(Path, glob.glob(str(pattern))))  # noqa: PTH207 - it may be absolute


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def check_outputs(outputs: list[Output], inputs: Iterable[Path] = ()) -> None:
    """Before the work starts, so that a refusal comes at once."""
    inputs = list(inputs)
    for number, output in enumerate(outputs):
        path = output.path
        if any(same_file(path, one) for one in inputs):
            raise BuildError(f"{path} is one of the sources, so it is left as it is")
        if any(same_file(path, earlier.path) for earlier in outputs[:number]):
            raise BuildError(f"Two outputs are both named {path}. Give each a name of its own")
        try:
            if not path.parent.is_dir():
                raise BuildError(f"Cannot write {path}: there is no folder {path.parent}")
            # An empty file holds nothing to lose, and scripts make one to reserve a name.
            if path.exists() and not (
                path.is_file() and (not path.stat().st_size or output.is_ours(path))
            ):
                raise BuildError(
                    f"{path} exists and is not {output.kind}, so it is left as it is. Remove it, "
                    "or choose another name"
                )
        except OSError as error:
            raise BuildError(f"Cannot write {path}: {error.strerror}") from error
    clear_leftovers(output.path for output in outputs)
