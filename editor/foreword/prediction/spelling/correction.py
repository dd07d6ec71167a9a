"""Scores the words that a misspelt one may stand for, and judges whether a word is misspelt."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import repeat
from operator import itemgetter

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.spelling.edit_costs import assumed_edits, blended, read_edits
from foreword.prediction.spelling.error_model import ErrorModel
from foreword.prediction.spelling.near_words import NearWords
from foreword.prediction.spelling.word_formation import is_well_formed, mended_compounds
from foreword.prediction.text.languages import word_set
from foreword.prediction.tuning import Tuning

SHORTEST_CORRECTED = 3
TYPICAL = 1e-4  # a word's probability
_COST_PER_LETTER = 3.0  # at most
# An unknown word is a misspelling if a correction is likelier than a * exp(-b * its length).
_NEW_WORD = 1e-3, 1.15
_NEW_NAME = 0.3, 1.6
_AGAINST_COMPOUND = 0.1
_LEAST_FOR_NAME = 8e-6  # the rate of a word that it is a slip for. Many names are near rarer ones.
_WELL_FORMED = 3e-6  # at least, for what looks like an inflection or a compound
# So is one of this length that sounds like a word of this rate, at no more than these costs.
_WORD_BY_EAR = 5, 0
_NAME_BY_EAR = 7, 3e-5
_HEARD_COST, _HEARD_COST_PER_LETTER = 9.0, 1.2
_PLAINLY_HEARD_COST = 4.0

# A word that the model lacks: its key, form and probability.
OwnWord = tuple[str, str, float]


class Suspicion(IntEnum):
    """How much a word looks like a misspelling."""

    NONE = 0
    SOME = 1
    PLAIN = 2


class Corrector:
    """A noisy-channel spelling corrector over one model's words."""

    def __init__(self, model: Model, tuning: Tuning) -> None:
        self._model, self._tuning = model, tuning
        self.near = NearWords(model)
        self._stop_words = word_set(model.tokenizer.language.stop_words)
        self.suspicion = lru_cache(maxsize=20_000)(self._suspicion)

    def is_misspelt(self, word: str) -> bool:
        """Whether `word` is better explained as a slip than as a word that the model lacks."""
        return bool(self.suspicion(word))

    def corrections(
        self, key: str, probabilities: Floats, own: Sequence[OwnWord] = ()
    ) -> Iterator[tuple[float, str]]:
        """For a word that may be unfinished: scores and forms, best first.

        `probabilities` starts with those of the vocabulary.
        """
        sound, *own_sounds = self._model.phonetics.respell([key, *(word[0] for word in own)])
        words = self.near.search(key, sound, probabilities, finished=False)
        keys = self.near.keys(words) + [word[0] for word in own]
        found: list[tuple[float, str | int]] = list(self._splits(key, probabilities))
        if keys:
            sounds = [*self._model.sounds.respellings(words, repeat(sound)), *own_sounds]
            by_way = self._error_model.costs([[key], [sound]], [keys, sounds])
            whole, begun = self._by_both_ways(by_way, [key] * len(keys), keys)
            costs = np.minimum(whole, begun + self._tuning.unfinished_cost)
            # A word that the letters start as they are is a completion, and is scored as one.
            costs[by_way[1, 0] < 0.01] = np.inf
            priors = np.append(self.near.priors(words, probabilities), [word[2] for word in own])
            scores = self._scores(key, costs, priors).tolist()
            found += zip(scores, words.tolist() + [word[1] for word in own], strict=True)
        for score, word in sorted(found, key=itemgetter(0), reverse=True):
            if score:
                yield score, word if isinstance(word, str) else self.near.form(word)

    def costs(self, typed: Sequence[Sequence[str]], words: Sequence[Sequence[str]]) -> Floats:
        """Of each typed text for the whole word in its place. Both are given as keys and sounds."""
        costs: Floats = self._by_both_ways(
            self._error_model.costs(typed, words), typed[0], words[0]
        )[0]
        return costs

    def splits(self, key: str) -> Iterator[tuple[int, int]]:
        """The pairs of words that it is made of."""
        words = self._model.vocabulary
        for at in range(1, len(key) - 1):
            for first in words.with_key(key[:at])[:1]:
                for second in words.with_key(key[at:])[:1]:
                    if not (words.misspelt[first] or words.misspelt[second]):
                        yield first, second

    def may_be_compound(self, first: int, second: int) -> bool:
        """Writers join two such words on purpose: `homecourt`."""
        keys = self._model.vocabulary.keys
        return all(len(keys[w]) > 2 and keys[w] not in self._stop_words for w in (first, second))

    @cached_property
    def _error_model(self) -> ErrorModel:
        costs = self._tuning.slips
        assumed = assumed_edits(self._model.tokenizer.language, costs)
        learned = map(read_edits, self._model.header.get("edits", [{}, {}]))
        return ErrorModel([blended(assumed, edits, costs) for edits in learned], costs)

    def _by_both_ways(self, by_way: Floats, typed: Sequence[str], keys: Sequence[str]) -> Floats:
        tuning = self._tuning
        spelled, heard = by_way[:, 0], by_way[:, 1] + tuning.by_sound_cost
        costs: Floats = np.minimum(spelled, heard) + tuning.dearer_way_share * np.abs(
            spelled - heard
        )
        costs[0] -= tuning.single_slip_bonus * (cpdist(typed, keys, scorer=OSA.distance) <= 1)
        return costs

    def _scores(self, key: str, costs: Floats, priors: Floats) -> Floats:
        """The chance that each word is meant and is typed as `key`; 0 if it is too far off."""
        tuning = self._tuning
        is_near = costs <= min(tuning.highest_cost, _COST_PER_LETTER * len(key))
        tempered = TYPICAL * (priors / TYPICAL) ** tuning.prior_power
        return np.asarray(tempered * np.exp(-costs) * is_near)

    def _splits(self, key: str, probabilities: Floats) -> Iterator[tuple[float, str]]:
        words, trie = self._model.vocabulary, self._model.trie
        for first, second in self.splits(key):
            both = probabilities.item(first) * trie.terms((first,)).probability(second)
            score = both * math.exp(-self._tuning.run_together_cost)
            score *= _AGAINST_COMPOUND if self.may_be_compound(first, second) else 1
            yield score, f"{words.form(first)} {words.form(second)}"

    def _suspicion(self, word: str) -> Suspicion:
        model = self._model
        stem = model.stem(word)
        if model.knows(word) or model.knows(stem):
            return Suspicion.NONE if model.is_right(word) else Suspicion.PLAIN
        key = model.tokenizer.key(stem)
        if len(key) < SHORTEST_CORRECTED or stem.isupper():
            return Suspicion.NONE
        if found := self._by_common_words(key, is_name=not stem.islower()):
            return found
        is_bad_compound = not is_well_formed(model, key) and any(mended_compounds(model, stem))
        return Suspicion.PLAIN if is_bad_compound else Suspicion.NONE

    def _by_common_words(self, key: str, *, is_name: bool) -> Suspicion:
        """Only common words count: a term may well be one letter from some rare word."""
        model = self._model
        likelihood, per_letter = _NEW_NAME if is_name else _NEW_WORD
        least = likelihood * math.exp(-per_letter * len(key))
        if is_formed := is_well_formed(model, key):
            least = max(least, _WELL_FORMED)
        # A name is close to some pair of words all too easily, and a compound is one.
        may_be_two = not (is_name or model.tokenizer.language.compound_links)
        if may_be_two and any(score > least for score, _ in self._splits(key, model.frequencies)):
            return Suspicion.PLAIN
        [sound] = model.phonetics.respell([key])
        if not len(words := self.near.search_common(key, sound)):
            return Suspicion.NONE
        keys, rates = self.near.keys(words), model.frequencies[words]
        by_way = self._error_model.costs(
            [[key], [sound]], [keys, model.sounds.respellings(words, repeat(sound))]
        )
        scores = self._scores(key, self._by_both_ways(by_way, [key] * len(keys), keys)[0], rates)
        # One who spells by ear gets the letters far wrong, and the sounds nearly right.
        shortest, least_rate = _NAME_BY_EAR if is_name else _WORD_BY_EAR
        is_by_ear = by_way[0, 1] <= min(_HEARD_COST, _HEARD_COST_PER_LETTER * len(key))
        is_by_ear &= (rates > least_rate) & (
            len(key) >= shortest and model.has_dictionary and not is_formed
        )
        is_slip = (scores > least) & (rates > _LEAST_FOR_NAME * is_name)
        if (is_slip | is_by_ear & (by_way[0, 1] <= _PLAINLY_HEARD_COST)).any():
            return Suspicion.PLAIN
        return Suspicion.SOME if is_by_ear.any() else Suspicion.NONE
