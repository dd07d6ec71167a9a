"""Deals the text's n-grams out to files that are each small enough to count in memory.

They go by the word just before the predicted one. All n-grams of a context, and all their shorter
forms, then fall into one share. A very common word's share is sliced again by the word before it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, Integers
from foreword.prediction.model.word_list import LINE_ID
from foreword_builder.scratch import Scratch, Spool

# What counting takes for a row, with room for everything else.
_MEMORY_PER_ROW = 600
# Larger slices are slower, since they leave the processor's cache.
_BEST_ROWS, _MOST_ROWS = 300_000, 1_500_000
# Each block of text is written to every slice, so a long text gets larger ones.
_BEST_SLICES = 250


@dataclass
class WeightedText:
    """The sources as vocabulary ids, with a weight for each source and token."""

    sources: list[Spool]  # of vocabulary ids; each line comes after a LINE
    counts: NDArray[np.int64]  # for each source and token
    weights: Floats  # likewise; at most 1

    @property
    def size(self) -> int:
        return int(self.counts.shape[1])

    def weighted_counts(self) -> NDArray[np.float64]:
        weighted: NDArray[np.float64] = (self.counts * self.weights).sum(axis=0)
        return weighted

    def only(self, chosen: list[int]) -> WeightedText:
        weights = self.weights[chosen]
        return WeightedText(
            [self.sources[n] for n in chosen], self.counts[chosen], weights / weights.max()
        )


@dataclass
class Share:
    """The contexts that end in a word from `first` to before `last`.

    A row is the source's number, the context from its earliest word on, and the next word.
    """

    first: int
    last: int
    slices: list[Spool]


def partition(
    text: WeightedText, order: int, scratch: Scratch, advance: Callable[[int], None]
) -> list[Share]:
    counts = text.counts.sum(axis=0)
    most = min(_MOST_ROWS, scratch.memory // (_MEMORY_PER_ROW * scratch.workers))
    most = min(most, max(_BEST_ROWS, int(counts.sum()) // _BEST_SLICES))
    is_heavy = counts > most
    ends = (np.where(is_heavy, 0, counts).cumsum() // most).tolist()
    cuts = [
        w for w in range(1, text.size) if ends[w] != ends[w - 1] or is_heavy[w] or is_heavy[w - 1]
    ]
    shares = [Share(first, last, []) for first, last in pairwise([0, *cuts, text.size])]

    # For each word, its first slice and its row in `within`: where each word before it leads.
    first_slice, heavy_row = np.zeros(text.size, np.uint16), np.zeros(text.size, np.intp)
    within = [np.zeros(text.size, np.uint16)]
    slices: list[Spool] = []
    for share in shares:
        first_slice[share.first : share.last] = len(slices)
        count = 1
        if is_heavy[share.first]:
            # Common words come before it about as often as they come at all.
            count = 2 * int(counts[share.first]) // most + 1
            heavy_row[share.first] = len(within)
            within.append(
                ((counts.cumsum() - counts) * count // (counts.sum() + 1)).astype(np.uint16)
            )
        share.slices = [scratch.spool() for _ in range(count)]
        slices += share.slices
    routes = np.array(within).ravel()
    heavy_row *= text.size

    def sort_block(job: tuple[int, Integers]) -> tuple[Integers, NDArray[np.intp]]:
        source, block = job
        edge = np.full(order, LINE_ID, block.dtype)
        padded = np.concatenate([edge[1:], block, edge[:1]])
        last, following = padded[order - 1 : -1], padded[order:]
        # No context reaches past a line's start, so those rows may go anywhere: by their next word.
        earlier = np.where(last == LINE_ID, following, padded[order - 2 : -2])
        targets = first_slice.take(last) + routes.take(heavy_row.take(last) + earlier)
        row = np.dtype((np.void, (order + 1) * block.itemsize))
        windows = np.ndarray(len(block), row, padded, strides=block.itemsize)
        rows = windows[targets.argsort(kind="stable")].view(block.dtype).reshape(-1, order + 1)
        rows[:, 0] = source
        return rows, np.bincount(targets, minlength=len(slices)).cumsum()

    for rows, stops in scratch.map(sort_block, _numbered_blocks(text)):
        for spool, part in zip(slices, np.split(rows, stops[:-1]), strict=True):
            if len(part):
                spool.append(part)
        advance(len(rows))
    return shares


def _numbered_blocks(text: WeightedText) -> Iterator[tuple[int, Integers]]:
    """Blocks are joined, so that each slice's file is opened less often."""
    for source, spool in enumerate(text.sources):
        waiting: list[Integers] = []
        for block in spool:
            waiting.append(block)
            if sum(map(len, waiting)) >= _MOST_ROWS:
                yield source, np.concatenate(waiting)
                waiting = []
        if waiting:
            yield source, np.concatenate(waiting)
