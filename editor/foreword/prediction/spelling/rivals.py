"""Finds the words that a finished word may stand for, for many words at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.sounds import Words
from foreword.prediction.spelling.correction import Corrector

_COMMON_WORDS = 16_000  # no rarer word is taken to be meant by a right one
_MOST_FOR_WORD, _MOST_FOR_NON_WORD = 30, 60
_SEARCHED_TOGETHER, _PRICED_TOGETHER = 64, 8


class Rivals(NamedTuple):
    """Words of the model that are near a written one, and what each would have cost to write so."""

    words: Words
    keys: list[str]
    costs: Floats
    sound_the_same: NDArray[np.bool_]


class _Common(NamedTuple):
    """The commonest right words."""

    words: Words
    keys: list[str]
    sounds: list[str]
    log_rates: Floats
    said: dict[str, str]  # by key
    by_sound: dict[str, int]  # the commonest of each


class RivalSearch:
    """A search of one model's words by letters and by sound. Any thread may use it."""

    def __init__(self, model: Model, corrector: Corrector) -> None:
        self._model, self._corrector = model, corrector

    def of(self, words: Sequence[str], give_way: Callable[[], object]) -> Iterator[Rivals]:
        """It is quickest if words of one length are together."""
        model, common = self._model, self._common
        for at in range(0, len(words), _SEARCHED_TOGETHER):
            some = words[at : at + _SEARCHED_TOGETHER]
            keys = list(map(model.tokenizer.key, some))
            sounds = list(map(common.said.get, keys, model.phonetics.respell(keys), strict=True))
            distances = []
            for mine, theirs in ((keys, common.keys), (sounds, common.sounds)):
                give_way()
                distances.append(cdist(mine, theirs, scorer=OSA.distance, dtype=np.uint8))
            found = []
            for word, key, sound, *distance in zip(some, keys, sounds, *distances, strict=True):
                give_way()
                found.append(self._near(model.is_right(word), key, sound, *distance))
            for first in range(0, len(some), _PRICED_TOGETHER):
                give_way()
                part = slice(first, first + _PRICED_TOGETHER)
                yield from self._priced(keys[part], sounds[part], found[part])

    def sounding_like(self, keys: Sequence[str]) -> list[int | None]:
        """For each, the commonest word with just its sound."""
        return list(map(self._common.by_sound.get, self._model.phonetics.respell(keys)))

    @cached_property
    def _common(self) -> _Common:
        model = self._model
        rates = model.frequencies * ~model.vocabulary.misspelt
        rates[: model.vocabulary.with_key("").stop] = 0
        words = np.argsort(-rates, kind="stable")[: min(_COMMON_WORDS, np.count_nonzero(rates))]
        keys, sounds = self._corrector.near.keys(words), model.sounds.respellings(words)
        by_sound = dict(zip(reversed(sounds), reversed(words.tolist()), strict=True))
        return _Common(
            words,
            keys,
            sounds,
            np.log(rates[words]),
            dict(zip(keys, sounds, strict=True)),
            by_sound,
        )

    def _near(
        self,
        is_right: bool,
        key: str,
        sound: str,
        by_letter: NDArray[np.uint8],
        by_sound: NDArray[np.uint8],
    ) -> Words:
        model, common, both = self._model, self._common, by_letter + by_sound
        if is_right:
            rows = ((both <= 3 + (len(key) > 2)) | (by_letter <= 1) | (by_sound == 0)).nonzero()[0]
            others = np.array(model.vocabulary.with_key(key), np.intp)
        else:
            rows = (both <= max(4, len(key))).nonzero()[0]
            others = self._corrector.near.search(key, sound, model.frequencies, finished=True)
        rough = 2.5 * both[rows] - 0.6 * common.log_rates[rows]
        best = rows[rough.argsort()[: _MOST_FOR_WORD if is_right else _MOST_FOR_NON_WORD]]
        return np.union1d(common.words[best], self._corrector.near.rightly_spelled(others))

    def _priced(self, keys: list[str], sounds: list[str], found: list[Words]) -> Iterator[Rivals]:
        every, counts = np.concatenate(found), list(map(len, found))
        typed = np.array([keys, sounds], object).repeat(counts, axis=1)
        meant = self._corrector.near.keys(every), self._model.sounds.respellings(every, typed[1])
        costs = self._corrector.costs(typed.tolist(), meant) if len(every) else every.astype("f4")
        same = typed[1] == np.array(meant[1], object)
        stop = 0
        for count in counts:
            rows = slice(stop, stop := stop + count)
            yield Rivals(every[rows], meant[0][rows], costs[rows], same[rows])
