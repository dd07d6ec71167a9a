"""Opens a text file so that saving it gives back the same bytes."""

import codecs
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from foreword.documents import odd_bytes
from foreword.documents.encoding import guess_encoding
from foreword.documents.errors import DocumentError, DoesNotFitError, NotTextError

LARGEST_FILE = 64_000_000
LONGEST_LINE = 2_000_000
_BOM = "\ufeff"
_WHY_NO_LARGER = (
    f"Foreword opens files of up to {LARGEST_FILE // 10**6} MB, since it holds the whole text in "
    "memory."
)
_WHY_NO_LONGER = (
    f"Foreword opens lines of up to {LONGEST_LINE:,}, since it lays a line out again on each key."
)


@dataclass(frozen=True)
class Encoding:
    """How a document's text becomes its file's bytes."""

    codec: str = "utf-8"
    bom: bool = False
    has_odd_bytes: bool = False

    @property
    def label(self) -> str:
        name = re.sub("^CP(?=125|874)", "Windows-", self.codec.upper().replace("_", "-"))
        name = re.sub("^MAC-(.*)", lambda mac: f"Mac {mac[1].title()}", name)
        name = re.sub(r"^ISO(?=\d)", "ISO-", name)
        return f"{name} with BOM" if self.bom else name

    @property
    def is_unicode(self) -> bool:
        return self.codec.startswith("utf-")

    def encode(self, text: str) -> bytes:
        text = _BOM * self.bom + text
        try:
            if self.has_odd_bytes:
                return odd_bytes.encode(text, self.codec)
            return text.encode(self.codec)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise DoesNotFitError(f"{self.label} cannot hold “{character}”.") from error


@dataclass(frozen=True)
class TextFile:
    """A file's text, with its line ends as they are."""

    text: str
    encoding: Encoding
    is_guess: bool  # Bytes that are valid Unicode are so by no accident.


def line_over(limit: int, text: str) -> int:
    """The length of the longest line if that is over `limit`, and else 0."""
    # Most texts show in a few steps that no stretch of that length lacks a line feed.
    at = 0
    while len(text) - at > limit:
        if not (at := text.rfind("\n", at, at + limit + 1) + 1):
            longest = max(map(len, text.splitlines()))
            return longest if longest > limit else 0
    return 0


def check_size(size: int, subject: str) -> None:
    """`subject` starts the message, as in "a.txt is"."""
    if size > LARGEST_FILE:
        raise DocumentError(f"{subject} {size / 1e6:,.1f} MB. {_WHY_NO_LARGER}")


def check_line(text: str, subject: str) -> None:
    """`subject` starts the message, as in "a.txt has"."""
    if length := line_over(LONGEST_LINE, text):
        raise DocumentError(f"{subject} a line of {length:,} characters. {_WHY_NO_LONGER}")


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DocumentError(f"{path} is not a file.")
        check_size(status.st_size, f"{path.name} is")
        return path.read_bytes()
    except OSError as error:
        raise DocumentError(f"Cannot open {path}: {error.strerror}.") from error


def decode(data: bytes, name: str, codec: str | None = None) -> TextFile:
    """With a `codec`, bytes that are not valid in it are kept as marks. Else it is guessed."""
    found = codec or guess_encoding(data)
    if found is None:
        raise NotTextError(f"{name} is not a text file, as far as Foreword can tell.")
    found = _with_byte_order(found, data)
    try:
        text, has_odd_bytes = data.decode(found), False
    except UnicodeError:
        text, has_odd_bytes = odd_bytes.decode(data, found), True
    encoding = Encoding(found, text.startswith(_BOM), has_odd_bytes)
    text = text.removeprefix(_BOM)
    try:
        is_exact = encoding.encode(text) == data
    except DoesNotFitError:
        is_exact = False
    if not is_exact:
        raise NotTextError(f"{name} is not valid {encoding.label}, so saving it would change it.")
    return TextFile(text, encoding, is_guess=not (codec or encoding.is_unicode))


def _with_byte_order(codec: str, data: bytes) -> str:
    """Python's codecs that eat the byte order mark would write it back in their own way."""
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-le" if data.startswith(codecs.BOM_LE) else f"{codec}-be"
    return codec.removesuffix("-sig")
