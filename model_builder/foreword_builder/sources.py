"""Reads a source file, plain or compressed, as blocks of whole lines."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from foreword.documents.encoding import ENCODING_SAMPLE, guess_encoding
from foreword_builder.errors import BuildError

LONGEST_LINE = 50_000_000
_BLOCK = 2_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def read_blocks(path: Path, advance: Callable[[int], None]) -> Iterator[str]:
    """`advance` is told of the bytes of the file as they are read."""
    try:
        with path.open("rb") as raw:
            opener = _OPENERS.get(path.suffix.lower())
            stream = opener(raw) if opener else raw
            encoding = guess_encoding(stream.read(ENCODING_SAMPLE))
            if encoding is None:
                raise BuildError(f"{path} is not text")
            stream.seek(0)
            reported = 0
            with io.TextIOWrapper(stream, encoding) as text:
                while block := text.read(_BLOCK):
                    rest = text.readline(LONGEST_LINE)
                    if len(rest) == LONGEST_LINE:
                        raise BuildError(f"{path} has a line of over {LONGEST_LINE:,} characters")
                    yield block + rest
                    advance(raw.tell() - reported)
                    reported = raw.tell()
    except UnicodeDecodeError as error:
        raise BuildError(f"{path} starts as {encoding} but has bytes that are not") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise BuildError(f"Cannot read {path}: {getattr(error, 'strerror', 0) or error}") from error
