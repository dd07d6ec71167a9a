"""Tells a spelling at a sentence's start from the same inside one, where its capital is its own."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.text.tokens import CASE_NEUTRAL
from foreword_builder.corpus.numbering import Tokens
from foreword_builder.scratch import Scratch, Spool


class Places:
    """A numbering of places: twice a spelling's number, plus one where its case says nothing."""

    def __init__(self, spellings: Sequence[str], scratch: Scratch) -> None:
        self._neutral = np.array([spelling in CASE_NEUTRAL for spelling in spellings])
        self._scratch = scratch

    def counts(self, blocks: Iterable[Tokens]) -> NDArray[np.int64]:
        counts = np.zeros(2 * len(self._neutral), np.int64)
        for places in self._scratch.map(self._of, blocks):
            np.add.at(counts, places, 1)
        return counts

    def renumbered(
        self, tokens: Spool, ids: NDArray[Any], size: int
    ) -> tuple[Spool, NDArray[np.int64]]:
        """As the `ids` of their places, with how often each id comes. This uses `tokens` up."""
        spool, counts = self._scratch.spool(), np.zeros(size, np.int64)
        for block in self._scratch.map(lambda block: ids.take(self._of(block)), tokens):
            counts += np.bincount(block, minlength=size)
            spool.append(block)
        tokens.remove()
        return spool, counts

    def _of(self, block: Tokens) -> NDArray[np.intp]:
        numbers = block.astype(np.intp) * 2
        numbers[1:] += self._neutral[block[:-1]]
        return numbers
