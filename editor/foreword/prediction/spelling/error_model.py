"""How unlikely it is that one who means a word types certain letters: a weighted edit distance.

Costs are in nats, so that exp(-cost) can be multiplied with a word's probability.
"""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from foreword.prediction.model.columns import Floats
from foreword.prediction.tuning import EditCosts

_VOWELS = "aeiouyäöåаеиоуыэюя"
_ALIKE = "CS Cj Ck Ss Cs St Ct Tt Tf Td jd ck cs sz kq cq gj "
_ALIKE += "fv mn dt bp bd gk xs xz xc fp uw yj st ct бп вф гк дт жш зс шщ"
_OFTEN_SILENT = "ehwkgьъ"


class ErrorModel:
    """A weighted edit distance from a meant word to typed letters."""

    def __init__(self, costs: EditCosts, neighbours: Mapping[str, str]) -> None:
        self._costs = costs
        known = sorted({*_VOWELS, *_ALIKE, *_OFTEN_SILENT, *neighbours} - {" "})
        # Each letter that has costs of its own gets a class. All others share the last.
        self._classes = np.full(ord(known[-1]) + 2, len(known), np.uint8)
        self._classes[list(map(ord, known))] = range(len(known))
        self._wrong = np.full((len(known) + 1,) * 2, costs.wrong_letter, np.float32)
        touching = [letter + other for letter, near in neighbours.items() for other in near]
        for groups, cost in (
            (touching, costs.wrong_neighbour),
            (_ALIKE.split(), costs.wrong_alike),
            ([_VOWELS], costs.wrong_vowel),
        ):
            for group in groups:
                for one, other in permutations(group, 2):
                    self._wrong[known.index(one), known.index(other)] = cost
        self._missing = np.full(len(known) + 1, costs.missing_letter, np.float32)
        self._missing[list(map(known.index, _VOWELS))] = costs.missing_vowel
        self._missing[list(map(known.index, _OFTEN_SILENT))] = costs.missing_silent

    def costs(self, typed: Sequence[str], words: Sequence[Sequence[str]]) -> Floats:
        """The cost of each text in `typed` for each word in the matching list, all equally long.

        Indexed by whether the text is all of the word (0) or its start (1), text, and word.
        """
        costs, count = self._costs, len(words[0])
        # Indexed by place in the word, text and word, so that all pairs advance together.
        wide = np.array(words).view(np.uint32).reshape(len(typed), count, -1)
        letters = wide.transpose(2, 0, 1).copy()
        classes = self._classes.take(letters, mode="clip")
        missing = self._missing.take(classes)
        missing[1:][letters[1:] == letters[:-1]] = costs.missing_double

        # Shorter texts start with letters that match nothing and cost nothing.
        length = max(map(len, typed))
        wrong = np.full((length, *letters.shape), np.inf, np.float32)
        extra = np.zeros((length, len(typed), 1), np.float32)
        for at, text in enumerate(typed):
            mine = np.array(list(map(ord, text)), np.uint32)
            by_class = self._wrong[self._classes.take(mine, mode="clip")].take(
                classes[:, at], axis=1
            )
            wrong[-len(text) :, :, at] = by_class * (mine[:, None, None] != letters[:, at])
            extra[-len(text) :, at, 0] = list(map(self._extra_cost, f" {text}", text))

        # The table holds each cost less that of leaving out all letters so far. Leaving out one
        # more is then free, and two shifted minimums allow up to three in a row.
        same = wrong == 0
        wrong -= missing
        swapped = same[1:, :-1] & same[:-1, 1:]
        has_swap = [False, *swapped.reshape(length - 1, missing[1:].size).any(axis=1).tolist()]
        swap = costs.swap - missing[1:] - missing[:-1]
        earlier = row = np.zeros((len(letters) + 1, len(typed), count), np.float32)
        for at in range(length):
            new = row + extra[at]
            np.minimum(new[1:], row[:-1] + wrong[at], out=new[1:])
            if has_swap[at]:
                np.minimum(new[2:], earlier[:-2] + swap, out=new[2:], where=swapped[at - 1])
            for shift in (1, 2):
                np.minimum(new[shift:], new[:-shift], out=new[shift:])
            earlier, row = row, new

        table = row[1:] + missing.cumsum(axis=0)
        table[letters == 0] = np.inf
        last = np.count_nonzero(letters, axis=0)[np.newaxis] - 1
        firsts = np.array([[ord(text[0])] for text in typed], np.uint32)
        found: Floats = np.array([np.take_along_axis(table, last, 0)[0], table.min(axis=0)])
        found += (letters[0] != firsts) * np.float32(costs.first_letter)
        return found

    def _extra_cost(self, previous: str, letter: str) -> float:
        if letter == previous:
            return self._costs.extra_double
        return self._costs.extra_vowel if letter in _VOWELS else self._costs.extra_letter
