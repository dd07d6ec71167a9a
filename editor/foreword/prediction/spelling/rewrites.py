"""How much likelier the n-grams find a text after a small rewrite, for thousands at once."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.trie import NO_TOKEN, Trie

Ids = NDArray[np.intp]
# So many of NO_TOKEN part the sentences: no context, and no rewrite's effect, reaches across.
MARGIN = 5
_BATCH = 1200


class Rewrites(NamedTuple):
    """Each puts the one or two tokens of its column of `new` in place of `start` to `stop`."""

    start: Ids
    stop: Ids
    new: Ids

    def only(self, rows: Ids | NDArray[np.bool_]) -> Self:
        return type(self)(self.start[rows], self.stop[rows], self.new[:, rows])


class ScoredText:
    """A run of token ids, with the log-probability of each."""

    def __init__(self, trie: Trie, ids: Ids, give_way: Callable[[], object]) -> None:
        self._trie, self._ids, self._give_way = trie, ids, give_way
        self._back = np.arange(1, trie.order)[:, None]
        places = np.arange(len(ids))
        self._sums = np.append(0, self._log(ids[places - self._back], ids).cumsum(dtype=float))

    def gains(self, rewrites: Rewrites, following: range) -> Floats:
        """The change in log-probability of these tokens after each rewrite, counted from 0.

        If they start with the first, the rewritten tokens themselves count too.
        """
        start, stop, new = rewrites
        lengths = 1 + (new[1] != NO_TOKEN)
        steps = np.arange(following.start or -2, following.stop)[:, None]
        step, rewrite = np.nonzero(steps >= -lengths)
        # Places count from the first token after the rewrite.
        places = steps[step, 0] - np.append(0, self._back)[:, None]
        inside = places + lengths[rewrite]
        old = np.where(places < 0, inside + start[rewrite], places + stop[rewrite])
        is_new = (places < 0) & (inside >= 0)
        tokens = np.where(is_new, new[inside.clip(0, 1), rewrite], self._ids[old])
        after = np.bincount(rewrite, self._log(tokens[1:], tokens[0]), len(start))
        first = stop + following.start if following.start else start
        gains: Floats = after - (self._sums[stop + following.stop] - self._sums[first])
        return gains

    def _log(self, contexts: Ids, words: Ids) -> Floats:
        found = np.ones(len(words), np.float32)
        # A sentence's opening mark is given, and is not predicted.
        places = np.flatnonzero((words != NO_TOKEN) & (contexts[:1] != NO_TOKEN).all(axis=0))
        for at in range(0, len(places), _BATCH):
            self._give_way()
            some = places[at : at + _BATCH]
            found[some] = self._trie.probabilities(contexts[:, some], words[some])
        np.log(found.clip(1e-20), out=found)
        return found
