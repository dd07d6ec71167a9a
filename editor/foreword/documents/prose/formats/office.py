"""Word's and OpenDocument's text files, as they read once tracked changes are accepted."""

from collections.abc import Iterator
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats.elements import Schema, xml_attributes, xml_paragraphs
from foreword.documents.prose.formats.whole import as_package, whole_bytes
from foreword.documents.prose.members import LOCKED

# Word wraps a locked docx in the container of its old binary format.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_DOCX = Schema(
    blocks={"p", "br", "cr"},
    replaced={
        # A Fallback repeats a text box for old programs.
        **dict.fromkeys(("del", "moveFrom", "Fallback", "pPr", "rPrChange", "oMath", "rt"), ""),
        **dict.fromkeys(("tab", "ptab"), " "),
        "noBreakHyphen": "-",
    },
    text_in={"t"},
    asides={"txbxContent"},
    hiding={"vanish": 2, "showingPlcHdr": 2},
)
_ODT = Schema(
    blocks={"p", "h", "line-break"},
    replaced={
        **dict.fromkeys(("tracked-changes", "annotation", "note-citation", "ruby-text"), ""),
        **dict.fromkeys(("table-of-content", "title", "desc", "binary-data", "number"), ""),
        **dict.fromkeys(("s", "tab"), " "),
    },
    text_in={"p", "h"},
    asides={"note", "frame", "custom-shape"},
)


def read_docx(stream: IO[bytes]) -> Iterator[str]:
    data = whole_bytes(stream)
    if data.startswith(_COMPOUND_FILE):
        raise DocumentError(f"{LOCKED}, or is in Word's old .doc format")
    package = as_package(data)
    [body] = (
        relationship["Target"].lstrip("/")
        for relationship in xml_attributes(package.open("_rels/.rels"), "Relationship")
        if relationship["Type"].endswith("/officeDocument")
    )
    notes = (
        name for name in package.namelist() if name.endswith(("/footnotes.xml", "/endnotes.xml"))
    )
    for name in (body, *(name for name in notes if "/glossary/" not in name)):
        yield xml_paragraphs(package.open(name), _DOCX)


def read_odt(stream: IO[bytes]) -> Iterator[str]:
    package = as_package(whole_bytes(stream))
    manifest = "META-INF/manifest.xml"
    if manifest in package.namelist() and xml_attributes(package.open(manifest), "encryption-data"):
        raise DocumentError(LOCKED)
    yield xml_paragraphs(package.open("content.xml"), _ODT)
