"""Tells the kind of text from its words."""

import math
from functools import lru_cache

import numpy as np

from foreword.prediction.model.columns import Ids
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.text.style_names import GENERAL

_TOKENS_READ = 200
_STEP, _SHORT_TEXT = 8, 50
# No single word may settle it.
_LOUDEST_VOTE = 2.0
# A document that opens with a greeting is an e-mail, unless its words say much else.
_GREETING_VOTE = 3.0


def last_tokens(ids: Ids, count: int) -> bytes:
    """As a key for a cache. One more word changes little in a long text, so they move in steps."""
    stop = len(ids) - len(ids) % _STEP * (len(ids) > _SHORT_TEXT)
    return ids[max(0, stop - count) : stop].tobytes()


class StyleClassifier:
    """A naive Bayes classifier of the kind of text."""

    def __init__(self, model: Model, evidence: float) -> None:
        self._styles = list(model.styles)
        # The last row is for words outside the vocabulary, which have no vote.
        self._votes = np.zeros((len(model.vocabulary) + 1, len(self._styles)), np.float32)
        for column, style in enumerate(self._styles):
            ratios = np.log(model.style_frequencies(style) / model.frequencies)
            self._votes[:-1, column] = evidence * ratios.clip(-_LOUDEST_VOTE, _LOUDEST_VOTE)
        self._ones = np.ones(_TOKENS_READ, np.float32)
        self._judged = lru_cache(maxsize=4)(self._judge)

    def judge(self, ids: Ids, greeted: bool) -> tuple[str, float]:
        """The likeliest style, and its probability."""
        return self._judged(last_tokens(ids, _TOKENS_READ), greeted)

    def _judge(self, packed_ids: bytes, greeted: bool) -> tuple[str, float]:
        votes = self._votes.take(np.frombuffer(packed_ids, np.int32), axis=0, mode="clip")
        totals = dict(zip(self._styles, (self._ones[: len(votes)] @ votes).tolist(), strict=True))
        if greeted and "email" in totals:
            totals["email"] += _GREETING_VOTE
        totals = {GENERAL: 0.0, **totals}
        best = max(totals, key=totals.__getitem__)
        return best, 1 / sum(math.exp(total - totals[best]) for total in totals.values())
