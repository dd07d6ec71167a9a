"""First pass: the sources as one array of numbered tokens, each as it was written."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.tokens import LINE, Tokenizer, is_word
from foreword.prediction.word_list import LINE_ID
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Source
from foreword_builder.sources import read_blocks

# No chunk of real text can be this, since it does not decode from any file.
_LINE_CHUNK = "\ud800"
_MOST_CACHED_CHUNKS = 3_000_000


@dataclass
class Corpus:
    spellings: list[str]
    # For each source, blocks of indexes into `spellings`. Each line comes after a LINE.
    blocks: list[list[NDArray[np.uint32]]]
    word_counts: list[int]


class _Spellings(dict[str, int]):
    def __missing__(self, token: str) -> int:
        self[token] = number = len(self)
        return number


class _Chunks(dict[str, bytes]):
    """Each distinct chunk is tokenized once, and kept as the bytes of its tokens' numbers."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.spellings = _Spellings({LINE: LINE_ID})
        self._tokenizer = tokenizer

    def __missing__(self, chunk: str) -> bytes:
        tokens = (LINE,) if chunk == _LINE_CHUNK else self._tokenizer.chunk(chunk)
        self[chunk] = packed = array("I", map(self.spellings.__getitem__, tokens)).tobytes()
        return packed

    def number(self, text: str) -> NDArray[np.uint32]:
        if len(self) > _MOST_CACHED_CHUNKS:
            self.clear()
        chunks = f" {_LINE_CHUNK} ".join(["", *text.splitlines()]).split()
        tokens = np.frombuffer(b"".join(map(self.__getitem__, chunks)), np.uint32)
        is_line = tokens == LINE_ID
        starts_empty_line = is_line & np.append(is_line[1:], True)
        return tokens.compress(~starts_empty_line)


def read_corpus(
    sources: Sequence[Source], tokenizer: Tokenizer, advance: Callable[[int], None]
) -> Corpus:
    chunks = _Chunks(tokenizer)
    blocks = [list(map(chunks.number, read_blocks(source.path, advance))) for source in sources]
    spellings = list(chunks.spellings)
    words = np.fromiter(map(is_word, spellings), np.bool_)
    word_counts = [sum(int(words[block].sum()) for block in source) for source in blocks]
    for source, count in zip(sources, word_counts, strict=True):
        if not count:
            raise BuildError(f"{source.path} holds no words")
    return Corpus(spellings, blocks, word_counts)
