"""What all stored formats share: a version, a check of their fields, and a place when damaged."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

# What parsers raise for bytes that are not what they should be.
DAMAGE = (ValueError, TypeError, LookupError, RecursionError)
SET_ASIDE = ".damaged-"
# No path may hold a NUL, and Qt takes no larger number.
Text = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]*\Z")]
Number = Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)]


class NewerFormatError(Exception):
    """A later release wrote the file, so it is neither used nor changed."""


def checked[Value](kind: type[Value], data: object) -> Value:
    """Plain data as `kind`. Raises a ValueError that names the field which does not fit."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`$.", "`")[:200]) from None


def check_version(path: Path, found: object, known: int) -> None:
    if checked(int, found) > known:
        raise NewerFormatError(f"{path} was written by a newer Foreword")


def read_or_set_aside[Value](
    path: Path, read: Callable[[Path], Value], report: Callable[[str], None]
) -> Value | None:
    """None if there is no file, or no longer one: a damaged file is renamed, never overwritten."""
    try:
        return read(path)
    except FileNotFoundError, NotADirectoryError:
        return None
    except DAMAGE as error:
        aside = path.rename(path.with_name(f"{path.name}{SET_ASIDE}{os.urandom(4).hex()}"))
        report(f"{path.name} is damaged ({error!s:.200}). It was set aside as {aside}.")
        return None
