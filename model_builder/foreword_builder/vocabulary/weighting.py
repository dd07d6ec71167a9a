"""How much each word of each source counts, so that no source colours everyday suggestions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword_builder.recipe import Recipe, Source
from foreword_builder.scratch import Spool
from foreword_builder.vocabulary.choosing import Vocabulary

# Without a dev part, one run of tokens in so many is set aside while the weights are fitted.
_RUN, _ONE_IN = 2000, 20
_ROUNDS = 100
# A source that adds nothing to the word frequencies still adds turns of phrase.
_LEAST_WEIGHT = 0.1
# A source's use of a word counts up to this many times that of the next keenest origin,
_JARGON_RATIO = 3
# and up to this rate in any case.
_JARGON_RATE = 3e-6


def word_weights(recipe: Recipe, sources: Sequence[Source], vocabulary: Vocabulary) -> Floats:
    """A row for each source and a column for each token, none above 1."""
    counts, size = vocabulary.counts, vocabulary.counts.shape[1]
    weights = np.array([source.weight for source in sources])
    typical = np.array([[source.typical or recipe.fit_weights] for source in sources])
    if typical.any() and recipe.dev:
        weights = weights * fit_weights(counts, vocabulary.dev_counts * typical)
    elif typical.any():
        held_out = np.array([_held_out(tokens, size) for tokens in vocabulary.sources]) * typical
        weights = weights * fit_weights(counts - held_out, held_out)
    table = np.repeat((weights / weights.max())[:, np.newaxis], size, axis=1)
    if recipe.damp_jargon:
        table *= _jargon_damping(counts, [source.origin or str(source.path) for source in sources])
    return table.astype(np.float32)


def fit_weights(counts: NDArray[np.int64], held_out: NDArray[np.int64]) -> NDArray[np.float64]:
    """Expectation maximisation of a mixture of the sources' word frequencies."""
    sizes = np.maximum(counts.sum(axis=1), 1)
    rates = counts / sizes[:, np.newaxis] + 1e-9
    # By the root of their size, so that a small source has a say and a large one not all of it.
    target = (held_out / np.sqrt(np.maximum(held_out.sum(axis=1, keepdims=True), 1))).sum(axis=0)
    if not target.any():
        return np.ones(len(counts))
    shares = sizes / sizes.sum()
    for _ in range(_ROUNDS):
        shares = shares * (rates @ (target / (shares @ rates))) / target.sum()
    per_word = shares / sizes
    # Against the source that gives most; rounded, so that every processor builds the same bytes.
    weights: NDArray[np.float64] = np.sqrt(per_word / per_word[shares.argmax()])
    return weights.clip(_LEAST_WEIGHT, 1).round(2)


def _held_out(tokens: Spool, size: int) -> NDArray[np.int64]:
    counts = np.zeros(size, np.int64)
    for block in tokens:
        for start in range(_RUN, len(block), _RUN * _ONE_IN):
            np.add.at(counts, block[start : start + _RUN], 1)
    return counts


def _jargon_damping(counts: NDArray[np.int64], origins: list[str]) -> NDArray[np.float64]:
    rates = counts / counts.sum(axis=1, keepdims=True)
    damping = np.ones(rates.shape)
    for row, origin in enumerate(origins):
        others = rates[[other != origin for other in origins]]
        if len(others):
            allowed = _JARGON_RATIO * others.max(axis=0) + _JARGON_RATE
            damping[row] = allowed / np.maximum(rates[row], allowed)
    return damping
