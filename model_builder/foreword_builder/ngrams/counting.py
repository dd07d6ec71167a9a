"""Third pass: counts the n-grams, a slice at a time on each core, and leaves the counts on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Integers
from foreword.prediction.model.word_list import LINE_ID
from foreword_builder.ngrams.levels import Level, Rows, join, put_away, select
from foreword_builder.ngrams.slicing import Share, WeightedText, partition
from foreword_builder.progress import Progress
from foreword_builder.scratch import Scratch, Spool

# In a longer text, runs seen once are most of the n-grams and would be pruned in any case.
_SMALL_TEXT = 1_000_000


@dataclass(frozen=True)
class Counting:
    """The settings of one count."""

    order: int
    min_run_count: int
    adjusts: bool  # as Kneser-Ney does


@dataclass
class Counts:
    """The counted n-grams of a text."""

    singles: Level  # under one empty context
    shares: list[Spool]  # each holds the levels from order 2 up
    counts_of_counts: NDArray[np.int64]  # for each order, n-grams with counts 0 to 4


def least_run_count(text: WeightedText) -> int:
    return 1 if text.counts.sum() < _SMALL_TEXT else 2


def count_ngrams(
    text: WeightedText, how: Counting, scratch: Scratch, progress: Progress, name: str
) -> Counts:
    counts, weighted = text.counts.sum(axis=0), text.weighted_counts()
    advance = progress.stage(f"Counting {name}", 3 * int(counts.sum()))
    tallies = np.zeros((how.order, 5), np.int64)
    shares = partition(text, how.order, scratch, advance) if how.order > 1 else []
    if shares and how.adjusts:
        counts, weighted = np.zeros_like(counts), np.zeros_like(weighted)

    jobs = [
        (share, spool)
        for share in shares
        for spool in share.slices
        if spool.rows or len(share.slices) == 1
    ]
    counted = scratch.map(lambda job: _count_slice(text, job[0], job[1], how), jobs)
    spools = []
    for share in shares:
        slices = []
        for spool in (spool for owner, spool in jobs if owner is share):
            levels, tally = next(counted)
            slices.append(levels)
            tallies[2:] += tally
            advance(2 * spool.rows)
        levels = _merge(slices, text.size) if len(slices) > 1 else slices.pop()
        pairs = levels[0]
        _normalise(pairs)
        tallies[1] += _tally(pairs.counts)
        if how.adjusts:
            counts += np.bincount(pairs.words, minlength=text.size)
            weighted += np.bincount(pairs.words, np.minimum(pairs.occurrences, 1), text.size)
        spools.append(put_away(levels, scratch.spool()))

    tallies[0] = _tally(counts)
    root, zeros = np.zeros(1, np.int32), np.zeros(text.size, np.int32)
    weights = weighted.astype(np.float32)
    singles = Level(
        root,
        root,
        zeros,
        np.arange(text.size),
        zeros,
        counts.astype(np.int32),
        weights / weights.sum(),
        weights,
    )
    return Counts(singles, spools, tallies)


def _count_slice(
    text: WeightedText, share: Share, spool: Spool, how: Counting
) -> tuple[list[Level], NDArray[np.int64]]:
    """The pairs' shares are left as sums, since other slices may add to them."""
    size, kind = text.size, np.min_scalar_type(max(text.size - 1, 256))
    rows = np.concatenate([*spool, np.zeros((0, how.order + 1), kind)])
    spool.remove()
    following, earliest = rows[:, -1].copy(), rows[:, -2].copy()
    weights = text.weights.take(rows[:, 0].astype(np.intp) * size + following)
    parents = np.zeros(share.last - share.first, np.int32)
    earliest_words: Integers = np.arange(share.first, share.last).astype(kind)
    context_of, ngram_of = earliest.astype(np.int32) - share.first, following.astype(np.int32)
    alive = np.arange(len(rows))

    levels: list[Level] = []
    # Rows that are alone in their context. Each longer n-gram of theirs is seen once, and so
    # would be dropped. It need only be tallied.
    lone, seen_once = alive[:0], []
    for distance in range(how.order - 1):
        if distance:
            goes_on = earliest != LINE_ID
            if distance > 1 and how.min_run_count > 1:
                is_lone = np.bincount(context_of).take(context_of) == 1
                lone = np.append(lone, alive[is_lone])
                lone = lone[rows[:, -1 - distance][lone] != LINE_ID]
                goes_on &= ~is_lone
            seen_once.append(len(lone))
            inside = np.flatnonzero(goes_on)
            alive, weights, following = (
                alive.take(inside),
                weights.take(inside),
                following.take(inside),
            )
            earliest, ngram_of = rows[:, -2 - distance][alive], ngram_of.take(inside)
            parents, earliest_words, context_of = _group(context_of.take(inside), earliest, size)
        contexts, words, longer_of = _group(context_of, following, size)
        shorter = np.empty(len(words), np.int32)
        shorter[longer_of] = ngram_of
        ngram_of = longer_of
        counts = np.bincount(ngram_of).astype(np.int32)
        weighted = np.bincount(ngram_of, weights).astype(np.float32)
        levels.append(
            Level(parents, earliest_words, contexts, words, shorter, counts, weighted, weighted)
        )

    frequent = [level.counts >= (how.min_run_count if at else 1) for at, level in enumerate(levels)]
    if how.adjusts:
        _adjust(levels)
    for level in levels[1:]:
        _normalise(level)
    tallies = np.array([_tally(level.counts) for level in levels[1:]], np.int64).reshape(-1, 5)
    tallies[:, 1] += np.array(seen_once, np.int64)
    return select(levels, frequent), tallies


def _merge(slices: list[list[Level]], size: int) -> list[Level]:
    """Slices of one word's share have pairs in common, and nothing longer."""
    pairs, *longer = join(slices)
    contexts, words, pair_of = _group(np.zeros_like(pairs.contexts), pairs.words, size)
    if longer:
        longer[0].parents[:] = 0
        longer[0].shorter = pair_of[longer[0].shorter]
    sums: Iterator[Any] = (
        np.bincount(pair_of, column).astype(column.dtype)
        for column in (pairs.counts, pairs.shares, pairs.occurrences)
    )
    return [
        Level(
            pairs.parents[:1],
            pairs.earliest_words[:1],
            contexts,
            words,
            words.astype(np.int32),
            *sums,
        ),
        *longer,
    ]


def _adjust(levels: Sequence[Level]) -> None:
    """Counts an n-gram by the distinct words before it, unless it is longest or starts a line."""
    for level, longer in pairwise(levels):
        preceded = np.bincount(longer.shorter, minlength=len(level.words))
        weighted = np.bincount(longer.shorter, np.minimum(longer.occurrences, 1), len(level.words))
        level.counts = np.where(preceded, preceded, level.counts).astype(np.int32)
        level.shares = np.where(preceded, weighted, level.shares).astype(np.float32)


def _normalise(level: Level) -> None:
    totals = np.bincount(level.contexts, level.shares)
    level.shares = (level.shares / totals[level.contexts]).astype(np.float32)


def _tally(counts: Integers) -> NDArray[np.int64]:
    return np.bincount(np.minimum(counts, 5), minlength=6)[:5]


def _group(parents: Integers, words: Integers, size: int) -> tuple[Rows, Integers, Rows]:
    """The distinct (parent, word) pairs in order, and the pair that each row belongs to."""
    word_bits, row_bits = (size - 1).bit_length(), len(words).bit_length()
    keys = parents.astype(np.int64) << word_bits | words
    if int(keys.max(initial=0)).bit_length() + row_bits < 64:
        # Sorting keys that carry their row is several times quicker than argsort.
        keys = keys << row_bits | np.arange(len(keys))
        keys.sort()
        rows = keys & (1 << row_bits) - 1
        keys >>= row_bits
    else:
        rows = keys.argsort()
        keys = keys[rows]
    is_new = np.ones(len(keys), np.bool_)
    is_new[1:] = keys[1:] != keys[:-1]
    groups = np.empty(len(keys), np.int32)
    groups[rows] = is_new.cumsum(dtype=np.int32) - 1
    distinct = keys[is_new]
    word_mask = (1 << word_bits) - 1
    return (
        (distinct >> word_bits).astype(np.int32),
        (distinct & word_mask).astype(words.dtype),
        groups,
    )
