"""An overlay in a lexicon's ids, and its part in the mixture."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from foreword.prediction.adaptation.mixture import MixtureComponent
from foreword.prediction.model.columns import Floats, Ids
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.tuning import Overlays


class NumberedOverlay:
    """An overlay at one strength, and the lexicon's id of each of its words. Immutable."""

    def __init__(self, overlay: Overlay, ids: Ids, tuning: Overlays, strength: float = 1) -> None:
        self.overlay, self.ids, self._tuning = overlay, ids, tuning
        self._weight = overlay.weight * strength
        # However long its texts are, they must not drown the document's own words.
        share = min(tuning.word_weight, tuning.most_words / float(overlay.counts.sum()))
        self.uses: Floats = overlay.counts * np.float32(share * strength)

    @cached_property
    def on_topic(self) -> NumberedOverlay:
        """As it counts in a document that is like its texts."""
        return NumberedOverlay(self.overlay, self.ids, self._tuning, self._tuning.on_topic_strength)

    def components(
        self, context: Sequence[str], backoff_mass: float, most_words: float
    ) -> Iterator[MixtureComponent]:
        """What follows each ending of `context` in its texts, unless that is too many words."""
        overlay, tuning = self.overlay, self._tuning
        terms = overlay.trie.terms(tuple([overlay.numbers.get(w, UNKNOWN_ID) for w in context]))
        weight = self._weight * backoff_mass**tuning.backoff_power
        trusts = tuning.trust[: len(terms.spans)]
        for (level, start, stop, share), mass, trust in zip(
            terms.spans, terms.masses(), reversed(trusts), strict=True
        ):
            if stop - start <= most_words:
                words = self.ids.take(level.words[start:stop])
                scores = level.scores.of_context(start, stop, share)
                yield MixtureComponent(words, scores, mass, weight * trust * mass)
