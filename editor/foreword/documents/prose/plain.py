"""Plain text as blocks of whole lines, whatever its encoding, line ends and wrapping."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import IO

from foreword.documents.encoding import guess_encoding
from foreword.documents.errors import DocumentError

LONGEST_LINE = 20_000_000
BLOCK = 4_000_000
_WRAP_WIDTHS = range(30, 133)
_LINES_SAMPLED = 2000


def decoded_blocks(stream: IO[bytes]) -> Iterator[str]:
    data = stream.read(BLOCK)
    codec = guess_encoding(data)
    if codec is None:
        raise DocumentError("it is not text")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    rest = ""
    while data:
        lines, end, rest = (rest + decoder.decode(data)).rpartition("\n")
        if len(rest) > LONGEST_LINE:
            raise DocumentError(f"it has a line of over {LONGEST_LINE:,} characters")
        if end:
            yield lines + end
        data = stream.read(BLOCK)
    yield rest + decoder.decode(b"", final=True)


def without_padding(text: str) -> str:
    """Exports leave NULs behind, and DOS a Ctrl-Z. Neither ends or parts anything."""
    return text.replace("\0", "").replace("\x1a", "")


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, blocks))


def unwrapped(blocks: Iterable[str]) -> Iterator[str]:
    """Joins the lines of hard-wrapped paragraphs. The first block shows whether they are."""
    blocks = iter(blocks)
    first = next(blocks, "")
    width = _wrap_width(first.split("\n", _LINES_SAMPLED)[:_LINES_SAMPLED])
    if not width:
        yield from chain([first], blocks)
        return
    previous = ""
    for block in chain([first], blocks):
        parts = []
        for line in block.removesuffix("\n").split("\n"):
            parts += [" " if _was_full(previous, line, width) else "\n", line]
            previous = line
        yield "".join(parts)


def _was_full(line: str, following: str, width: int) -> bool:
    words = following.split(None, 1)
    return bool(words) and len(line.rstrip()) + 1 + len(words[0]) > width and bool(line.strip())


def _wrap_width(lines: list[str]) -> int:
    """0 unless many lines end only because the next word would not have fitted."""
    width = max((len(line.rstrip()) for line in lines if " " in line.strip()), default=0)
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    full = [line for line, following in pairs if _was_full(line, following, width)]
    mid_sentence = sum(line.rstrip()[-1] not in '.!?"”)' for line in full)
    is_wrapped = len(full) >= max(2, 0.3 * len(pairs)) and mid_sentence > len(full) / 2
    # Lines of a list can all be equally long; wrapped ones are ragged and differ.
    return width if is_wrapped and width in _WRAP_WIDTHS and len(set(full)) > len(full) / 2 else 0
