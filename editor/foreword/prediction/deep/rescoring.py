"""Mixes the network's odds for the next token into the n-grams' odds for the next word.

The words that start with one token share its probability as the n-grams would have it.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.adaptation.distribution import Rescoring
from foreword.prediction.deep.context import context_tokens
from foreword.prediction.deep.first_tokens import FirstTokens, spelled
from foreword.prediction.deep.lookahead import PhraseLookahead
from foreword.prediction.deep.messages import Opening, Question
from foreword.prediction.deep.network import Network
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.word_list import UNKNOWN_ID, WordList

# The least that a word is taken to be written with a capital, or without.
_LEAST_CASE_SHARE = 0.004
_CAPITAL_IF_NEUTRAL = 0.5


class NeuralRescorer:
    """A rescorer of the n-grams' distribution by the network's."""

    def __init__(self, network: Network, opening: Opening) -> None:
        self._network, self._tuning = network, opening.tuning
        vocabulary, rare = WordList(opening.vocabulary), WordList(opening.rare)
        self._first_own = len(vocabulary)
        self._words = FirstTokens(network, map(vocabulary.form, range(len(vocabulary))))
        self._rare = FirstTokens(network, map(rare.form, range(len(rare))))
        self._rare_shares = opening.rare_shares
        self._rare_totals = {
            way: self._totals(self._rare.of(*way), self._rare_shares)
            for way in product((False, True), repeat=2)
        }
        is_lower = np.array([form.islower() for form in self._words.forms])
        shares = vocabulary.capital_shares(slice(None))
        self._capital_shares = is_lower * shares.clip(_LEAST_CASE_SHARE, 0.5)
        self._lookahead = PhraseLookahead(network, self._words, opening.frequencies, self._tuning)

    def refine(self, question: Question) -> Rescoring:
        self._words.replace_from(self._first_own + question.own_words_kept, question.new_own_words)
        spaced, capital = question.text.endswith(" "), question.capital
        context = context_tokens(self._network, question.text)
        if not len(context):
            # The first place has huge activations, and in 8 bits its own output is far off.
            return Rescoring(question.probabilities)
        following = self._network.after(context)

        words, first_own = question.probabilities.copy(), self._first_own
        usual = words[: len(self._words.forms)]
        unknown = words.item(UNKNOWN_ID)
        # Each word is two: as its place would have it, and in the other case.
        if capital:
            other = usual[:first_own] * np.float32(_LEAST_CASE_SHARE)
        elif question.case_neutral:
            other = usual[:first_own] * np.float32(_CAPITAL_IF_NEUTRAL) * (self._capital_shares > 0)
        else:
            other = usual[:first_own] * self._capital_shares
        usual[:first_own] -= other
        usual_tokens = self._words.of(spaced, capital)
        other_tokens = self._words.of(spaced, not capital)[:first_own]
        factors = self._factors(
            following,
            self._totals(usual_tokens, usual)
            + self._totals(other_tokens, other)
            + self._rare_totals[spaced, capital] * unknown,
        )
        usual *= factors.take(usual_tokens)
        other *= factors.take(other_tokens)
        rare = self._rare_shares * factors.take(self._rare.of(spaced, capital))
        if capital:
            usual[:first_own] += other

        is_word = usual_tokens < self._network.size
        scores = usual * is_word
        best = int(scores.argmax())
        next_best = np.partition(scores, -5)[-5] if len(scores) > 5 else 0
        steps = {}
        if scores[best] > self._tuning.deep_phrase_lead * next_best:
            first = spelled(self._words.forms[best], spaced, capital)
            steps[best] = self._lookahead.steps(context, first)
        return Rescoring(words, rare, None if capital else other, steps)

    def _totals(self, tokens: NDArray[np.intp], weights: Floats) -> Floats:
        return np.bincount(tokens, weights, self._network.size + 1)[:-1].astype(np.float32)

    def _factors(self, following: Floats, weights: Floats) -> Floats:
        """By token, what its words' probabilities are multiplied by. The sum stays the same."""
        share = self._tuning.deep_share
        ratios = following / (weights + np.float32(1e-12))
        ratios *= share * weights.sum() / ((ratios * weights).sum() + 1e-30)
        ratios += 1 - share
        return np.append(ratios, np.float32(1))
