"""A value in a private, versioned file that a crash or a second running copy cannot spoil."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

import msgpack
import xxhash

from foreword.prediction.errors import NewerProfileError, ProfileError
from foreword.storage.files import clear_leftovers, replace_file, stamp

PROFILE_VERSION = 1
LARGEST_FILE = 200_000_000
_FORMAT = "foreword-profile"
_SECONDS_TO_WAIT = 10


class Storable(Protocol):
    """A value that turns into plain data and back."""

    def to_stored(self) -> dict[str, Any]: ...

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self: ...


_Value = TypeVar("_Value", bound=Storable)
_Parsed = TypeVar("_Parsed")


def check_texts(texts: object) -> None:
    if not (isinstance(texts, list) and all(isinstance(text, str) and text for text in texts)):
        raise TypeError("not a list of texts")


def write_sealed(path: Path, content: dict[str, Any]) -> None:
    body = msgpack.packb(content)
    sealed = {
        "format": _FORMAT,
        "version": PROFILE_VERSION,
        "checksum": xxhash.xxh3_64_digest(body),
        "body": body,
    }
    replace_file(path, [msgpack.packb(sealed)], private=True)


def read_sealed(path: Path, parse: Callable[[dict[str, Any]], _Parsed]) -> _Parsed:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError("too large")
        sealed = msgpack.unpackb(path.read_bytes())
        if sealed["format"] == _FORMAT and sealed["version"] > PROFILE_VERSION:
            raise NewerProfileError(f"{path} was written by a newer Foreword")
        if xxhash.xxh3_64_digest(sealed["body"]) != sealed["checksum"]:
            raise ValueError("wrong checksum")
        return parse(msgpack.unpackb(sealed["body"]))
    except (ValueError, TypeError, KeyError, msgpack.UnpackException) as error:
        raise ProfileError(f"{path} is damaged or is not a Foreword profile") from error


class Store(Generic[_Value]):
    """A change is a function, applied under a lock to what the file holds at that moment.

    Changes that cannot be written stay in force, and are written with the next one.
    """

    def __init__(
        self, kind: type[_Value], path: Path | None, report: Callable[[str], None]
    ) -> None:
        self._kind, self._path, self._report = kind, path, report
        self.value = self._saved = kind()
        self._stamp: tuple[int, ...] | None = None
        self._unsaved: list[Callable[[_Value], _Value]] = []
        self._in_use = threading.Lock()
        self.sync()

    def change(self, change: Callable[[_Value], _Value]) -> None:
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
                self._stamp = stamp(path)
        except (OSError, NewerProfileError) as error:
            cause = getattr(error, "strerror", None) or error
            self._report(f"Your words cannot be saved in {path.parent}: {cause}.")
            return False
        self.value = self._saved = value
        self._unsaved.clear()
        return True

    def _load(self, path: Path) -> _Value:
        if (current := stamp(path)) != self._stamp:
            try:
                self._saved = read_sealed(path, self._kind.from_stored) if current else self._kind()
            except NewerProfileError:
                raise
            except ProfileError as error:
                aside = path.rename(path.with_name(f"{path.name}.damaged-{os.urandom(4).hex()}"))
                self._report(f"{error}. It was set aside as {aside.name}.")
                self._saved = self._kind()
            self._stamp = stamp(path)
        return self._saved
