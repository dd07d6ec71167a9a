"""Fifth pass: drops the n-grams that tell least, until the model fits its size."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.model_file import Columns
from foreword_builder.errors import BuildError
from foreword_builder.ngrams.counting import Counts
from foreword_builder.ngrams.levels import Level, join, select, take_out
from foreword_builder.ngrams.packing import added_size, pack_levels, packed_size
from foreword_builder.ngrams.smoothing import Smoothing

_GRADES = 4096
_GRADES_PER_DOUBLING = 64
_OVERCORRECTION = 1.2  # so that one more try is nearly always enough
# Joining and packing hold this many bytes for each that goes into the file.
_MEMORY_PER_BYTE = 15


def prune(
    counts: Counts, smoothing: Smoothing, budget: int, memory: int, advance: Callable[[int], None]
) -> tuple[list[Level], Columns]:
    """The most that packs into `budget` bytes, and its columns.

    The shares are read twice, and never all held.
    """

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

    order = len(counts.counts_of_counts)
    ngrams, contexts = np.zeros((2, order - 1, _GRADES + 1), np.int64)
    for levels, grades in graded():
        for at, (level, grade) in enumerate(zip(levels, grades, strict=True)):
            ngrams[at] += np.bincount(grade, minlength=_GRADES + 1)
            if at:
                # A context lasts as long as its best n-gram.
                best = np.full(len(level.parents), -1, np.int16)
                np.maximum.at(best, level.contexts, grade)
                contexts[at] += np.bincount(best[best >= 0], minlength=_GRADES + 1)

    sizes = packed_size(_at_least(contexts), _at_least(ngrams), smoothing)
    least = int((sizes <= max(0, budget)).argmax())
    if sizes[least] * _MEMORY_PER_BYTE > memory:
        raise BuildError(
            f"A model of {sizes[least] / 1e6:,.0f} MB needs more memory: "
            "raise --memory or lower --max-size-mb"
        )
    kept = join([_graded_from(least, levels, grades) for levels, grades in graded()])
    for spool in counts.shares:
        spool.remove()
    while True:
        columns = pack_levels(kept, smoothing)
        excess = added_size(columns, order, len(smoothing.unigrams)) - max(0, budget)
        if excess <= 0 or not sizes[least]:
            return kept, columns
        # More pruned n-grams lead to longer ones than the estimate allows for.
        least = int((sizes <= max(0, sizes[least] - excess * _OVERCORRECTION)).argmax())
        kept = [_pruned_further(level, least) for level in kept]


def _at_least(tallies: NDArray[np.int64]) -> NDArray[np.int64]:
    """How many have each grade or a higher one."""
    return tallies[:, ::-1].cumsum(axis=1)[:, ::-1]


def _graded_from(least: int, levels: list[Level], grades: list[NDArray[np.int16]]) -> list[Level]:
    """With grades for counts, and without the columns that only smoothing needs."""
    levels = [replace(level, counts=grade) for level, grade in zip(levels, grades, strict=True)]
    no_rows, no_floats = np.zeros(0, np.int32), np.zeros(0, np.float32)
    return [
        replace(level, shorter=no_rows, occurrences=no_floats)
        for level in select(levels, [grade >= least for grade in grades])
    ]


def _pruned_further(level: Level, least: int) -> Level:
    rows = np.flatnonzero(level.counts >= least)
    names = ("contexts", "words", "counts", "shares")
    return replace(level, **{name: getattr(level, name).take(rows) for name in names})
