"""Fifth pass: drops the n-grams that tell least, until the model fits its size."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.model_file import Columns
from foreword_builder.errors import BuildError
from foreword_builder.ngrams.counting import Counts
from foreword_builder.ngrams.levels import Level, join, select, take_out
from foreword_builder.ngrams.packing import added_size, pack_levels, packed_size
from foreword_builder.ngrams.smoothing import Smoothing
from foreword_builder.scratch import Scratch, Spool

_Grades = list[NDArray[np.int16]]
_GRADES = 4096
_GRADES_PER_DOUBLING = 64
_OVERCORRECTION = 1.2  # so that one more try is nearly always enough
# Joining and packing hold this many bytes for each that goes into the file.
_MEMORY_PER_BYTE = 15


def prune(
    counts: Counts,
    smoothing: Smoothing,
    budget: int,
    scratch: Scratch,
    advance: Callable[[int], None] = lambda _: None,
) -> tuple[list[Level], Columns]:
    """The most that packs into `budget` bytes, and its columns.

    The shares are read twice, and never all held.
    """

    def each_share[Result](work: Callable[[list[Level], _Grades], Result]) -> Iterator[Result]:
        for result in scratch.map(lambda spool: work(*_graded(spool, smoothing)), counts.shares):
            advance(1)
            yield result

    order = len(counts.counts_of_counts)
    ngrams, contexts = sum(each_share(_tallies), np.zeros((2, order - 1, _GRADES + 1), np.int64))
    sizes = packed_size(_at_least(contexts), _at_least(ngrams), smoothing)
    least = int((sizes <= max(0, budget)).argmax())
    if sizes[least] * _MEMORY_PER_BYTE > scratch.memory:
        raise BuildError(
            f"A model of {sizes[least] / 1e6:,.0f} MB needs more memory: "
            "raise --memory or lower --max-size-mb"
        )
    kept = join(list(each_share(partial(_graded_from, least))))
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


def _graded(spool: Spool, smoothing: Smoothing) -> tuple[list[Level], _Grades]:
    levels, worths = smoothing.smooth(take_out(spool))
    logs = (np.log2(np.maximum(worth, 1e-12)) * _GRADES_PER_DOUBLING for worth in worths)
    return levels, [(log + _GRADES / 2).clip(0, _GRADES - 1).astype(np.int16) for log in logs]


def _tallies(levels: list[Level], grades: _Grades) -> NDArray[np.int64]:
    """How many n-grams of each level have each grade, and how many contexts."""
    tallies = np.zeros((2, len(levels), _GRADES + 1), np.int64)
    for at, (level, grade) in enumerate(zip(levels, grades, strict=True)):
        tallies[0, at] = np.bincount(grade, minlength=_GRADES + 1)
        if at:
            # A context lasts as long as its best n-gram.
            best = np.full(len(level.parents), -1, np.int16)
            np.maximum.at(best, level.contexts, grade)
            tallies[1, at] = np.bincount(best[best >= 0], minlength=_GRADES + 1)
    return tallies


def _at_least(tallies: NDArray[np.int64]) -> NDArray[np.int64]:
    """How many have each grade or a higher one."""
    return tallies[:, ::-1].cumsum(axis=1)[:, ::-1]


def _graded_from(least: int, levels: list[Level], grades: _Grades) -> list[Level]:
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
