"""Turns blocks of text into arrays of numbered tokens, each as it was written."""

from array import array
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from foreword.prediction.model.word_list import FIRST_MARKS, LINE_ID, UNKNOWN_ID

Tokens = NDArray[np.uint32]
Chunker = Callable[[str], tuple[str, ...]]
# Reading takes NULs out, so no chunk of real text can be this.
_LINE_CHUNK = "\0"
# What a cached chunk and a spelling each cost in all, in bytes of the memory allowed.
_MEMORY_PER_CHUNK = 1500
_MEMORY_PER_SPELLING = 1000


def split_chunks(lines: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct chunks, and which of them each is. Arrow does this without Python's lock."""
    text = pa.array([f" {_LINE_CHUNK} ".join(["", *lines])], pa.large_string())
    chunks = pc.ascii_split_whitespace(text).flatten().dictionary_encode()
    return chunks.dictionary.to_pylist(), chunks.indices.to_numpy()


class _Spellings(dict[str, int]):
    """A dictionary that numbers each new spelling, up to a limit."""

    most = 0

    def __missing__(self, token: str) -> int:
        # A word that first comes after millions of others is as good as unknown.
        return self.setdefault(token, len(self)) if len(self) < self.most else UNKNOWN_ID


class Numbering(dict[str, bytes]):
    """A cache from each distinct chunk to the bytes of its tokens' numbers."""

    def __init__(self, tokens_of: Chunker, memory: int) -> None:
        self.spellings = _Spellings({mark: number for number, mark in enumerate(FIRST_MARKS)})
        self.spellings.most = memory // _MEMORY_PER_SPELLING
        self._tokens_of, self._most_chunks = tokens_of, memory // _MEMORY_PER_CHUNK

    def __missing__(self, chunk: str) -> bytes:
        numbers = array("I", [LINE_ID] * (chunk == _LINE_CHUNK))
        # Arrow has not split at the rarer kinds of white space.
        for part in () if numbers else chunk.split():
            numbers.extend(map(self.spellings.__getitem__, self._tokens_of(part)))
        self[chunk] = packed = numbers.tobytes()
        return packed

    def number(self, distinct: list[str]) -> list[bytes]:
        if len(self) > self._most_chunks:
            self.clear()
        return list(map(self.__getitem__, distinct))


def in_order(numbered: list[bytes], chunks: NDArray[np.int32]) -> Tokens:
    """Each line comes after a LINE, and empty lines are gone."""
    packed = pa.array(numbered, pa.binary()).take(chunks)
    _, offsets, data = packed.buffers()
    tokens = np.frombuffer(data, np.uint32, np.frombuffer(offsets, np.int32)[len(packed)] // 4)
    is_line = tokens == LINE_ID
    return tokens.compress(~(is_line & np.append(is_line[1:], True)[: len(tokens)]))
