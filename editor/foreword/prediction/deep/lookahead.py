"""Has the network write on after a likely word, for a phrase."""

import numpy as np

from foreword.prediction.adaptation.distribution import Step
from foreword.prediction.deep.first_tokens import FirstTokens, spelled
from foreword.prediction.deep.network import Network
from foreword.prediction.model.columns import Floats
from foreword.prediction.tuning import Tuning


class PhraseLookahead:
    """One further step of the network after a likely word."""

    def __init__(
        self, network: Network, words: FirstTokens, frequencies: Floats, tuning: Tuning
    ) -> None:
        self._words, self._tuning = words, tuning
        # For each token, the commonest word that starts with it, its case, and its share of it.
        self._commonest = np.zeros((network.size + 1, 2), np.int32)
        self._shares = np.zeros(network.size + 1, np.float32)
        self._shares[network.encode(",")[0]] = 1
        order = frequencies.argsort(kind="stable")[::-1]
        for capital in (True, False):
            tokens = words.of(True, capital)
            totals = np.bincount(tokens, frequencies)
            distinct, firsts = np.unique(tokens[order], return_index=True)
            self._commonest[distinct, 0], self._commonest[distinct, 1] = order[firsts], capital
            self._shares[distinct] = frequencies[order[firsts]] / totals[distinct]

    def steps(self, following: Floats) -> list[Step]:
        """What likely follows a word, from the tokens that may.

        One step only: with a second, the bar would often come too late.
        """
        odds = following * self._shares[:-1]
        token = int(odds.argmax())
        is_likely = odds.item(token) >= self._tuning.deep_phrase_least
        return [(self._form(token), odds.item(token))] if is_likely else []

    def _form(self, token: int) -> str:
        word, capital = self._commonest[token].tolist()
        return spelled(self._words.form(word), False, capital) if word else ","
