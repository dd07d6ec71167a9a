"""What the text near a place says of its writer: their words, errors and capitals."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from foreword.prediction.text.sentences import Sentence
from foreword.prediction.tuning import Proofreading

NEAR = 6000  # characters, on each side
_LEAST_FOR_A_HABIT = 3


class Reading(NamedTuple):
    """A sentence, and which of its words the model lacks."""

    sentence: Sentence
    unlisted: list[bool]


class Neighbourhood:
    """An index of a stretch of text, by place."""

    def __init__(
        self,
        readings: Iterable[tuple[int, Reading]],
        tuning: Proofreading,
        give_way: Callable[[], object],
    ) -> None:
        self._tuning = tuning
        self._words: list[int] = []
        self._errors: list[int] = []
        self._uses: dict[str, list[int]] = defaultdict(list)
        self._openings: tuple[list[int], list[int]] = [], []  # with a capital, and without
        self.unlisted: set[str] = set()
        for start, ((_, tokens, words), unlisted) in readings:
            give_way()
            for word, is_unlisted in zip(words, unlisted, strict=True):
                token, place = tokens[word.token], start + word.start
                self._words.append(place)
                self._uses[token.lower()].append(place)
                if not word.token:
                    self._openings[token.islower()].append(place)
                if is_unlisted:
                    self.unlisted.add(token)
                    if token.islower():
                        self._errors.append(place)

    def uses(self, word: str, place: int) -> int:
        return _count(self._uses.get(word.lower(), ()), place)

    def boldness(self, place: int) -> float:
        """What the writer's rate of non-words adds to the log-odds of any error."""
        tuning = self._tuning
        expected = _count(self._errors, place) / tuning.usual_rate + tuning.prior_words
        ratio = expected / (_count(self._words, place) + tuning.prior_words)
        power = tuning.boldness if ratio > 1 else tuning.shyness
        return max(tuning.least_boldness, power * math.log(ratio))

    def prefers_lower_case(self, place: int) -> bool:
        capitals, others = (_count(places, place) for places in self._openings)
        return others >= max(_LEAST_FOR_A_HABIT, 2 * capitals)


def _count(places: Sequence[int], place: int) -> int:
    return bisect_left(places, place + NEAR) - bisect_left(places, place - NEAR)
