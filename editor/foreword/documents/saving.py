"""Saves a document without leaving a damaged file, and without cutting its links."""

import os
from collections.abc import Callable
from pathlib import Path

from foreword.documents.errors import DocumentError
from foreword.storage import replace_file


def save_bytes(
    path: Path, data: bytes, before_overwriting: Callable[[], object] = lambda: None
) -> None:
    """Renames a new file into place if that loses nothing. Else it must write into the old one."""
    try:
        exists = path.exists()
        if exists and not path.is_file():
            raise DocumentError(f"Cannot save to {path}: it is not a file.")
        # Renaming over a file needs no permission to write it, so that is checked here.
        if exists and not os.access(path, os.W_OK):
            raise DocumentError(f"Cannot save {path}: the file is read-only.")
        if not exists or path.stat().st_nlink == 1:
            try:
                replace_file(path, [data])
                return
            except PermissionError:  # The folder is closed to us, or the owner is someone else.
                if not exists:
                    raise
        before_overwriting()
        _overwrite(path, data)
    except OSError as error:
        raise DocumentError(f"Cannot save {path}: {error.strerror}.") from error


def _overwrite(path: Path, data: bytes) -> None:
    old = path.read_bytes()
    try:
        # Growing the file comes first, so that a full disk shows before any old byte changes.
        _write_at(path, len(old), data[len(old) :], max(len(old), len(data)))
        _write_at(path, 0, data, len(data))
    except OSError:
        os.truncate(path, len(old))
        if path.read_bytes() != old:
            _write_at(path, 0, old, len(old))
        raise


def _write_at(path: Path, offset: int, data: bytes, size: int) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
        file.truncate(size)
        os.fsync(file.fileno())
