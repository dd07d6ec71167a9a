"""An EPUB book's chapters, in reading order."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import IO
from urllib.parse import unquote

from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats.elements import xml_attributes
from foreword.documents.prose.formats.markup import read_html
from foreword.documents.prose.formats.whole import as_package, whole_bytes

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(stream: IO[bytes]) -> Iterator[str]:
    book = as_package(whole_bytes(stream))
    chapters = _chapters(book)
    # Books without DRM list their embedded fonts here too.
    if _ENCRYPTION in book.namelist():
        encrypted = xml_attributes(book.open(_ENCRYPTION), "CipherReference")
        if {unquote(reference["URI"]) for reference in encrypted}.intersection(chapters):
            raise DocumentError("it is locked with DRM")
    # All first, so that a damaged book is left out whole.
    yield from [text for name in chapters for text in read_html(book.open(name))]


def _chapters(book: zipfile.ZipFile) -> list[str]:
    package = xml_attributes(book.open("META-INF/container.xml"), "rootfile")[0]["full-path"]
    pages = {
        item["id"]: posixpath.join(posixpath.dirname(package), unquote(item["href"]))
        for item in xml_attributes(book.open(package), "item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (item["idref"] for item in xml_attributes(book.open(package), "itemref"))
    return list(dict.fromkeys(posixpath.normpath(pages[key]) for key in spine if key in pages))
