"""How unlikely it is that one who means a word types certain letters: a weighted edit distance.

An edit turns a run of up to two letters into another (Brill and Moore, 2000). Costs are in nats, so
that exp(-cost) can be multiplied with a word's probability.
"""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.spelling.edit_costs import END, Edits
from foreword.prediction.tuning import EditCosts

# The numbers of a run of no letters, a letter that no edit names, and such a run of two.
_NOTHING, _OTHER_LETTER, _OTHER_PAIR = range(3)


class ErrorModel:
    """Weighted edit distances from meant words to typed ones, with a table of edits for each way.

    A way is a view of words, such as their letters or their sounds. All ways advance together.
    """

    def __init__(self, ways: Sequence[Edits], costs: EditCosts) -> None:
        self._costs = costs
        numbers: dict[tuple[int, str], int] = {}
        for length, (way, edits) in product((1, 2), enumerate(ways)):
            runs = {END, *(run for edit in edits for run in edit)}
            runs = set("".join(runs)) if length == 1 else {run for run in runs if len(run) == 2}
            for run in sorted(runs):
                numbers[way, run] = _OTHER_PAIR + 1 + len(numbers)
        self._number_runs(numbers, len(ways))

        # By typed run and meant run.
        self._size = size = _OTHER_PAIR + 1 + len(numbers)
        self._table = table = np.full((size, size), np.inf, np.float32)
        letters = [_OTHER_LETTER, *(n for (_, r), n in numbers.items() if len(r) == 1 and r != END)]
        table[np.ix_(letters, letters)] = costs.wrong_letter
        table[letters, _NOTHING], table[_NOTHING, letters] = (
            costs.extra_letter,
            costs.missing_letter,
        )
        # The end of a word, and the padding after it, are never left out at a price.
        table[_NOTHING, [numbers[way, END] for way in range(len(ways))]] = costs.missing_letter
        for way, edits in enumerate(ways):
            for (meant, typed), cost in edits.items():
                table[numbers.get((way, typed), _NOTHING), numbers.get((way, meant), _NOTHING)] = (
                    cost
                )

    def costs(self, typed: Sequence[Sequence[str]], words: Sequence[Sequence[str]]) -> Floats:
        """For each way, the cost of each typed text for the word in the same place.

        One typed text may stand for all. The result is indexed by whether the text is all of the
        word (0) or its start (1), by way, and by word.
        """
        mine, my_runs, my_lengths = self._read(typed)
        theirs, their_runs, their_lengths = self._read(words)
        missing = self._table[_NOTHING].take(their_runs[0])
        extra = self._table[:, _NOTHING].take(my_runs[0])
        # By the typed run's length and end, the meant run's length and end, way, and word.
        edits = self._table.take(my_runs[:, :, None, None] * self._size + their_runs)
        same = mine[:, None] == theirs
        edits[0, :, 0][same] = 0
        swaps = edits[1, 1:, 1, 1:]
        np.minimum(swaps, self._costs.swap, out=swaps, where=same[1:, :-1] & same[:-1, 1:])

        # The table holds each cost less that of leaving out all letters so far. Leaving out one
        # more is then free, and two shifted minimums allow up to three in a row.
        edits -= missing
        edits[:, :, 1, 1:] -= missing[:-1]
        # Row and column n + 1 are for n letters, so that each has two before it.
        table = np.full((len(mine) + 2, len(theirs) + 2, *missing.shape[1:]), np.inf, np.float32)
        table[1, 1:] = 0
        for at in range(len(mine)):
            row = np.add(table[at + 1], extra[at], out=table[at + 2])
            by_one = table[at : at + 2, 1:-1][::-1] + edits[:, at, 0]
            np.minimum(by_one, table[at : at + 2, :-2][::-1] + edits[:, at, 1], out=by_one)
            for best in by_one:
                np.minimum(row[2:], best, out=row[2:])
            for shift in (1, 2):
                np.minimum(row[shift:], row[:-shift], out=row[shift:])

        way, word = np.ix_(range(len(words)), range(len(words[0])))
        left_out = missing.cumsum(axis=0)
        whole = table[my_lengths + 2, their_lengths + 2, way, word]
        whole += left_out[their_lengths, way, word]
        begun = table[my_lengths + 1, 2:, way, word].transpose(2, 0, 1) + left_out
        begun[np.arange(len(theirs))[:, None, None] >= their_lengths] = np.inf
        found: Floats = np.array([whole, begun.min(axis=0)])
        found += (mine[0] != theirs[0]) * np.float32(self._costs.first_letter)
        return found

    def _number_runs(self, numbers: Mapping[tuple[int, str], int], ways: int) -> None:
        letters = {place: number for place, number in numbers.items() if len(place[1]) == 1}
        self._width = 2 + max(ord(letter) for _, letter in letters)
        self._letters = np.full((ways, self._width), _OTHER_LETTER, np.intp)
        self._pairs = np.full((max(letters.values()) + 1,) * 2, _OTHER_PAIR, np.intp)
        for (way, run), number in numbers.items():
            if len(run) == 1:
                self._letters[way, ord(run)] = number
            else:
                self._pairs[letters[way, run[0]], letters[way, run[1]]] = number

    def _read(
        self, texts: Sequence[Sequence[str]]
    ) -> tuple[NDArray[np.uint32], NDArray[np.intp], NDArray[np.intp]]:
        """By place, way and text: the letters, and the runs of one and two that end there."""
        wide = np.array([[text + END for text in way] for way in texts])
        letters = wide.view(np.uint32).reshape(*wide.shape, -1).transpose(2, 0, 1).copy()
        runs = np.full((2, *letters.shape), _OTHER_PAIR, np.intp)
        runs[0] = self._letters[np.arange(len(texts))[:, None], letters.clip(max=self._width - 1)]
        runs[1, 1:] = self._pairs[runs[0, :-1], runs[0, 1:]]
        return letters, runs, np.strings.str_len(wide) - 1
