"""Mail and mailboxes: who wrote each message, and its body as text."""

import codecs
import email
import email.message
import email.utils
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from typing import IO

from foreword.documents.encoding import guess_encoding
from foreword.documents.prose.formats import whole
from foreword.documents.prose.formats.elements import html_paragraphs
from foreword.documents.prose.formats.markup import HTML
from foreword.documents.prose.messages.message import Message
from foreword.documents.prose.messages.replies import own_lines
from foreword.documents.prose.plain import unwrapped

# Not every program escapes "From " in a body, so a header must follow too.
_ENVELOPE = re.compile(
    rb"(?:\xef\xbb\xbf)?From (?:\S++ +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b|[^\s@]++@|-\s|\s*$)"
)
_HEADER = re.compile(rb"[A-Za-z][\w-]*+:\s")
_ESCAPED_FROM = re.compile(rb">+From ")
_ADDRESS = re.compile(r"<([^<>\s@]++@[^<>\s]++)>")
# A quotation becomes one quoted line, as it would be in plain text.
_HTML = replace(HTML, replaced={**HTML.replaced, "blockquote": ">"})


def is_mailbox(opening: bytes) -> bool:
    lines = opening.lstrip().splitlines()
    return len(lines) > 1 and _starts_message(lines[0], lines[1])


def is_mail(opening: bytes) -> bool:
    if not _HEADER.match(opening):
        return False
    headers = _parse(opening)
    return len(headers) > 1 and "@" in _author(headers)


def read_mail(stream: IO[bytes]) -> Iterator[Message]:
    yield _message(_parse(whole.whole_bytes(stream)))


def read_mailbox(stream: IO[bytes]) -> Iterator[Message]:
    for data in _split_mailbox(stream):
        # Parts nested without end are all that the parser fails on.
        with suppress(RecursionError):
            yield _message(_parse(data))


def _split_mailbox(stream: IO[bytes]) -> Iterator[bytes]:
    # Not the mailbox module, which needs a plain file on disk.
    message = bytearray()
    for line, following in pairwise(chain(_lines(stream), [b""])):
        if _starts_message(line, following):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) < whole.LARGEST_DOCUMENT:  # Past the limit come only attachments.
            message += line[1:] if _ESCAPED_FROM.match(line) else line
    if message.strip():
        yield bytes(message)


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    # Only a text stream knows all three kinds of line end. Latin-1 leaves each byte as it is.
    text = io.TextIOWrapper(stream, "latin-1")
    for line in iter(partial(text.readline, whole.LARGEST_DOCUMENT), ""):
        yield line.encode("latin-1")
    text.detach()  # Or it would close the stream, whose place the caller still asks for.


def _starts_message(line: bytes, following: bytes) -> bool:
    return bool(_ENVELOPE.match(line) and _HEADER.match(following))


def _parse(data: bytes) -> email.message.Message:
    # The old policy is the quicker one, and does not stumble over malformed headers.
    return email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())


def _message(mail: email.message.Message) -> Message:
    return Message(_author(mail), partial(_own_text, mail))


def _author(mail: email.message.Message) -> str:
    sender = str(mail.get("From", ""))
    # parseaddr gives up on a name with a bare comma.
    addresses = _ADDRESS.findall(sender) or [email.utils.parseaddr(sender)[1]]
    return str(addresses[-1]).lower()


def _own_text(mail: email.message.Message) -> str:
    try:
        body = "\n".join(map(_part_text, _body_parts(mail)))
    except ValueError, LookupError, TypeError, SyntaxError, RecursionError:
        return ""
    return "".join(unwrapped(["\n".join(own_lines(body.splitlines()))])) + "\n"


def _body_parts(part: email.message.Message) -> list[email.message.Message]:
    """Without attachments, which include forwarded messages."""
    if part.get_content_disposition() == "attachment":
        return []
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        children = (one for one in part.get_payload() if isinstance(one, email.message.Message))
        bodies = list(filter(None, map(_body_parts, children)))
        # Alternatives come plainest first.
        return list(chain(*(bodies[:1] if part.get_content_subtype() == "alternative" else bodies)))
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return [part] if is_text and not part.get_filename() and _payload(part).strip() else []


def _payload(part: email.message.Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _part_text(part: email.message.Message) -> str:
    text = _decoded(_payload(part), part.get_content_charset("ascii")).replace("\r\n", "\n")
    if part.get_content_subtype() == "html":
        return html_paragraphs(text, _HTML)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return text


def _decoded(data: bytes, charset: str) -> str:
    """By the stated charset, unless the bytes show it to be wrong."""
    with suppress(LookupError, ValueError):
        if codecs.lookup(charset).name == "iso8859-1" and not data.isascii():
            # Programs put this label on Windows-1252, and on whatever they have not looked at.
            charset = "utf-8" if guess_encoding(data) == "utf-8" else "cp1252"
        return data.decode(charset).encode().decode()
    codec = guess_encoding(data)
    return data.decode(codec, "replace") if codec else ""


def _unflowed(text: str, joint: str) -> str:
    """RFC 3676: a line that ends in a space goes on in the next."""
    parts = []
    for line, following in pairwise([*text.split("\n"), ""]):
        is_quoted = line.startswith(">") or following.startswith(">")
        goes_on = line.endswith(" ") and line != "-- " and following and not is_quoted
        parts.append(
            line[:-1].removeprefix(" ") + joint if goes_on else f"{line.removeprefix(' ')}\n"
        )
    return "".join(parts)
