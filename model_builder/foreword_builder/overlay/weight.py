"""Fits an overlay's weight against its base, by the likelihood of text that it has not seen."""

from collections.abc import Iterable, Sequence

import numpy as np

from foreword.prediction.model.columns import Integers
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.model.word_list import LINE_ID, UNKNOWN_ID
from foreword.prediction.profile.user_ngrams import LONGEST_CONTEXT
from foreword.prediction.tuning import Overlays

USUAL_WEIGHT = 2.0
# In steps, so that every processor builds the same bytes.
_WEIGHTS = np.geomspace(1 / 16, 16, 17).round(3)
_PRIOR = 2.0  # nats for each doubling, squared, away from the usual weight
_MOST_TOKENS = 4000


def fit_weight(
    base: Model, overlay: Overlay, held_out: Iterable[Integers], tuning: Overlays
) -> float:
    """Maximises the product of (P(word) + weight * added) / (1 + weight * mass)."""
    tokens = np.concatenate([np.zeros(0, int), *held_out])[-_MOST_TOKENS:].tolist()
    forms = [overlay.words[token] for token in tokens]
    known = [base.token_id(form, False) for form in forms]
    places = []
    for at in range(1, len(tokens)):
        if tokens[at] in (LINE_ID, UNKNOWN_ID):
            continue
        usual, own = base.trie.terms(_context(known, at)), overlay.trie.terms(_context(tokens, at))
        chance = usual.probability(known[at]) if known[at] != UNKNOWN_ID else base.rate(forms[at])
        added = own.probability(tokens[at]) - own.backoff_mass * own.unigrams.item(tokens[at])
        room = usual.backoff_mass**tuning.backoff_power
        places.append((chance, room * max(0, added), room * (1 - own.backoff_mass)))
    chances, added_terms, masses = np.array(places).reshape(-1, 3).T[:, :, np.newaxis]
    logs = np.log((chances + _WEIGHTS * added_terms) / (1 + _WEIGHTS * masses)).sum(axis=0)
    return float(_WEIGHTS[(logs - _PRIOR * np.log2(_WEIGHTS / USUAL_WEIGHT) ** 2).argmax()])


def _context(tokens: Sequence[int], at: int) -> tuple[int, ...]:
    return tuple(tokens[max(0, at - LONGEST_CONTEXT) : at])
