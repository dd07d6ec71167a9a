"""Fifth pass: drops the n-grams that tell least, until the model fits its size."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from foreword_builder.errors import BuildError
from foreword_builder.ngrams.counting import Counts
from foreword_builder.ngrams.levels import Level, join, select, take_out
from foreword_builder.ngrams.packing import packed_size
from foreword_builder.ngrams.smoothing import Smoothing

_GRADES = 4096
_GRADES_PER_DOUBLING = 64
# Joining and packing hold this many bytes for each that goes into the file.
_MEMORY_PER_BYTE = 12


def prune(
    counts: Counts, smoothing: Smoothing, budget: int, memory: int, advance: Callable[[int], None]
) -> list[Level]:
    """The most that packs into `budget` bytes. The shares are read twice, and never all held."""

    def graded() -> Iterator[tuple[list[Level], list[NDArray[np.int16]]]]:
        for spool in counts.shares:
            levels, worths = smoothing.smooth(take_out(spool))
            logs = (np.log2(np.maximum(worth, 1e-12)) for worth in worths)
            yield (
                levels,
                [
                    (log * _GRADES_PER_DOUBLING + _GRADES / 2).clip(0, _GRADES - 1).astype(np.int16)
                    for log in logs
                ],
            )
            advance(1)

    ngrams, contexts = np.zeros((2, _GRADES + 1), np.int64)
    for levels, grades in graded():
        for grade in grades:
            ngrams += np.bincount(grade, minlength=_GRADES + 1)
        # A context lasts as long as the best n-gram under it.
        best = [np.zeros(len(level.parents), np.int16) for level in levels]
        for at in range(len(levels) - 1, 0, -1):
            np.maximum.at(best[at], levels[at].contexts, grades[at])
            np.maximum.at(best[at - 1], levels[at].parents, best[at])
            contexts += np.bincount(best[at], minlength=_GRADES + 1)

    sizes = packed_size(
        contexts[::-1].cumsum()[::-1], ngrams[::-1].cumsum()[::-1], len(smoothing.unigrams)
    )
    least = int((sizes <= max(0, budget)).argmax())
    if sizes[least] * _MEMORY_PER_BYTE > memory:
        raise BuildError(
            f"A model of {sizes[least] / 1e6:,.0f} MB needs more memory: "
            "raise --memory or lower --max-size-mb"
        )
    kept = join(
        [
            list(map(_for_packing, select(levels, [grade >= least for grade in grades])))
            for levels, grades in graded()
        ]
    )
    for spool in counts.shares:
        spool.remove()
    return kept


def _for_packing(level: Level) -> Level:
    """Without the columns that only smoothing needs, which are half of its size."""
    no_rows, no_floats = np.zeros(0, np.int32), np.zeros(0, np.float32)
    return replace(level, shorter=no_rows, counts=no_rows, occurrences=no_floats)
