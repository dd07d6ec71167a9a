"""Turns lines into numbered tokens. As a program, it does so for pickled lines on its input."""

import gc
import pickle
import signal
import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from foreword.prediction import open_model
from foreword.prediction.safe_tokens import SafeTokens
from foreword.prediction.text.languages import Language
from foreword.prediction.text.tokens import LINE, Tokenizer
from foreword_builder.corpus.chunking import distinct_chunks, joined

# Reading takes NULs out, so no chunk of real text can be this.
_LINE_CHUNK = "\0"


class Rules(NamedTuple):
    """How to tokenize, in a form that can be sent to another process."""

    language: Language
    # The model that tells words from passwords, if those are to be left out.
    judge: str = ""

    def chunker(self) -> Callable[[str], tuple[str, ...]]:
        if not self.judge:
            return Tokenizer(self.language).chunk
        return SafeTokens(open_model(self.judge)).of


class Numbered(NamedTuple):
    """Tokens as 32-bit numbers, and the spellings of the numbers from `first_new` on."""

    tokens: bytes
    first_new: int
    spellings: list[str]


class _Spellings(dict[str, int]):
    """A dictionary that numbers each new spelling, and lists it."""

    def __init__(self) -> None:
        self.new: list[str] = []

    def __missing__(self, token: str) -> int:
        self.new.append(token)
        return self.setdefault(token, len(self))


class ChunkCache(dict[bytes, bytes]):
    """A cache from each distinct chunk to its tokens, numbered in the order that it met them."""

    def __init__(self, rules: Rules, most_chunks: int) -> None:
        self._tokens_of, self._most_chunks = rules.chunker(), most_chunks
        self._spellings = _Spellings()

    def __missing__(self, chunk: bytes) -> bytes:
        numbers = array("I")
        # It may still hold other kinds of white space than spaces.
        for part in chunk.decode(errors="surrogatepass").split():
            tokens = (LINE,) if part == _LINE_CHUNK else self._tokens_of(part)
            numbers.extend(map(self._spellings.__getitem__, tokens))
        self[chunk] = packed = numbers.tobytes()
        return packed

    def number(self, lines: list[str]) -> Numbered:
        """Each line comes after a LINE, and those without tokens are gone."""
        spellings = self._spellings
        if len(self) > self._most_chunks:
            self.clear()
            spellings.clear()
        first_new, spellings.new = len(spellings), []
        text = f" {_LINE_CHUNK} ".join(["", *lines]).encode(errors="surrogatepass")
        distinct, which = distinct_chunks(text)
        tokens = joined(list(map(self.__getitem__, distinct)), which)
        is_line = tokens == spellings[LINE]
        is_empty_line = is_line & np.append(is_line[1:], True)[: len(tokens)]
        return Numbered(tokens[~is_empty_line].tobytes(), first_new, spellings.new)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The builder hears it too, and ends this.
    gc.disable()  # There are no cycles.
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # The builder is gone.
        cache = ChunkCache(*pickle.load(sys.stdin.buffer))
        while True:
            pickle.dump(tuple(cache.number(pickle.load(sys.stdin.buffer))), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
