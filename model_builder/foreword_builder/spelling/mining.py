"""From the counts of right and wrong words to the error model, by expectation maximisation.

No list says which word a misspelling stands for. The assumed costs make a first guess, the edits of
those pairs give better costs, and so on.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from foreword.prediction.spelling.edit_costs import Edits
from foreword.prediction.spelling.error_model import ErrorModel
from foreword.prediction.tuning import EditCosts
from foreword_builder.spelling.edit_counts import Pair, learn_edits

_MOST_RIGHT, _MOST_WRONG = 40_000, 40_000
_SHORTEST = 4
_LEAST_LEAD = 8  # how much commoner a word is than any of its misspellings
_LEAST_SHARE = 0.75  # of the best word, among all explanations
# A word of its own, such as a name or a term, is as likely as exp(a - b * its length).
_NEW_WORD = -7.0, 1.6
_ROUNDS = 3
_BATCH = 2000


def mine_edits(
    right: Mapping[str, float],
    wrong: Mapping[str, float],
    respell: Callable[[Sequence[str]], list[str]],
    assumed: Edits,
) -> list[Edits]:
    """The edits of letters, and those of sounds. The counts are by key."""
    words = sorted(right, key=lambda key: (-right[key], key))[:_MOST_RIGHT]
    slips = sorted((k for k in wrong if len(k) >= _SHORTEST), key=lambda k: (-wrong[k], k))
    slips = sorted(slips[:_MOST_WRONG], key=len)
    meant, typed = (np.array([keys, respell(keys)], object) for keys in (words, slips))
    counts, seen = np.array([right[k] for k in words]), np.array([wrong[k] for k in slips])
    slip, word = _near_pairs(typed, meant, counts, seen)
    priors = counts[word] / sum(right.values())
    own = np.exp(_NEW_WORD[0] - _NEW_WORD[1] * np.array(list(map(len, slips))))

    costs, ways = EditCosts(), [assumed, assumed]
    for _ in range(_ROUNDS if len(slip) else 0):
        model = ErrorModel(ways, costs)
        batches = (slice(at, at + _BATCH) for at in range(0, len(slip), _BATCH))
        cost = [
            model.costs(typed[:, slip[b]].tolist(), meant[:, word[b]].tolist())[0].mean(axis=0)
            for b in batches
        ]
        scores = priors * np.exp(-np.concatenate(cost))
        totals = np.bincount(slip, scores, len(slips)) + own
        sure = np.flatnonzero(scores > _LEAST_SHARE * totals[slip])
        # Tempered, or a few short forms and fashions would be all that is learned.
        weights = np.log2(1 + seen[slip[sure]]).tolist()
        learned = (
            learn_edits(map(Pair, mine, theirs, weights, strict=True), assumed, costs)
            for mine, theirs in zip(typed[:, slip[sure]], meant[:, word[sure]], strict=True)
        )
        ways = [{**assumed, **edits} for edits in learned]
    return ways


def _near_pairs(
    typed: NDArray[np.object_],
    meant: NDArray[np.object_],
    counts: NDArray[np.float64],
    seen: NDArray[np.float64],
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Those with few edits of letters and sounds in all: two to four, by the length."""
    pairs = [np.zeros((2, 0), np.intp)]
    for at in range(0, typed.shape[1], _BATCH):
        batch = typed[:, at : at + _BATCH]
        letters, sounds = (
            cdist(mine, theirs, scorer=OSA.distance, score_cutoff=3, dtype=np.uint8, workers=-1)
            for mine, theirs in zip(batch.tolist(), meant.tolist(), strict=True)
        )
        most = np.array([[2 + (len(key) > 5) + (len(key) > 8)] for key in batch[0]], np.uint8)
        slip, word = np.nonzero((letters + sounds <= most) | (letters == 1))
        pairs.append(np.array([slip + at, word])[:, counts[word] >= _LEAST_LEAD * seen[slip + at]])
    slip, word = np.hstack(pairs)
    return slip, word
