"""Chooses a member's reader by its suffix, and puts its failures into words."""

import csv
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose import markup, tables
from foreword.documents.prose.members import LARGEST_UNPACKED, Member
from foreword.documents.prose.plain import BLOCK, decoded_blocks, unwrapped

_MARKUP = {
    **dict.fromkeys((".md", ".markdown"), markup.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    ".docx": markup.read_docx,
    ".eml": markup.read_eml,
    ".mbox": markup.read_mbox,
}
_TABLES = {
    **dict.fromkeys((".csv", ".tsv"), tables.read_csv),
    **dict.fromkeys((".jsonl", ".ndjson"), tables.read_json_lines),
}
# What a folder is searched for. A file that is named by itself may have any suffix.
PROSE_SUFFIXES = {"", ".txt", ".text", *_MARKUP, *_TABLES}
# A locked archive raises RuntimeError, and lxml a SyntaxError.
_DAMAGE = (OSError, EOFError, LookupError, ValueError, SyntaxError, RuntimeError)
_DAMAGE_BY_LIBRARY = (lzma.LZMAError, zlib.error, zipfile.BadZipFile, csv.Error, DocumentError)


def read_prose(
    member: Member, column: str = "text", advance: Callable[[int], None] = lambda _: None
) -> Iterator[str]:
    """Blocks of whole paragraphs, one to a line. `advance` is told of the bytes read."""
    pending: list[str] = []
    size = total = reported = 0
    try:
        with member.open() as (stream, tell):
            for piece in _pieces(member.suffix, stream, column):
                # Exports leave NULs behind, and DOS a Ctrl-Z. Neither ends or parts anything.
                pending.append(piece.replace("\0", "").replace("\x1a", ""))
                if (size := size + len(piece)) >= BLOCK // 2:
                    if (total := total + size) > LARGEST_UNPACKED:
                        raise DocumentError(f"it unpacks to over {LARGEST_UNPACKED // 10**9} GB")
                    lines, _, rest = "".join(pending).rpartition("\n")
                    pending, size = [rest], 0
                    advance(tell() - reported)
                    reported = tell()
                    yield lines
    except UnicodeDecodeError as error:
        raise DocumentError(
            f"{member} starts as {error.encoding} but has bytes that are not."
        ) from error
    except (*_DAMAGE, *_DAMAGE_BY_LIBRARY) as error:
        raise DocumentError(
            f"Cannot read {member}: {getattr(error, 'strerror', None) or error}."
        ) from error
    advance(member.size - reported)
    yield "".join(pending)


def _pieces(suffix: str, stream: IO[bytes], column: str) -> Iterator[str]:
    if suffix in _TABLES:
        return _TABLES[suffix](stream, column)
    return _MARKUP[suffix](stream) if suffix in _MARKUP else unwrapped(decoded_blocks(stream))
