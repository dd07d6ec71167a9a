"""Lists the texts in a file, folder or zip archive, and opens them through any compression."""

import bz2
import gzip
import lzma
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any

from foreword.documents.errors import DocumentError

LARGEST_UNPACKED = 20_000_000_000
MOST_MEMBERS = 100_000
LOCKED = "it is locked with a password"
_DAMAGED = "it is damaged, or is not the kind of file that its name says"
_ENCRYPTED_FLAG = 1
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@dataclass(frozen=True)
class Member:
    """A file, on disk or in a zip archive."""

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
        """The bytes, and a function that says how much of `size` has been read.

        A failure while they are open comes out as a DocumentError that names the member.
        """
        with _failures_in_words(str(self)), ExitStack() as stack:
            raw = stack.enter_context(self._open_stored())
            opener = _OPENERS.get(PurePath(self.name.lower()).suffix)
            yield (
                stack.enter_context(opener(raw)) if opener else raw,
                raw.tell if self.size and raw.seekable() else int,
            )

    def _open_stored(self) -> IO[bytes]:
        if not self.archive:
            return self.path.open("rb")
        if self.archive.getinfo(self.inner).flag_bits & _ENCRYPTED_FLAG:
            raise DocumentError(LOCKED)
        return self.archive.open(self.inner)


@contextmanager
def _failures_in_words(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise DocumentError(
            f"{name} starts as {error.encoding} but has bytes that are not."
        ) from error
    except DocumentError as error:
        raise DocumentError(f"Cannot read {name}: {error}.") from error
    except MemoryError:
        raise
    # Given a damaged file, the parsers raise errors of every class, in words for programmers.
    except Exception as error:
        raise _unreadable(name, error) from error


def _unreadable(name: str | Path, error: Exception) -> DocumentError:
    cause = "it ended before it was complete" if isinstance(error, EOFError) else _DAMAGED
    return DocumentError(f"Cannot read {name}: {getattr(error, 'strerror', None) or cause}.")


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
        for child in sorted(child for child in path.iterdir() if _is_listed(child)):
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
    except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError) as error:
        raise _unreadable(path, error) from error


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


def _is_listed(path: Path) -> bool:
    # A Maildir keeps sent mail in a folder named ".Sent".
    return not _is_hidden(path.name) or os.path.isdir(path / "cur")  # noqa: PTH112 - never raises


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != ".") or name == "__MACOSX"
