"""The n-grams of one order in trie order, and the ways that such tables are cut and joined."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, Integers
from foreword_builder.scratch import Spool

Rows = NDArray[np.int32]
Mask = NDArray[np.bool_]


@dataclass
class Level:
    """The contexts of one length, and the n-grams that continue them."""

    parents: Rows  # for each context: the same without its earliest word, in the level before
    earliest_words: Integers
    contexts: Rows  # for each n-gram, from here on
    words: Integers
    shorter: Rows  # the same without its earliest word, in the level before
    counts: Integers  # adjusted, as Kneser-Ney has them; once pruned, the grades of their worth
    shares: Floats  # of the adjusted, weighted counts of its context
    occurrences: Floats  # weighted


_NAMES = [field.name for field in fields(Level)]


def put_away(levels: Iterable[Level], spool: Spool) -> Spool:
    for level in levels:
        for name in _NAMES:
            spool.append(getattr(level, name))
    return spool


def take_out(spool: Spool) -> list[Level]:
    arrays = list(spool)
    return [Level(*arrays[at : at + len(_NAMES)]) for at in range(0, len(arrays), len(_NAMES))]


def select(levels: Sequence[Level], kept: Sequence[Mask]) -> list[Level]:
    """Only the `kept` n-grams of the levels from order 2 up, with the contexts on their way."""
    # All contexts of one word stay, being numbered by that word.
    used = [np.full(len(level.parents), at == 0) for at, level in enumerate(levels)]
    for at in range(len(levels) - 1, 0, -1):
        used[at][levels[at].contexts[kept[at]]] = True
        used[at - 1][levels[at].parents[used[at]]] = True

    selected = []
    context_rows = ngram_rows = None
    for level, keep, is_used in zip(levels, kept, used, strict=True):
        rows, contexts = np.flatnonzero(keep), np.flatnonzero(is_used)
        new = Level(
            *(
                getattr(level, name).take(rows if at > 1 else contexts)
                for at, name in enumerate(_NAMES)
            )
        )
        if context_rows is not None and ngram_rows is not None:
            new.parents, new.shorter = context_rows[new.parents], ngram_rows[new.shorter]
        context_rows = is_used.cumsum(dtype=np.int32) - 1
        ngram_rows = keep.cumsum(dtype=np.int32) - 1
        new.contexts = context_rows[new.contexts]
        selected.append(new)
    return selected


def join(parts: Sequence[Sequence[Level]]) -> list[Level]:
    """One after another. Uses the parts up."""
    by_level = list(zip(*parts, strict=True))
    for at, pieces in enumerate(by_level):
        contexts = ngrams = 0
        for number, piece in enumerate(pieces):
            piece.contexts += contexts
            if at + 1 < len(by_level):
                by_level[at + 1][number].parents += contexts
                by_level[at + 1][number].shorter += ngrams
            contexts += len(piece.parents)
            ngrams += len(piece.words)
    # Each column is let go as soon as it is copied.
    return [
        Level(*(np.concatenate([vars(piece).pop(name) for piece in pieces]) for name in _NAMES))
        for pieces in by_level
    ]
