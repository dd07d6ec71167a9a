"""Weighs each word of some sentences against its confusion set, by the words on both sides.

All that is here depends on the sentence alone, so its results keep while the sentence does.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise, product, starmap
from typing import NamedTuple

import numpy as np

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.trie import NO_TOKEN
from foreword.prediction.model.word_list import LINE_ID
from foreword.prediction.spelling.confusions import Confusions, ConfusionSet
from foreword.prediction.spelling.finding import Kind
from foreword.prediction.spelling.rewrites import MARGIN, Ids, Rewrites, ScoredText
from foreword.prediction.text.sentences import Sentence, Word
from foreword.prediction.text.tokens import placed

_NEXT, _FURTHER = range(1), range(1, 3)  # of the tokens after a rewrite
_HOPELESS = -9.0  # log-odds by the next token, from which the further ones cannot bring it back
_UNLIKELY = -5.0
_BEHIND_THE_BEST = 9.0
_TRIED_TOGETHER = 2  # for each of two neighbours
_MOST_OPTIONS = 8


class Option(NamedTuple):
    """What may be meant, with its log-odds against what is written."""

    odds: float
    form: str
    gain: float = 0  # the part of the odds that is owed to the n-grams


class Doubt(NamedTuple):
    """A span of a sentence that has likely enough options, or is no word."""

    start: int
    end: int
    kind: Kind
    word: str  # as a token; of two words, the first
    options: list[Option]


class _Place(NamedTuple):
    """One or two words in question, with their confusion set."""

    sentence: int
    first: Word
    last: Word
    token: int  # in the batch
    meant: ConfusionSet

    @property
    def length(self) -> int:
        return 1 + self.last.token - self.first.token


class Judge:
    """The weigher of one document's sentences."""

    def __init__(self, model: Model, confusions: Confusions, context_weight: float) -> None:
        self._model, self._confusions, self._weight = model, confusions, context_weight

    def doubts(
        self,
        sentences: Sequence[Sentence],
        give_way: Callable[[], object],
        *,
        keeps_all: bool = False,
    ) -> list[list[Doubt]]:
        """For each sentence. With `keeps_all`, even unlikely options stay."""
        tokens = [placed(sentence.tokens) for sentence in sentences]
        ids, firsts = [NO_TOKEN] * MARGIN, []
        for sentence in tokens:
            firsts.append(len(ids) + 1)
            ids += [LINE_ID, *starmap(self._model.token_id, sentence), *[NO_TOKEN] * MARGIN]
        words = [(at, word) for at, sentence in enumerate(sentences) for word in sentence.words]
        sets = self._confusions.of_words((tokens[at][word.token] for at, word in words), give_way)
        places = [
            _Place(at, word, word, firsts[at] + word.token, sets[tokens[at][word.token]])
            for at, word in words
        ]
        pairs = [
            (at, one, other)
            for at, sentence in enumerate(sentences)
            for one, other in pairwise(sentence.words)
            if sentence.text[one.end : other.start].isspace()
        ]
        joined = self._confusions.of_pairs(
            [(tokens[at][one.token], tokens[at][other.token][0]) for at, one, other in pairs]
        )
        for (at, one, other), meant in zip(pairs, joined, strict=True):
            if meant:
                places.append(_Place(at, one, other, firsts[at] + one.token, meant))

        found: list[list[Doubt]] = [[] for _ in sentences]
        if places:
            batch = _Batch(self._model, self._weight, np.array(ids), places, give_way, keeps_all)
            for (at, first, last, _, meant), options in zip(places, batch.options(), strict=True):
                if options or meant.kind == "misspelling":
                    word, _ = tokens[at][first.token]
                    found[at].append(Doubt(first.start, last.end, meant.kind, word, options))
        return found


class _Batch:
    """All the rewrites of some sentences, weighed as they stand and again after the surest."""

    def __init__(
        self,
        model: Model,
        weight: float,
        ids: Ids,
        places: list[_Place],
        give_way: Callable[[], object],
        keeps_all: bool,
    ) -> None:
        self._trie, self._weight, self._give_way = model.trie, weight, give_way
        self._ids, self._places = ids, places
        counts = [len(place.meant.forms) for place in places]
        self._firsts = np.cumsum([0, *counts])
        self._place_of = np.arange(len(places)).repeat(counts)
        starts, lengths = np.array([(place.token, place.length) for place in places]).T
        second = np.where(lengths > 1, ids[starts + 1], NO_TOKEN)
        self._written = Rewrites(starts, starts + lengths, np.array([ids[starts], second]))
        new = np.hstack([place.meant.ids for place in places])
        self._rewrites = self._written.only(self._place_of)._replace(new=new)
        self._logs = np.concatenate([place.meant.logs for place in places])
        self._is_non_word = np.array([place.meant.kind == "misspelling" for place in places])
        self._keeps_all = self._is_non_word | keeps_all

    def options(self) -> list[list[Option]]:
        """For each place, best first."""
        text = ScoredText(self._trie, self._ids, self._give_way)
        odds = self._odds(text, np.arange(len(self._logs)), np.zeros(len(self._places), "f4"))
        surest, caps = self._surest(text, odds)
        if surest:
            self._weigh_again(odds, surest, caps)
        options: list[list[Option]] = [[] for _ in self._places]
        for at, rows in self._leading(odds, _UNLIKELY).items():
            forms, first = self._places[at].meant.forms, self._firsts.item(at)
            options[at] = [
                Option(odds.item(row), forms[row - first], odds.item(row) - self._logs.item(row))
                for row in rows
            ]
        return options

    def _odds(self, text: ScoredText, rows: Ids, written_gains: Floats) -> Floats:
        """`written_gains` is that of putting each place back as it was written."""
        rewrites, places = self._rewrites.only(rows), self._place_of[rows]
        gains = text.gains(rewrites, _NEXT) - written_gains[places]
        odds: Floats = self._logs[rows] + self._weight * gains
        best = np.full(len(self._places), -np.inf)
        np.maximum.at(best, places, odds)
        floors = np.where(self._keeps_all, best - _BEHIND_THE_BEST, _HOPELESS)
        is_live = odds > floors[places]
        odds[is_live] += self._weight * text.gains(rewrites.only(is_live), _FURTHER)
        odds[~is_live] = -np.inf
        return odds

    def _leading(self, odds: Floats, floor: float) -> dict[int, list[int]]:
        """For each place that has any, its best rewrites, best first."""
        rows = np.flatnonzero(odds > np.where(self._keeps_all, -np.inf, floor)[self._place_of])
        rows = rows[np.argsort(-odds[rows], kind="stable")]
        leading: dict[int, list[int]] = defaultdict(list)
        for place, row in zip(self._place_of[rows].tolist(), rows.tolist(), strict=True):
            if len(leading[place]) < _MOST_OPTIONS:
                leading[place].append(row)
        return leading

    def _surest(self, text: ScoredText, odds: Floats) -> tuple[dict[int, int], dict[int, float]]:
        """By token, the id that is likelier than the written one; and a limit for places' odds."""
        starts, new = self._written.start, self._rewrites.new
        leading = {
            starts.item(place): [row for row in rows if new[1, row] == NO_TOKEN]
            for place, rows in self._leading(odds, _HOPELESS).items()
            if self._places[place].length == 1
        }
        changes = [(odds.item(rows[0]), rows[:1]) for rows in leading.values() if rows]
        changes += self._pairs(text, leading, odds)
        surest: dict[int, int] = {}
        caps: dict[int, float] = {}
        for gain, rows in sorted((change for change in changes if change[0] > 0), reverse=True):
            places = self._place_of[rows]
            tokens = starts[places].tolist()
            # Two near words often offer to mend the same fault, and only one of them is wrong.
            reach = 0 if self._is_non_word[places].all() else 2
            if surest.keys().isdisjoint(range(tokens[0] - reach, tokens[-1] + reach + 1)):
                surest.update(zip(tokens, new[0, rows].tolist(), strict=True))
                caps.update(dict.fromkeys(places.tolist() if len(rows) > 1 else (), gain))
        return surest, caps

    def _pairs(
        self, text: ScoredText, leading: dict[int, list[int]], odds: Floats
    ) -> list[tuple[float, list[int]]]:
        """Two wrong words side by side may each hide the other: `a hole weak`."""
        pairs = [
            pair
            for token, rows in leading.items()
            for pair in product(
                rows[:_TRIED_TOGETHER], leading.get(token + 1, [])[:_TRIED_TOGETHER]
            )
        ]
        if not pairs:
            return []
        rows = np.array(pairs).T
        starts = self._rewrites.start[rows[0]]
        both = Rewrites(starts, starts + 2, self._rewrites.new[0, rows])
        gains = text.gains(both, range(_FURTHER.stop)) * self._weight + self._logs[rows].sum(axis=0)
        better = gains > odds[rows].max(axis=0)
        return list(zip(gains[better].tolist(), rows.T[better].tolist(), strict=True))

    def _weigh_again(self, odds: Floats, surest: dict[int, int], caps: dict[int, float]) -> None:
        ids, is_near = self._ids.copy(), np.zeros(len(self._ids), np.bool_)
        changed = np.array(list(surest))
        ids[changed] = list(surest.values())
        is_near[changed[:, None] + (-2, -1, 1, 2)] = True
        places = np.flatnonzero(is_near[self._written.start])
        rows = np.flatnonzero(is_near[self._rewrites.start])
        text = ScoredText(self._trie, ids, self._give_way)
        written_gains = np.zeros(len(self._places), "f4")
        written_gains[places] = text.gains(self._written.only(places), range(_FURTHER.stop))
        odds[rows] = self._odds(text, rows, written_gains)
        # Each of a pair is only as sure as both are.
        for place, cap in caps.items():
            options = odds[self._firsts[place] : self._firsts[place + 1]]
            options -= max(0, options.max() - cap)
