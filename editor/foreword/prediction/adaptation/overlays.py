"""An overlay in a lexicon's ids: its part in the mixture, and the evidence for it as a topic."""

from collections.abc import Iterator, Sequence

import numpy as np

from foreword.prediction.adaptation.mixture import MixtureComponent
from foreword.prediction.model.columns import Floats, Ids
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.tuning import Overlays


class NumberedOverlay:
    """An overlay, and the lexicon's id of each of its words. Immutable."""

    def __init__(self, overlay: Overlay, ids: Ids, tuning: Overlays) -> None:
        self.overlay, self.ids, self._tuning = overlay, ids, tuning
        # However long its texts are, they must not drown the document's own words.
        share = min(tuning.word_weight, tuning.most_words / float(overlay.counts.sum()))
        self.uses: Floats = overlay.counts * np.float32(share)

    def components(self, context: Sequence[str], backoff_mass: float) -> Iterator[MixtureComponent]:
        """What follows each ending of `context` in its texts."""
        overlay = self.overlay
        terms = overlay.trie.terms(tuple(overlay.numbers.get(w, UNKNOWN_ID) for w in context))
        if terms.spans:
            tuning = self._tuning
            weight = overlay.weight * backoff_mass**tuning.backoff_power
            trusts = tuning.trust[len(terms.spans) - 1 :: -1]
            for (words, scores), mass, trust in zip(
                terms.longer(1), terms.masses(), trusts, strict=True
            ):
                yield MixtureComponent(self.ids.take(words), scores, mass, weight * trust * mass)
