"""Saves a document without ever leaving a damaged file."""

import os
from pathlib import Path

from foreword.documents.errors import DocumentError
from foreword.storage import replace_file


def save_bytes(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            raise DocumentError(f"Cannot save to {path}: it is not a file.")
        # Renaming over a file needs no permission to write it, so that is checked here.
        if path.exists() and not os.access(path, os.W_OK):
            raise DocumentError(f"Cannot save {path}: the file is read-only.")
        replace_file(path, [data])
    except OSError as error:
        raise DocumentError(f"Cannot save {path}: {error.strerror}.") from error
