"""Lists the texts in a file, folder or zip archive, and opens them through any compression."""

import bz2
import gzip
import lzma
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any

from foreword.documents.errors import DocumentError

LARGEST_UNPACKED = 20_000_000_000
MOST_MEMBERS = 100_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@dataclass(frozen=True)
class Member:
    path: Path
    size: int  # of the stream that `open` reports progress on
    inner: str = ""  # its name in the archive at `path`
    archive: zipfile.ZipFile | None = None

    def __str__(self) -> str:
        return f"{self.path}/{self.inner}" if self.inner else str(self.path)

    @property
    def name(self) -> str:
        return PurePath(str(self)).name

    @property
    def suffix(self) -> str:
        """Of the text inside any compression."""
        name = PurePath(self.name.lower())
        return PurePath(name.stem).suffix if name.suffix in _OPENERS else name.suffix

    @contextmanager
    def open(self) -> Iterator[tuple[IO[bytes], Callable[[], int]]]:
        """The bytes, and a function that says how much of `size` has been read."""
        with ExitStack() as stack:
            raw = stack.enter_context(
                self.archive.open(self.inner) if self.archive else self.path.open("rb")
            )
            opener = _OPENERS.get(PurePath(self.name.lower()).suffix)
            yield (
                stack.enter_context(opener(raw)) if opener else raw,
                raw.tell if raw.seekable() else int,
            )


def list_members(path: Path, note: Callable[[str], None]) -> list[Member]:
    """In the order of their names. Hidden files and folders are not the user's writing."""
    try:
        if not path.is_dir():
            return (
                _in_zip(path)
                if path.suffix.lower() == ".zip"
                else [Member(path, path.stat().st_size)]
            )
        members = []
        for child in sorted(child for child in path.iterdir() if not _is_hidden(child.name)):
            try:
                if child.is_file() or (child.is_dir() and not child.is_symlink()):
                    members += list_members(child, note)
                else:
                    note(f"{child} is not a file or a plain folder.")
            except DocumentError as error:
                note(str(error))
        return members
    except FileNotFoundError as error:
        raise DocumentError(f"{path} does not exist.") from error
    except (OSError, zipfile.BadZipFile, NotImplementedError) as error:
        raise DocumentError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from error


def _in_zip(path: Path) -> list[Member]:
    # Its members keep it open, so that its directory is read only once.
    archive = zipfile.ZipFile(path)
    files = [info for info in archive.infolist() if not info.is_dir()]
    if len(files) > MOST_MEMBERS or sum(info.file_size for info in files) > LARGEST_UNPACKED:
        raise DocumentError(
            f"{path} unpacks to over {LARGEST_UNPACKED // 10**9} GB or {MOST_MEMBERS:,} files."
        )
    shown = (info for info in files if not any(map(_is_hidden, info.filename.split("/"))))
    return sorted((Member(path, info.file_size, info.filename, archive) for info in shown), key=str)


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != ".") or name == "__MACOSX"
