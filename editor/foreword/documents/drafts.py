"""Unsaved text on disk. A draft is a header, the whole text, and then each edit as it came.

Appending keeps the cost of a key the same for a document of any size.
"""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import msgpack

from foreword.documents.errors import DocumentError
from foreword.documents.lines import Edit, Lines, TypedSpans
from foreword.storage.files import replace_file
from foreword.storage.versioned import DAMAGE, NewerFormatError, check_version, checked

DRAFT_VERSION = 2
SUFFIX = ".draft"
_LEAST_GROWTH = 1_000_000


@dataclass(frozen=True)
class Origin:
    """What is needed to save a draft as its document would have been saved."""

    path: bytes | None
    codec: str
    bom: bool
    line_end: str
    digest: str | None  # of the file when it was last read or written
    # Since version 2.
    has_odd_bytes: bool = False
    erasure: str | None = None  # the profile's, when the text was typed


class Drafted(NamedTuple):
    """What a draft holds."""

    origin: Origin
    text: str
    typed: list[TypedSpans]


class Draft:
    """One document's draft file, and the copy of the text that it is written from."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = Lines()
        self._written: Origin | None = None
        self._room = 0

    def update(self, edits: list[Edit | TypedSpans], origin: Origin | None) -> None:
        """Without an origin the document has nothing unsaved, and the draft goes."""
        for edit in edits:
            self.lines.apply(edit)
        # Until this write is known to be whole, nothing may be appended after it.
        written, self._written = self._written, None
        if origin is None:
            self.path.unlink(missing_ok=True)
        elif origin != written or self._room < 0:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            parts = [
                _pack({"version": DRAFT_VERSION, **asdict(origin)}),
                _pack(self.lines.as_edit()),
                *map(_pack, self.lines.typed()),
            ]
            replace_file(self.path, parts, private=True)
            self._room = max(_LEAST_GROWTH, len(parts[1]))
        elif edits:
            with self.path.open("r+b") as file:
                file.seek(0, os.SEEK_END)
                self._room -= file.write(b"".join(map(_pack, edits)))
                file.flush()
                os.fsync(file.fileno())
        self._written = origin


def read_draft(path: Path) -> Drafted:
    """An edit that a crash cut short is left out."""
    try:
        with path.open("rb") as file:
            records = msgpack.Unpacker(
                file, max_buffer_size=path.stat().st_size + 1, unicode_errors="surrogatepass"
            )
            header = records.unpack()
            check_version(path, header["version"], DRAFT_VERSION)
            origin, lines = checked(Origin, header), Lines()
            "".encode(origin.codec)
            lines.apply(Edit(*records.unpack()))
            for record in records:
                is_spans = len(record) == len(TypedSpans._fields)
                lines.apply(checked(TypedSpans, record) if is_spans else Edit(*record))
        return Drafted(origin, lines.text(origin.line_end), lines.typed())
    except NewerFormatError as error:
        raise DocumentError(f"The draft {error}, and was left as it is.") from error
    except (*DAMAGE, OSError, AttributeError, msgpack.UnpackException) as error:
        raise DocumentError(f"The draft {path} is damaged, and was left as it is.") from error


def _pack(record: object) -> bytes:
    return msgpack.packb(record, unicode_errors="surrogatepass")
