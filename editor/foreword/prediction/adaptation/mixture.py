"""The formula that joins the model with what this writer has written.

    P(w) = S(w) + (1 - sum of S) * (M(w) + sum of weight_i * C_i(w)) / (1 + sum of weight_i)

M is the model's probability, each C_i a component, and S what a greeting or a sign-off claims.
"""

from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter

import numpy as np

from foreword.prediction.model.columns import Floats, Ids

_WEIGHT = attrgetter("weight")


@dataclass(slots=True)
class MixtureComponent:
    """A distribution over the words that followed a context before, and its weight."""

    words: Ids
    counts: Floats | None  # all 1 if None
    total: float
    weight: float


class Mixture:
    """The formula at one place: P(w) is `model_weight` times M(w), plus w's own mass."""

    def __init__(self, components: list[MixtureComponent], claims: dict[int, float]) -> None:
        self.claims = claims
        self.model_weight = (1 - sum(claims.values())) / (1 + sum(map(_WEIGHT, components)))
        # Each component with the probability that one count in it is worth.
        self._terms = [(c, self.model_weight * c.weight / c.total) for c in components]

    def add_masses_to(self, probabilities: Floats) -> None:
        for component, each in self._terms:
            masses = np.float32(each) if component.counts is None else component.counts * each
            np.add.at(probabilities, component.words, masses)
        for word, share in self.claims.items():
            probabilities[word] += share

    def masses(self) -> dict[int, float]:
        """The same as a table, which is quicker where the components are small."""
        masses = dict(self.claims)
        for component, each in self._terms:
            counts = repeat(1.0) if component.counts is None else component.counts.tolist()
            for word, count in zip(component.words.tolist(), counts, strict=False):
                masses[word] = masses.get(word, 0) + each * count
        return masses
