"""Lays n-grams out as the columns that `trie` reads, for the builder and for the migration."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import (
    Floats,
    Integers,
    Offsets,
    RankedBits,
    nest,
    pack_floats,
)
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.trie_scores import CoarseScores, FineScores

# Half a byte would save little on fewer numbers than this.
FEWEST_COARSE = 2**14
# Shorter contexts have too wide a range of scores: proofreading would mend fewer errors.
SHORTEST_COARSE = 3

_Keys = NDArray[np.int64]


@dataclass
class CountedLevel:
    """The contexts of one length and their n-grams, in the order in which they are counted.

    Contexts of one word are numbered by that word, and need no parents or earliest words.
    """

    parents: Integers  # for each context: the same without its earliest word, in the level before
    earliest_words: Integers
    backoffs: Floats
    contexts: Integers  # for each n-gram, from here on
    words: Integers
    scores: Floats


def pack_trie(unigrams: Floats, levels: Sequence[CountedLevel]) -> Columns:
    size = len(unigrams)
    counts = [size, *(len(level.words) for level in levels)]
    columns = {"unigrams": pack_floats(unigrams), "counts": np.array(counts, "<u4")}
    # Each context is followed down the trie from its earliest word, a level at a time.
    contexts = list(_contexts(levels, size))
    nodes = [words[0].astype(np.int64) for _, words in contexts]
    node_count = size
    for at, level in enumerate(levels):
        (used, _), own_nodes = contexts[at], nodes[at]
        backoffs = np.ones(node_count, np.float32)
        backoffs[own_nodes] = level.backoffs[used]
        node_of = np.zeros(len(level.backoffs), np.int64)
        node_of[used] = own_nodes
        keys = node_of.take(level.contexts) * size + level.words

        longer = range(at + 1, len(levels))
        steps = [nodes[n] * size + contexts[n][1][at + 1] for n in longer]
        continued, reached = np.unique(np.concatenate([keys[:0], *steps]), return_inverse=True)
        nodes[at + 1 :] = np.split(reached, np.cumsum(list(map(len, steps)), dtype=int))[:-1]
        node_count = len(continued)

        keys, scores = _in_order(keys, level.scores, continued)
        packed = _pack_level(at + 1, size, keys, scores, backoffs)
        if longer:
            packed["is_context"] = RankedBits.pack(keys.searchsorted(continued), len(keys))
        columns |= nest(str(at + 1), packed)
    return columns


def _word_type(size: int) -> np.dtype[Any]:
    return np.dtype("<u2" if size <= 2**16 else "<u4")


def _contexts(
    levels: Sequence[CountedLevel], size: int
) -> Iterator[tuple[NDArray[np.intp], Integers]]:
    """For each level, the contexts to keep, and their words: a row for each, the earliest first."""
    words = np.arange(size, dtype=_word_type(size))[np.newaxis]
    for at, level in enumerate(levels):
        if at:
            words = np.vstack([level.earliest_words, words.take(level.parents, axis=1)])
            used = np.flatnonzero(np.bincount(level.contexts))
        else:
            used = np.arange(size)
        yield used, words.take(used, axis=1)


def _in_order(keys: _Keys, scores: Floats, continued: _Keys) -> tuple[_Keys, Floats]:
    """Sorted, and with a score of 0 for each pruned n-gram that longer ones continue."""
    order = keys.argsort(kind="stable")
    keys, scores = keys.take(order), scores.take(order)
    places = keys.searchsorted(continued)
    is_missing = places == keys.searchsorted(continued, "right")
    places = places[is_missing]
    return np.insert(keys, places, continued[is_missing]), np.insert(scores, places, 0)


def _pack_level(
    length: int, size: int, keys: _Keys, scores: Floats, backoffs: Floats
) -> dict[str, NDArray[np.generic]]:
    sizes = np.bincount(keys // size, minlength=len(backoffs)).astype(np.int32)

    def pack_scores(numbers: Floats, sizes: Integers) -> Columns:
        # Terms with a sign cancel each other, which takes precision.
        if length < SHORTEST_COARSE or len(numbers) < FEWEST_COARSE or numbers.min() < 0:
            return FineScores.pack(numbers)
        return CoarseScores.pack(numbers, sizes)

    return {
        "words": (keys % size).astype(_word_type(size)),
        **nest("scores", pack_scores(scores, sizes.repeat(sizes))),
        **nest("backoffs", pack_scores(backoffs, sizes)),
        **nest("successors", Offsets.pack(sizes)),
    }
