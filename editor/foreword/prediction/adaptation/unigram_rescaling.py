"""Makes the words that this writer uses likelier wherever the model would allow them.

This is unigram rescaling (Kneser, Peters and Klakow, 1997).
"""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np

from foreword.prediction.model.columns import Floats, Ids
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.trie import Terms
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.tuning import Tuning


class UnigramRescaler:
    """A factor for each word, from how often the document and the profile use it."""

    def __init__(self, model: Model, tuning: Tuning) -> None:
        self._model, self._tuning = model, tuning
        self._first_own = len(model.vocabulary)
        self.uses = self._factors = self._expected = np.zeros(0, np.float32)
        # The single words' probabilities with the factors applied are kept up to date, because
        # each pass over the vocabulary costs as much as the rest of a suggestion.
        self._blend: tuple[str, float] | None = None
        self._plain = self._boosted = self.uses
        self._total = 0.0

    def recount(self, size: int, counts: Iterable[tuple[Ids, Floats | np.float32]]) -> None:
        tuning, frequencies = self._tuning, self._model.frequencies
        if len(self._expected) != size:
            unseen = frequencies[UNKNOWN_ID] * tuning.new_word_share
            padded = np.pad(frequencies, (0, size - self._first_own), constant_values=unseen)
            self._expected = padded * tuning.own_words_prior
        self.uses = np.zeros(size, np.float32)
        # A word outside the vocabulary lasts only as long as some text holds it.
        self._factors = np.zeros(size, np.float32)
        self._factors[: self._first_own] = 1
        for words, uses in counts:
            np.add.at(self.uses, words, uses)
        used = np.flatnonzero(self.uses)
        self._factors[used] = self._factor(self.uses[used], self._expected[used])
        self._blend = None

    def count(self, words: Ids) -> None:
        for word in words.tolist():
            self.uses[word] = uses = self.uses.item(word) + 1
            self._factors[word] = factor = self._factor(uses, self._expected.item(word))
            if self._blend and word < self._first_own:
                boosted = self._plain.item(word) * factor
                self._total += boosted - self._boosted.item(word)
                self._boosted[word] = boosted

    def distribution(
        self, parts: list[tuple[Terms, float]], style: str, mass: float, endings: Floats | None
    ) -> Floats:
        """The general model's terms and perhaps a style's, by their shares, summing to `mass`."""
        self._use_blend(style, round(1 - parts[0][1], 1))
        backoff_mass = sum(terms.backoff_mass * share for terms, share in parts)
        rows = [row for terms, share in parts for row in terms.longer(share)]
        rows = rows or [(np.zeros(0, np.intp), np.zeros(0, np.float32))]
        words = np.concatenate([row[0] for row in rows], dtype=np.intp)
        scores = np.concatenate([row[1] for row in rows])
        scores *= self._factors.take(words)
        unknown = parts[0][0].probability(UNKNOWN_ID) * self._tuning.new_word_share
        own = self._factors[self._first_own :]
        singles, total = self._boosted, self._total
        if endings is not None and self._model.endings:
            singles = singles * endings.take(self._model.endings.vocabulary_classes)
            # The unknown token's share is left whole: the rare words divide it by their endings.
            singles[UNKNOWN_ID] = self._boosted[UNKNOWN_ID]
            total = float(singles.sum())
        scale = mass / (backoff_mass * total + float(scores.sum()) + unknown * float(own.sum()))

        probabilities = np.empty(len(self._factors), np.float32)
        np.multiply(singles, backoff_mass * scale, out=probabilities[: self._first_own])
        np.multiply(own, unknown * scale, out=probabilities[self._first_own :])
        scores *= scale
        np.add.at(probabilities, words, scores)
        return probabilities

    def _factor[Number: (float, Floats)](self, uses: Number, expected: Number) -> Number:
        factor: Any = (1 + uses / expected) ** self._tuning.own_words_power
        return cast(Number, factor)

    def _use_blend(self, style: str, share: float) -> None:
        if self._blend != (style, share):
            general = self._model.trie.unigrams
            styled = self._model.styles.get(style, self._model.trie).unigrams
            self._blend = style, share
            self._plain = general + (styled - general) * np.float32(share)
            self._boosted = self._plain * self._factors[: self._first_own]
            self._total = float(self._boosted.sum())
