"""The text of a PDF, through pypdf."""

import io
import logging
from collections.abc import Iterator
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats.pages import paragraphs_of
from foreword.documents.prose.formats.whole import check_unpacked_size, whole_bytes

SIGNATURE = b"%PDF-"
_ENCRYPTED = "it is encrypted"

# pypdf logs each flaw that it works around, and none is of use to the user.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_pdf(stream: IO[bytes]) -> Iterator[str]:
    pages = _page_texts(whole_bytes(stream))
    if not any(character.isalpha() for page in pages for character in page):
        raise DocumentError("it has no text, and may be a scan")
    yield paragraphs_of(pages)


def _page_texts(data: bytes) -> list[str]:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, LimitReachedError

    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted:
            raise DocumentError(_ENCRYPTED)
        # Unpacking is far quicker than extracting, so the limit is checked first.
        unpacked = 0
        for page in reader.pages:
            if (contents := page.get_contents()) is not None:
                check_unpacked_size(unpacked := unpacked + len(contents.get_data()))
        # A font's broken character map can give lone surrogates.
        return [page.extract_text().encode(errors="ignore").decode() for page in reader.pages]
    except DependencyError as error:
        raise DocumentError(
            f"{_ENCRYPTED}, or packed in a way that Foreword cannot undo"
        ) from error
    except LimitReachedError as error:
        raise DocumentError("a part of it unpacks to too much") from error
