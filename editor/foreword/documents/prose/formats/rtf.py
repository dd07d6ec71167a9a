"""Rich Text Format, through striprtf."""

import re
from collections.abc import Iterator
from typing import IO

import regex

from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats.whole import as_text, whole_bytes

SIGNATURE = b"{\\rtf"
# Pictures are most of a file, and striprtf would step through them a character at a time.
_PICTURE_DATA = re.compile(rb"\\bin(?P<length>\d+) ?|(?<=\s)(?:[0-9a-fA-F]{64,}+\s*+)++")
_CONTROL = re.compile(r"\\(?:[a-z]+\d*|\\)")
_REWRITTEN = {
    # Else striprtf adds each link's address, in time that grows with the square of the length.
    r"\field": r"\field0",
    r"\cell": r"\par",
    r"\nestcell": r"\par",
    # Marks the rest of the group as one to skip: struck out, hidden, or a list's bullet.
    **dict.fromkeys((r"\deleted", r"\v", r"\listtext"), r"\*\skip"),
}
# Footnotes and text boxes, which striprtf would skip.
_ASIDE = regex.compile(
    r"\{(?:\\\*)?\\(?:footnote|shptxt)(?![a-z])(?<text>(?:[^{}\\]++|\\.|\{(?&text)\}?+)*+)\}?",
    regex.DOTALL,
)


def read_rtf(stream: IO[bytes]) -> Iterator[str]:
    from striprtf.striprtf import rtf_to_text

    source = as_text(_without_pictures(whole_bytes(stream))).strip()
    if not source.startswith(SIGNATURE.decode()):
        raise DocumentError("it is not Rich Text Format")
    source = _CONTROL.sub(lambda control: _REWRITTEN.get(control[0], control[0]), source)
    asides = "".join(rf"\par{{{aside['text']}}}" for aside in _ASIDE.finditer(source))
    source = _ASIDE.sub("{}", source).removesuffix("}") + asides + "}"
    text = rtf_to_text(source, errors="replace")
    # RTF writes an emoji as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    yield "".join(" ".join(line.split()) + "\n" for line in text.split("\n"))


def _without_pictures(data: bytes) -> bytes:
    kept, at = [], 0
    while picture := _PICTURE_DATA.search(data, at):
        kept.append(data[at : picture.start()])
        at = min(len(data), picture.end() + int(picture["length"] or 0))
    return b"".join([*kept, data[at:]])
