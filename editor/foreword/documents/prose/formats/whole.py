"""Loads the documents that are parsed whole, within the limits on their size."""

import io
import zipfile
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.plain import decoded_blocks, without_padding

LARGEST_DOCUMENT = 50_000_000
LARGEST_UNPACKED_DOCUMENT = 200_000_000


def whole_bytes(stream: IO[bytes]) -> bytes:
    data = stream.read(LARGEST_DOCUMENT + 1)
    if len(data) > LARGEST_DOCUMENT:
        raise DocumentError(f"it is over {LARGEST_DOCUMENT // 10**6} MB")
    return data


def as_text(data: bytes) -> str:
    return without_padding("".join(decoded_blocks(io.BytesIO(data))))


def as_package(data: bytes) -> zipfile.ZipFile:
    """The zip archive that a docx, odt or epub file is."""
    package = zipfile.ZipFile(io.BytesIO(data))
    check_unpacked_size(sum(info.file_size for info in package.infolist()))
    return package


def check_unpacked_size(size: int) -> None:
    if size > LARGEST_UNPACKED_DOCUMENT:
        raise DocumentError(f"it unpacks to over {LARGEST_UNPACKED_DOCUMENT // 10**6} MB")
