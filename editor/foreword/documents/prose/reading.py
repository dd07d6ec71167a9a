"""Chooses a member's reader by its suffix or its first bytes, and puts failures into words."""

import io
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats import epub, markup, office, pdf, rtf
from foreword.documents.prose.lists import tables
from foreword.documents.prose.members import LARGEST_UNPACKED, Member
from foreword.documents.prose.messages import chat, mail
from foreword.documents.prose.messages.message import Message
from foreword.documents.prose.plain import (
    BLOCK,
    decoded_blocks,
    lines_of,
    unwrapped,
    without_padding,
)

_DOCUMENTS = {
    **dict.fromkeys((".md", ".markdown"), markup.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    ".docx": office.read_docx,
    ".odt": office.read_odt,
    ".rtf": rtf.read_rtf,
    ".pdf": pdf.read_pdf,
    ".epub": epub.read_epub,
}
_MAIL = {".eml": mail.read_mail, ".mbox": mail.read_mailbox}
_TABLES = {
    **dict.fromkeys((".csv", ".tsv"), tables.read_csv),
    **dict.fromkeys((".jsonl", ".ndjson"), tables.read_json_lines),
}
_TEXT = {".txt", ".text"}
PROSE_SUFFIXES = {"", *_TEXT, *_DOCUMENTS, *_MAIL, *_TABLES}
# Enough for the headers that servers add before a mail's From.
_OPENING = 32_768


def is_prose(member: Member) -> bool:
    """Whether to read a file that was found in a folder. One named by itself is always read."""
    if member.suffix in PROSE_SUFFIXES:
        return True
    try:
        with _opened(member) as (kind, _, _):
            return kind in _MAIL
    except DocumentError:
        return False


def authors_of(member: Member) -> Counter[str]:
    """How many messages each sender wrote: by address in mail, and by name in a chat."""
    with _opened(member) as (kind, stream, _):
        if kind in _MAIL:
            return Counter(message.author for message in _MAIL[kind](stream))
        if kind in _DOCUMENTS or kind in _TABLES:
            return Counter()
        is_chat, blocks = _text_blocks(stream)
        messages = chat.read_chat(lines_of(blocks)) if is_chat else ()
        return Counter(message.author for message in messages)


def read_prose(
    member: Member,
    column: str = "text",
    advance: Callable[[int], None] = lambda _: None,
    *,
    authors: Collection[str] | None = None,
) -> Generator[str]:
    """Blocks of whole paragraphs, one to a line.

    `advance` is told of the bytes read. Of mail and chat, only the messages of `authors` are kept.
    """
    pending: list[str] = []
    size = total = reported = 0
    with _opened(member) as (kind, stream, tell):
        for piece in _pieces(kind, stream, column, authors):
            pending.append(without_padding(piece))
            if (size := size + len(piece)) >= BLOCK // 2:
                if (total := total + size) > LARGEST_UNPACKED:
                    raise DocumentError(f"it unpacks to over {LARGEST_UNPACKED // 10**9} GB")
                lines, _, rest = "".join(pending).rpartition("\n")
                pending, size = [rest], 0
                advance(tell() - reported)
                reported = tell()
                yield lines
    advance(member.size - reported)
    yield "".join(pending)


@contextmanager
def _opened(member: Member) -> Iterator[tuple[str, IO[bytes], Callable[[], int]]]:
    """As `Member.open`, and first the usual suffix for what the member holds."""
    with member.open() as (raw, tell), io.BufferedReader(raw, _OPENING) as stream:  # type: ignore[type-var]
        yield _kind(member.suffix, stream.peek()), stream, tell


def _kind(suffix: str, opening: bytes) -> str:
    if opening.startswith(rtf.SIGNATURE):
        return ".rtf"
    if opening.startswith(pdf.SIGNATURE):
        return ".pdf"
    if mail.is_mailbox(opening):
        return ".mbox"
    # Mail programs give their files no suffix, or a name with dots that only looks like one.
    is_unknown = not suffix or suffix not in PROSE_SUFFIXES
    return ".eml" if is_unknown and mail.is_mail(opening) else suffix


def _pieces(
    kind: str, stream: IO[bytes], column: str, authors: Collection[str] | None
) -> Iterator[str]:
    if kind in _DOCUMENTS:
        return _DOCUMENTS[kind](stream)
    if kind in _TABLES:
        return _TABLES[kind](stream, column)
    if kind in _MAIL:
        return _texts(_MAIL[kind](stream), authors)
    is_chat, blocks = _text_blocks(stream)
    return _texts(chat.read_chat(lines_of(blocks)), authors) if is_chat else unwrapped(blocks)


def _text_blocks(stream: IO[bytes]) -> tuple[bool, Iterator[str]]:
    """Whether the text is a chat, and all its blocks."""
    blocks = decoded_blocks(stream)
    first = next(blocks)
    return chat.is_chat(first), chain([first], blocks)


def _texts(messages: Iterator[Message], authors: Collection[str] | None) -> Iterator[str]:
    return (one.text() for one in messages if authors is None or one.author in authors)
