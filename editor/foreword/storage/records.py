"""Small records, such as the settings, kept as versioned JSON."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from foreword.storage.files import clear_leftovers, overwrite_file, replace_file
from foreword.storage.versioned import NewerFormatError, check_version, checked, read_or_set_aside

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

RECORD_VERSION = 1


class RecordFile[Record: DataclassInstance]:
    """A dataclass in a JSON file. Only the fields that differ from their defaults are stored."""

    def __init__(self, kind: type[Record], path: Path, report: Callable[[str], None]) -> None:
        self._kind, self._path, self._report = kind, path, report
        self._is_left_alone = False

    def read(self) -> Record:
        clear_leftovers([self._path])
        try:
            return read_or_set_aside(self._path, self._parse, self._report) or self._kind()
        except NewerFormatError as error:
            cause = str(error)
        except OSError as error:  # It may be whole, and only held by another program.
            cause = f"Cannot read {self._path}: {error.strerror}"
        self._is_left_alone = True
        self._report(f"{cause}. It is not used or changed.")
        return self._kind()

    def write(self, record: Record) -> None:
        if self._is_left_alone:
            return
        default = asdict(self._kind())
        changed = {name: value for name, value in asdict(record).items() if value != default[name]}
        data = json.dumps({"version": RECORD_VERSION, **changed}, indent=2).encode()
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                replace_file(self._path, [data], private=True)
            except PermissionError:  # On Windows, another program has it open.
                if not self._path.exists():
                    raise
                overwrite_file(self._path, data)
        except OSError as error:
            self._report(f"Cannot write {self._path}: {error.strerror}.")

    def _parse(self, path: Path) -> Record:
        stored = json.loads(path.read_bytes())
        check_version(path, stored["version"], RECORD_VERSION)
        return checked(self._kind, stored)
