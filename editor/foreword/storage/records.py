"""Small records, such as the settings, kept as versioned JSON."""

import json
import os
from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from foreword.storage.files import clear_leftovers, overwrite_file, replace_file

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

RECORD_VERSION = 1
_Record = TypeVar("_Record", bound="DataclassInstance")


class RecordFile(Generic[_Record]):
    """A dataclass in a JSON file. Only the fields that differ from their defaults are stored."""

    def __init__(self, kind: type[_Record], path: Path, report: Callable[[str], None]) -> None:
        self._kind, self._path, self._report = kind, path, report
        self._is_left_alone = False

    def read(self) -> _Record:
        default = self._kind()
        clear_leftovers([self._path])
        try:
            stored = json.loads(self._path.read_bytes())
            check_like(stored["version"], RECORD_VERSION)
            if stored["version"] > RECORD_VERSION:
                self._is_left_alone = True
                self._report(f"{self._path} is from a newer Foreword. It is not used or changed.")
                return default
            known = {
                field.name: stored[field.name] for field in fields(default) if field.name in stored
            }
            for name, value in known.items():
                check_like(value, getattr(default, name))
            return self._kind(**known)
        except (FileNotFoundError, NotADirectoryError):
            return default
        except OSError as error:
            # It may be whole, and only held by another program.
            self._is_left_alone = True
            self._report(f"Cannot read {self._path}: {error.strerror}. It is not used or changed.")
            return default
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            aside = self._path.with_name(f"{self._path.name}.damaged-{os.urandom(4).hex()}")
            try:
                self._path.rename(aside)
            except OSError:
                aside = self._path
            self._report(f"{self._path.name} could not be read ({error}). It is kept as {aside}.")
            return default

    def write(self, record: _Record) -> None:
        if self._is_left_alone:
            return
        default = asdict(self._kind())
        changed = {name: value for name, value in asdict(record).items() if value != default[name]}
        text = json.dumps({"version": RECORD_VERSION, **changed}, indent=2)
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                replace_file(self._path, [text.encode()], private=True)
            except PermissionError:  # On Windows, another program has it open.
                if not self._path.exists():
                    raise
                overwrite_file(self._path, text.encode())
        except OSError as error:
            self._report(f"Cannot write {self._path}: {error.strerror}.")


def check_like(value: object, example: object) -> None:
    # Qt takes no larger number, and no path may hold a NUL.
    fits = not (isinstance(value, int) and abs(value) >= 2**31) and "\0" not in str(value)
    if type(value) is not type(example) or not fits:
        raise TypeError(f"{value!r:.60} should be like {example!r}")
