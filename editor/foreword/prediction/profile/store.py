"""A value in a private, versioned file that a crash or a second running copy cannot spoil."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Protocol, Self

import msgpack
import msgspec
import xxhash

from foreword.storage.files import clear_leftovers, replace_file, stamp
from foreword.storage.versioned import NewerFormatError, check_version, read_or_set_aside

Word = Annotated[str, msgspec.Meta(min_length=1)]
PROFILE_VERSION = 1
LARGEST_FILE = 200_000_000
_FORMAT = "foreword-profile"
_SECONDS_TO_WAIT = 10


class Storable(Protocol):
    """A value that turns into plain data and back."""

    def to_stored(self) -> dict[str, Any]: ...

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self: ...


def write_sealed(path: Path, content: dict[str, Any]) -> None:
    body = msgpack.packb(content)
    sealed = {
        "format": _FORMAT,
        "version": PROFILE_VERSION,
        "checksum": xxhash.xxh3_64_digest(body),
        "body": body,
    }
    replace_file(path, [msgpack.packb(sealed)], private=True)


def read_sealed(path: Path) -> Any:
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError("it is too large")
    sealed = msgpack.unpackb(path.read_bytes())
    if sealed["format"] == _FORMAT:
        check_version(path, sealed["version"], PROFILE_VERSION)
    if xxhash.xxh3_64_digest(sealed["body"]) != sealed["checksum"]:
        raise ValueError("its checksum does not match")
    return msgpack.unpackb(sealed["body"])


class Store[Value: Storable]:
    """A value in a file that several processes share. Without a path, it is in memory only.

    A change is a function, applied under a lock to what the file holds at that moment.
    Changes that cannot be written stay in force, and are written with the next one.
    """

    def __init__(self, kind: type[Value], path: Path | None, report: Callable[[str], None]) -> None:
        self._kind, self._path, self._report = kind, path, report
        self.value = self._saved = kind()
        self._stamp: tuple[int, ...] | None = None
        self._tried: tuple[int, ...] | None = None  # The file as last seen, even if unreadable.
        self._unsaved: list[Callable[[Value], Value]] = []
        self._in_use = threading.Lock()
        self.sync()

    @property
    def is_stale(self) -> bool:
        # While there is no file, asking for it is cheaper than the error of a stat.
        if not (self._path and (self._tried or os.access(self._path, os.F_OK))):
            return False
        return stamp(self._path) != self._tried

    @property
    def exists(self) -> bool:
        return bool(self._tried) or self.value is not self._saved

    def change(self, change: Callable[[Value], Value]) -> None:
        with self._in_use:
            if self._path is None:
                self.value = change(self.value)
                return
            self._unsaved.append(change)
            if not self._sync(self._path):
                self.value = change(self.value)

    def sync(self) -> None:
        """Take in what another copy has written, and write what is left to write."""
        with self._in_use:
            if self._path and (self._unsaved or stamp(self._path) != self._stamp):
                self._sync(self._path)

    def drop_unsaved(self) -> None:
        with self._in_use:
            self._unsaved.clear()
            self.value = self._saved

    def remove(self) -> None:
        with self._in_use:
            self._unsaved.clear()
            self.value = self._saved = self._kind()
            try:
                if self._path:
                    self._path.unlink(missing_ok=True)
            except OSError as error:
                self._report(f"Cannot remove {self._path}: {error.strerror}.")
            self._stamp = self._tried = None

    def _sync(self, path: Path) -> bool:
        from filelock import FileLock  # Slow to import, and a new profile does without.

        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path.parent / "lock", timeout=_SECONDS_TO_WAIT, mode=0o600):
                # What a crash left half written may hold words that were since forgotten.
                clear_leftovers([path])
                value = self._load(path)
                for change in self._unsaved:
                    value = change(value)
                if value is not self._saved:
                    write_sealed(path, value.to_stored())
                self._stamp = self._tried = stamp(path)
        except (OSError, NewerFormatError) as error:
            cause = getattr(error, "strerror", None) or error
            self._report(f"Your words cannot be saved in {path.parent}: {cause}.")
            self._tried = stamp(path)
            return False
        self.value = self._saved = value
        self._unsaved.clear()
        return True

    def _load(self, path: Path) -> Value:
        if stamp(path) != self._stamp:
            value = read_or_set_aside(path, self._read, self._report)
            self._saved = self._kind() if value is None else value
            self._stamp = stamp(path)
        return self._saved

    def _read(self, path: Path) -> Value:
        return self._kind.from_stored(read_sealed(path))
