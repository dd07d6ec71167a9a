"""Carries bytes that are not valid in a file's encoding through the editor, and back.

Python's own way uses lone surrogates, which Qt drops. So each byte becomes one of the last 256
private-use characters.
"""

import codecs
import re

_FIRST = 0x10FF00
MARK = re.compile("([\U0010ff00-\U0010ffff])")
_HANDLER = "foreword-odd-bytes"


def decode(data: bytes, codec: str) -> str:
    return data.decode(codec, _HANDLER)


def encode(text: str, codec: str) -> bytes:
    parts = MARK.split(text)
    return b"".join(
        bytes([ord(part) - _FIRST]) if number % 2 else part.encode(codec)
        for number, part in enumerate(parts)
    )


def _marks(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "".join(chr(_FIRST + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(_HANDLER, _marks)
