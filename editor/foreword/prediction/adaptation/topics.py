"""Tells from a document's words whether it is on one of the user's topics."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from foreword.prediction.adaptation.overlays import NumberedOverlay
from foreword.prediction.model.columns import Floats, Ids
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.tuning import Overlays

_TOKENS_READ = 300
# Commoner words tell the kind of writing, and not its subject.
_MOST_COMMON = 3e-4
_DISCOUNT = 0.8  # A word that a text has once may be there by chance.


class TopicClassifier:
    """A naive Bayes classifier in which each distinct word has one vote. Immutable."""

    def __init__(
        self, model: Model, topics: Sequence[NumberedOverlay], size: int, tuning: Overlays
    ) -> None:
        self._topics, self._least = topics, tuning.evident_above
        # The last row is for words that only the document has.
        rates = np.zeros(size + 1, np.float32)
        rates[: len(model.frequencies)] = model.frequencies
        ratios = np.zeros((size + 1, len(topics)), np.float32)
        for column, topic in enumerate(topics):
            words, counts = topic.overlay.words, topic.overlay.counts
            for row in np.flatnonzero(topic.ids >= len(model.frequencies)).tolist():
                rates[topic.ids[row]] = model.rate(words[row])
            in_topic = np.maximum(counts - _DISCOUNT, 0) / counts.sum()
            np.add.at(ratios[:, column], topic.ids, in_topic / rates[topic.ids])
        votes = np.log1p(tuning.topic_share * (ratios - 1))
        self._votes = votes.clip(None, tuning.loudest_vote) * (rates < _MOST_COMMON)[:, None]

    def judge(self, ids: Ids) -> NumberedOverlay | None:
        """The topic of the text that ends with these tokens, if any is evident."""
        totals = self._totals(ids[-_TOKENS_READ:])
        best = int(totals.argmax())
        return self._topics[best] if totals[best] > self._least else None

    def evident_in(self, ids: Ids) -> list[NumberedOverlay]:
        """Each topic that is evident somewhere in a text."""
        starts = range(0, max(1, len(ids)), _TOKENS_READ // 3)
        best = np.max([self._totals(ids[at : at + _TOKENS_READ]) for at in starts], axis=0)
        return list(compress(self._topics, best > self._least))

    def _totals(self, ids: Ids) -> Floats:
        totals: Floats = self._votes.take(list(set(ids.tolist())), axis=0, mode="clip").sum(axis=0)
        return totals
