"""Scores the words that a misspelt one may stand for, and judges whether a word is misspelt."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np

from foreword.prediction.keys.keyboards import neighbours
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.respelling import respell
from foreword.prediction.model.sounds import Words
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.spelling.error_model import ErrorModel
from foreword.prediction.spelling.near_words import NearWords, edit_distances
from foreword.prediction.text.tokens import without_possessive
from foreword.prediction.tuning import Tuning

SHORTEST_CORRECTED = 3
_SHORTEST_STEM, _LONGEST_ENDING = 5, 3
_TYPICAL = 1e-4  # a word's probability
_COST_PER_LETTER = 3.0  # at most
# An unknown word is a misspelling if a correction is likelier than a * exp(-b * its length).
_NEW_WORD = 1e-3, 1.15
_NEW_NAME = 0.3, 1.6

# A word that the model lacks: its key, form and probability.
OwnWord = tuple[str, str, float]


class Corrector:
    """A noisy-channel spelling corrector over one model's words."""

    def __init__(self, model: Model, tuning: Tuning) -> None:
        self._model, self._tuning = model, tuning
        self._near = NearWords(model)
        self._error_model = ErrorModel(tuning.slips, neighbours(model.language))
        self.is_misspelt = lru_cache(maxsize=20_000)(self._is_misspelt)

    def corrections(
        self,
        key: str,
        probabilities: Floats,
        own: Sequence[OwnWord] = (),
        *,
        finished: bool = False,
    ) -> Iterator[tuple[float, str]]:
        """Scores and forms, best first. `probabilities` starts with those of the vocabulary."""
        sound, *own_sounds = respell([key, *(word[0] for word in own)], self._model.language)
        words = self._near.search(key, sound, probabilities, finished)
        scores = self._scores(key, sound, words, probabilities, finished, own, own_sounds)
        found: list[tuple[float, str | int]] = [
            *zip(scores, words.tolist() + [word[1] for word in own], strict=True),
            *self._splits(key, probabilities),
        ]
        for score, word in sorted(found, key=itemgetter(0), reverse=True):
            if score:
                yield score, word if isinstance(word, str) else self._near.form(word)

    def _scores(
        self,
        key: str,
        sound: str,
        words: Words,
        probabilities: Floats,
        finished: bool,
        own: Sequence[OwnWord] = (),
        own_sounds: Sequence[str] = (),
    ) -> list[float]:
        """The chance that each word is meant and is typed as `key`; 0 if it is too far off."""
        keys = self._near.keys(words) + [word[0] for word in own]
        if not keys:
            return []
        tuning = self._tuning
        sounds = [*self._model.sounds.respellings(words), *own_sounds]
        spelled, heard = self._error_model.costs([key, sound], [keys, sounds]).swapaxes(0, 1)
        heard += tuning.by_sound_cost
        cheaper = np.minimum(spelled, heard)
        costs, partly = cheaper + tuning.dearer_way_share * np.abs(spelled - heard)
        costs -= tuning.single_slip_bonus * (edit_distances(key, keys) <= 1)
        if not finished:
            np.minimum(costs, partly + tuning.unfinished_cost, out=costs)
            # A word that the letters start as they are is a completion, and is scored as one.
            costs[spelled[1] < 0.01] = np.inf
        costs[costs > min(tuning.highest_cost, _COST_PER_LETTER * len(key))] = np.inf
        priors = np.append(self._near.priors(words, probabilities), [word[2] for word in own])
        scores: list[float] = (
            _TYPICAL * (priors / _TYPICAL) ** tuning.prior_power * np.exp(-costs)
        ).tolist()
        return scores

    def _splits(self, key: str, probabilities: Floats) -> Iterator[tuple[float, str]]:
        words, trie = self._model.vocabulary, self._model.trie
        for at in range(1, len(key) - 1):
            for first in words.with_key(key[:at])[:1]:
                for second in words.with_key(key[at:])[:1]:
                    if not (words.misspelt[first] or words.misspelt[second]):
                        both = probabilities.item(first) * trie.terms((first,)).probability(second)
                        score = both * math.exp(-self._tuning.run_together_cost)
                        yield score, f"{words.form(first)} {words.form(second)}"

    def _has_known_stem(self, key: str) -> bool:
        """No list holds every form of an inflected word."""
        stem = key[: max(_SHORTEST_STEM, len(key) - _LONGEST_ENDING)]
        found = (words.starting_with(stem) for words in (self._model.vocabulary, self._model.rare))
        return len(key) > _SHORTEST_STEM and any(rows.start < rows.stop for rows in found)

    def _is_misspelt(self, word: str) -> bool:
        """Whether `word` is better explained as a slip than as a word that the model lacks."""
        model = self._model
        stem = without_possessive(word)
        if (known := model.token_id(stem, False)) != UNKNOWN_ID:
            return bool(model.vocabulary.misspelt[known])
        key = model.tokenizer.key(stem)
        if len(key) < SHORTEST_CORRECTED or stem.isupper() or model.knows(stem):
            return False
        if model.endings and self._has_known_stem(key):
            return False
        # Only common words count here: a term may well be one letter from some rare word.
        [sound] = respell([key], model.language)
        words = self._near.search_common(key, sound)
        scores = self._scores(key, sound, words, model.frequencies, finished=True)
        # A name is close to some pair of words all too easily, and a compound is one.
        if stem.islower() and not model.tokenizer.language.compound_links:
            scores += [score for score, _ in self._splits(key, model.frequencies)]
        likelihood, per_letter = _NEW_WORD if stem.islower() else _NEW_NAME
        return max(scores, default=0) > likelihood * math.exp(-per_letter * len(key))
