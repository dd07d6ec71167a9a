"""From pairs of a misspelling and its word to the cost of each edit (Brill and Moore, 2000)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from foreword.prediction.spelling.edit_costs import END, Edits, assumed_cost
from foreword.prediction.tuning import EditCosts

_LONGEST_RUN = 2
_LEAST_COUNT = 4  # for an edit of a run
# The assumed costs count as so many sightings of each run.
_PRIOR_COUNT = 300


class Pair(NamedTuple):
    """A misspelling and its word, in letters or in sounds."""

    typed: str
    meant: str
    weight: float


def learn_edits(pairs: Iterable[Pair], assumed: Edits, costs: EditCosts) -> Edits:
    """P(edit) is how often it was made, of all the times that its run stood in a misspelt word."""
    made: dict[tuple[str, str], float] = defaultdict(float)
    chances: dict[str, float] = defaultdict(float)
    for typed, meant, weight in pairs:
        typed, meant = typed + END, meant + END
        for edit in _edits(meant, typed):
            made[edit] += weight
        for length in range(_LONGEST_RUN + 1):
            for run, count in Counter(
                meant[at : at + length] for at in range(len(meant) - length + 1)
            ).items():
                chances[run] += weight * count

    learned = {}
    for edit in {*made, *assumed}:
        meant = edit[0]
        prior = assumed_cost(edit, assumed, costs)
        if chances[meant] and (prior < math.inf or made[edit] >= _LEAST_COUNT):
            seen = made[edit] + _PRIOR_COUNT * math.exp(-prior)
            learned[edit] = -math.log(seen / (chances[meant] + _PRIOR_COUNT))
    return learned


def _edits(meant: str, typed: str) -> Iterator[tuple[str, str]]:
    """Each difference as it is, and with a right letter on either side."""
    for a, b, c, d in _differences(meant, typed):
        for left, right in ((0, 0), (1, 0), (0, 1)):
            if min(a, c) >= left and max(b - a, d - c) + left + right <= _LONGEST_RUN:
                edit = meant[a - left : b + right], typed[c - left : d + right]
                if all(edit) or len("".join(edit)) == 1:
                    yield edit


def _differences(meant: str, typed: str) -> list[tuple[int, int, int, int]]:
    """As spans of both texts. Changes that touch are one, and so are the halves of a swap."""
    spans: list[tuple[int, int, int, int]] = []
    for change, a, b, c, d in Levenshtein.opcodes(meant, typed).as_list():
        if change != "equal":
            first, last, typed_first, _ = spans[-1] if spans else (0, -1, 0, 0)
            is_swap = b - first == 2 and meant[first:b] == typed[typed_first:d][::-1]
            if spans and (last == a or is_swap):
                spans.pop()
                a, c = first, typed_first
            spans.append((a, b, c, d))
    return spans
