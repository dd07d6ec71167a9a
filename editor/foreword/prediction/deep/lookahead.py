"""Has the network write on after a likely word, for a phrase."""

import numpy as np

from foreword.prediction.adaptation.distribution import Step
from foreword.prediction.deep.first_tokens import FirstTokens, spelled
from foreword.prediction.deep.network import Network, Tokens
from foreword.prediction.model.columns import Floats
from foreword.prediction.tuning import Tuning

_MOST_TOKENS = 40


class PhraseLookahead:
    """One further step of the network after a likely word."""

    def __init__(
        self, network: Network, words: FirstTokens, frequencies: Floats, tuning: Tuning
    ) -> None:
        self._network, self._tuning = network, tuning
        # For each token, the commonest word that starts with it, and that word's share of it.
        self._forms: dict[int, str] = {network.encode(",")[0]: ","}
        self._shares = np.zeros(network.size + 1, np.float32)
        self._shares[list(self._forms)] = 1
        for capital in (True, False):
            tokens = words.of(True, capital)
            totals = np.bincount(tokens, frequencies)
            order = frequencies.argsort(kind="stable")
            commonest = dict(zip(tokens[order].tolist(), order.tolist(), strict=True))
            for token, word in commonest.items():
                self._forms[token] = spelled(words.forms[word], True, capital)
                self._shares[token] = frequencies[word] / totals[token]

    def steps(self, context: Tokens, word: str) -> list[Step]:
        """What likely follows `word`. If the writer takes it, the network has read it already.

        One step only: with a second, the bar would often come too late.
        """
        tokens = self._network.encode(word)
        if len(tokens) > _MOST_TOKENS:
            return []
        odds = self._network.after(np.append(context, tokens)) * self._shares[:-1]
        token = int(odds.argmax())
        is_likely = odds.item(token) >= self._tuning.deep_phrase_least
        return [(self._forms[token].strip(), odds.item(token))] if is_likely else []
