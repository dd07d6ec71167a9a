"""Markdown, HTML, docx and mail without their markup. The libraries are imported when needed."""

import email
import email.policy
import io
import re
import zipfile
from collections.abc import Iterator
from email.message import EmailMessage
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.plain import decoded_blocks, unwrapped

# These formats are parsed whole.
LARGEST_DOCUMENT = 50_000_000
_NOT_PROSE = "head, script, style, pre, template, nav, svg"
_BLOCKS = "p div li dt dd h1 h2 h3 h4 h5 h6 br hr td th tr "
_BLOCKS += "blockquote section article header footer figcaption"
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def read_html(stream: IO[bytes]) -> Iterator[str]:
    yield _html_text(_whole_text(stream))


def read_markdown(stream: IO[bytes]) -> Iterator[str]:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", _whole_text(stream))
    yield _html_text(MarkdownIt().enable(["table", "strikethrough"]).render(source))


def read_docx(stream: IO[bytes]) -> Iterator[str]:
    import docx
    from docx.text.paragraph import Paragraph

    data = io.BytesIO(_whole(stream))
    if sum(info.file_size for info in zipfile.ZipFile(data).infolist()) > 4 * LARGEST_DOCUMENT:
        raise DocumentError(f"it unpacks to over {4 * LARGEST_DOCUMENT // 10**6} MB")
    document = docx.Document(data)
    yield "\n".join(Paragraph(p, document).text for p in document.element.body.xpath(".//w:p"))


def read_eml(stream: IO[bytes]) -> Iterator[str]:
    yield _mail_text(_whole(stream))


def read_mbox(stream: IO[bytes]) -> Iterator[str]:
    # Not the mailbox module, which needs a plain file on disk.
    message: list[bytes] = []
    size = 0
    for line in iter(lambda: stream.readline(LARGEST_DOCUMENT), b""):
        if line.startswith(b"From ") and message and not message[-1].strip():
            yield _mail_text(b"".join(message))
            message, size = [], 0
        # Past the limit come only attachments.
        if (size := size + len(line)) <= LARGEST_DOCUMENT or not line.strip():
            message.append(line.removeprefix(b">") if line.startswith(b">From ") else line)
    yield _mail_text(b"".join(message))


def _mail_text(data: bytes) -> str:
    from email_reply_parser import EmailReplyParser

    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    if not isinstance(body, EmailMessage):
        return ""
    text = body.get_content().replace("\r\n", "\n")
    if body.get_content_subtype() == "html":
        text = _html_text(text, f"{_NOT_PROSE}, blockquote")
    own = EmailReplyParser.parse_reply(text).split("\n")
    return "".join(unwrapped(["\n".join(line for line in own if not line.startswith(">"))])) + "\n"


def _html_text(html: str, not_prose: str = _NOT_PROSE) -> str:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for element in page.select(not_prose):
        element.replace_with("\0")
    for element in page.select("code"):
        element.replace_with(" code_1 ")  # The tokenizer's class for what is not a word.
    for element in page.find_all(_BLOCKS.split()):
        element.insert(0, "\0")
        element.append("\0")
    return "\n".join(filter(None, (" ".join(part.split()) for part in page.get_text().split("\0"))))


def _whole(stream: IO[bytes]) -> bytes:
    data = stream.read(LARGEST_DOCUMENT + 1)
    if len(data) > LARGEST_DOCUMENT:
        raise DocumentError(f"it is over {LARGEST_DOCUMENT // 10**6} MB")
    return data


def _whole_text(stream: IO[bytes]) -> str:
    return "".join(decoded_blocks(io.BytesIO(_whole(stream)))).replace("\0", "")
