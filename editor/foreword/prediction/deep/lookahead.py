"""Has the network write on after a likely word, for a phrase."""

import numpy as np

from foreword.prediction.adaptation.distribution import Step
from foreword.prediction.deep.first_tokens import FirstTokens, spelled
from foreword.prediction.deep.network import Network, Tokens
from foreword.prediction.model.columns import Floats
from foreword.prediction.tuning import Tuning

_MOST_STEPS = 3


class PhraseLookahead:
    """A few further steps of the network after a likely word."""

    def __init__(
        self, network: Network, words: FirstTokens, frequencies: Floats, tuning: Tuning
    ) -> None:
        self._network, self._words, self._tuning = network, words, tuning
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

    def steps(self, read: Tokens, following: Floats) -> list[Step]:
        """What likely comes after the tokens `read`, from what may follow them."""
        steps: list[Step] = []
        least = self._tuning.deep_phrase_least
        while True:
            odds = following * self._shares[:-1]
            token = int(odds.argmax())
            if odds.item(token) < least:
                return steps
            steps.append((form := self._form(token), odds.item(token)))
            # A wrong last word would spoil the whole phrase, and each step delays the bar.
            least = self._tuning.deep_longer_phrase_least
            if len(steps) == _MOST_STEPS or odds.item(token) < self._tuning.deep_write_on_above:
                return steps
            read = np.append(read, self._network.encode(form if form == "," else f" {form}"))
            following = self._network.after(read)

    def _form(self, token: int) -> str:
        word, capital = self._commonest[token].tolist()
        return spelled(self._words.form(word), False, bool(capital)) if word else ","
