"""Saves a document without leaving a damaged file, and without cutting its links."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from foreword.documents.errors import DocumentError
from foreword.storage.files import overwrite_file, replace_file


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
            except PermissionError:
                # The folder is closed to us, the owner is someone else, or the file is in use.
                if not exists:
                    raise
        before_overwriting()
        overwrite_file(path, data)
    except OSError as error:
        is_held = sys.platform == "win32" and isinstance(error, PermissionError)
        hint = " Another program may have it open." if is_held else ""
        raise DocumentError(f"Cannot save {path}: {error.strerror}.{hint}") from error
