"""Has the network write on after a likely word, for a phrase."""

import numpy as np

from foreword.prediction.columns import Floats
from foreword.prediction.deep.first_tokens import FirstTokens, spelled
from foreword.prediction.deep.network import Network, Tokens
from foreword.prediction.odds import Step
from foreword.prediction.tuning import Tuning

_MOST_TOKENS = 40


class Foresight:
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
        """What likely follows `word`. If the writer takes it, the network has read it already."""
        tokens, text = context, word
        steps: list[Step] = []
        probability = 1.0
        while len(steps) < self._tuning.deep_phrase_steps:
            tokens = np.append(tokens, self._network.encode(text))
            if len(tokens) > len(context) + _MOST_TOKENS:
                break
            odds = self._network.after(tokens) * self._shares[:-1]
            token = int(odds.argmax())
            probability *= odds.item(token)
            if probability < self._tuning.deep_phrase_least:
                break
            text = self._forms[token]
            steps.append((text.strip(), odds.item(token)))
        return steps
