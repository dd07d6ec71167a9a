"""Opens a text file so that saving it gives back the same bytes."""

import codecs
import stat
from dataclasses import dataclass
from pathlib import Path

from foreword.documents.encoding import guess_encoding
from foreword.documents.errors import DocumentError, DoesNotFitError

LARGEST_FILE = 64_000_000
LONGEST_LINE = 2_000_000
_BOM = "\ufeff"


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf-8"
    bom: bool = False

    @property
    def label(self) -> str:
        name = self.codec.upper().replace("CP125", "Windows-125").replace("ISO8859", "ISO-8859")
        return f"{name} with BOM" if self.bom else name

    def encode(self, text: str) -> bytes:
        try:
            return (_BOM * self.bom + text).encode(self.codec)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise DoesNotFitError(f"{self.label} cannot hold “{character}”.") from error


@dataclass(frozen=True)
class TextFile:
    text: str  # with its line ends as they are
    encoding: Encoding
    longest_line: int


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DocumentError(f"{path} is not a file.")
        if status.st_size > LARGEST_FILE:
            raise DocumentError(
                f"{path.name} is {status.st_size / 1e6:,.0f} MB. Foreword opens files of up to "
                f"{LARGEST_FILE // 10**6} MB, since it holds the whole text in memory."
            )
        return path.read_bytes()
    except OSError as error:
        raise DocumentError(f"Cannot open {path}: {error.strerror}.") from error


def decode(data: bytes, name: str, codec: str | None = None) -> TextFile:
    # A file that declares itself UTF-8 and is not must be refused, not read as something else.
    codec = codec or ("utf-8" if data.startswith(codecs.BOM_UTF8) else guess_encoding(data))
    if codec is None:
        raise DocumentError(f"{name} is not a text file.")
    codec = _with_byte_order(codec, data)
    try:
        text = data.decode(codec)
        exact = text.encode(codec) == data
    except UnicodeError:
        exact = False
    if not exact:
        label = Encoding(codec).label
        raise DocumentError(f"{name} is not valid {label}, so saving it would change it.")
    longest_line = max(map(len, text.splitlines()), default=0)
    if longest_line > LONGEST_LINE:
        raise DocumentError(
            f"{name} has a line of {longest_line:,} characters. Foreword opens lines of up to "
            f"{LONGEST_LINE:,}, since it lays a line out again on each key."
        )
    return TextFile(text.removeprefix(_BOM), Encoding(codec, text.startswith(_BOM)), longest_line)


def _with_byte_order(codec: str, data: bytes) -> str:
    """Python's codecs that eat the byte order mark would write it back in their own way."""
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-le" if data.startswith(codecs.BOM_LE) else f"{codec}-be"
    return codec.removesuffix("-sig")
