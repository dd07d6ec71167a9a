"""Tells from a document's words which overlays it is like, and so which of them count."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from foreword.prediction.adaptation.overlays import NumberedOverlay
from foreword.prediction.adaptation.styles import last_tokens
from foreword.prediction.model.columns import Ids
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.tuning import Overlays

_TOKENS_READ = 300
# Commoner words tell the kind of writing, and not its subject.
_MOST_COMMON = 3e-4
_DISCOUNT = 0.8  # A word that a text has once may be there by chance.


class InUse(NamedTuple):
    """The overlays that count at one place, and the name of the topic among them."""

    overlays: tuple[NumberedOverlay, ...] = ()
    topic: str = ""


class TopicClassifier:
    """A naive Bayes classifier in which each distinct word has one vote. Immutable.

    The model's own overlays always count, and more where they fit. A topic counts only there.
    """

    def __init__(
        self,
        model: Model,
        own: Sequence[NumberedOverlay],
        topics: Sequence[NumberedOverlay],
        tuning: Overlays,
    ) -> None:
        self._own, self._tuning = own, tuning
        self.topics = {one.overlay.name: one for one in topics}
        every = [*own, *self.topics.values()]
        # The last row is for words that only the document has.
        size = 1 + max(len(model.frequencies), *(int(one.ids.max()) + 1 for one in every))
        rates = np.zeros(size, np.float32)
        rates[: len(model.frequencies)] = model.frequencies
        ratios = np.zeros((size, len(every)), np.float32)
        for column, one in enumerate(every):
            words, counts = one.overlay.words, one.overlay.counts
            for row in np.flatnonzero(one.ids >= len(model.frequencies)).tolist():
                rates[one.ids[row]] = model.rate(words[row])
            in_texts = np.maximum(counts - _DISCOUNT, 0) / counts.sum()
            np.add.at(ratios[:, column], one.ids, in_texts / rates[one.ids])
        votes = np.log1p(tuning.topic_share * (ratios - 1))
        self._votes = votes.clip(None, tuning.loudest_vote) * (rates < _MOST_COMMON)[:, None]
        self._judged = lru_cache(maxsize=4)(self._judge)

    def judge(self, ids: Ids, declared: str | None) -> InUse:
        """For the text that ends with these tokens. A `declared` topic may be "", for none."""
        return self._judged(last_tokens(ids, _TOKENS_READ), declared)

    def evident_in(self, ids: Ids) -> list[Overlay]:
        """Each topic that is evident somewhere in a text."""
        names = {
            name
            for at in range(0, len(ids), _TOKENS_READ // 3)
            for name, evidence in self._evidence(ids[at : at + _TOKENS_READ])[1].items()
            if evidence > self._tuning.evident_above
        }
        return [self.topics[name].overlay for name in names]

    def _judge(self, packed_ids: bytes, declared: str | None) -> InUse:
        of_own, of_topics = self._evidence(np.frombuffer(packed_ids, np.int32))
        overlays = tuple(
            one.on_topic if evidence > self._tuning.alike_above else one
            for one, evidence in zip(self._own, of_own, strict=True)
        )
        name = declared or ""
        if declared is None and max(of_topics.values(), default=0) > self._tuning.evident_above:
            name = max(of_topics, key=of_topics.__getitem__)
        topic = self.topics.get(name)
        return InUse((*overlays, topic.on_topic), name) if topic else InUse(overlays)

    def _evidence(self, ids: Ids) -> tuple[list[float], dict[str, float]]:
        words = np.sort(ids)
        is_new = np.ones(len(words), np.float32)
        is_new[1:] = words[1:] != words[:-1]
        totals = (is_new @ self._votes.take(words, axis=0, mode="clip")).tolist()
        own = len(self._own)
        return totals[:own], dict(zip(self.topics, totals[own:], strict=True))
