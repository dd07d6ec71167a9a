"""Chooses an overlay's words. The base settles their case, and judges their spelling."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import FIRST_MARKS, UNKNOWN_ID
from foreword.prediction.spelling.correction import Corrector, Suspicion
from foreword.prediction.text.tokens import is_word

_MOST_WORDS = 40_000
# Judging takes half a millisecond a word. The rarer ones are judged before they are shown.
_MOST_JUDGED = 1000
_HABITUAL = 3  # uses
# Of all words, the share of plain slips in an edited text, and in a weak speller's.
_CAREFUL_BELOW, _WEAK_ABOVE = 0.0007, 0.006


@dataclass
class OverlayWords:
    """The chosen words, and what the base makes of their spelling."""

    forms: list[str]
    ids: NDArray[np.uint16]  # for each place
    terms: list[str]  # right, though the base lacks them
    misspelt: list[str]  # commonest first; they are context, and are never offered


def choose_words(
    spellings: Sequence[str],
    counts: NDArray[np.int64],
    base: Model,
    corrector: Corrector,
    listed: Collection[str],
) -> OverlayWords:
    """`counts` is by place. The `listed` words, in lower case, are right however they look."""
    form_at = dict(_natural_forms(spellings, counts, base))
    uses: Counter[str] = Counter()
    for place, form in form_at.items():
        uses[form] += counts.item(place)
    uses = Counter(dict(uses.most_common(_MOST_WORDS)))
    doubted = [form for form in uses if is_word(form) and not base.is_right(form)]
    suspicions = {
        form: Suspicion.NONE if form.lower() in listed else corrector.suspicion(form)
        for number, form in enumerate(doubted)
        if number < _MOST_JUDGED or form.lower() in listed
    }
    slips = [form for form, found in suspicions.items() if _is_plain_slip(form, found, base)]
    # A word that an edited text keeps using says nothing of how well its writer spells.
    slip_rate = sum(uses[form] < _HABITUAL for form in slips) / uses.total()

    def is_term(form: str) -> bool:
        is_habitual = uses[form] >= _HABITUAL
        if slip_rate > _WEAK_ABOVE and form.lower() not in listed:
            return not suspicions[form] and (is_habitual or not form.islower())
        return not suspicions[form] or is_habitual or slip_rate < _CAREFUL_BELOW

    terms = set(filter(is_term, suspicions.keys() - slips))
    misspelt = [form for form in suspicions if form not in terms]
    # The editor would not know these for misspellings.
    dropped = {form for form in misspelt if not suspicions[form]}
    forms = list(dict.fromkeys([*FIRST_MARKS, *(form for form in uses if form not in dropped)]))
    numbers = {form: number for number, form in enumerate(forms)}
    ids = np.full(len(counts), UNKNOWN_ID, np.uint16)
    ids[list(form_at)] = [numbers.get(form, UNKNOWN_ID) for form in form_at.values()]
    return OverlayWords(forms, ids, sorted(set(map(str.lower, terms))), misspelt)


def _natural_forms(
    spellings: Sequence[str], counts: NDArray[np.int64], base: Model
) -> Iterator[tuple[int, str]]:
    """Of the commonest places. Those inside a sentence come first, to speak for the others."""
    commonest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 2**16)]
    inside: dict[str, str] = {}
    for place in commonest[np.argsort(commonest % 2, kind="stable")].tolist():
        spelling, is_neutral = spellings[place // 2], bool(place % 2)
        form = spelling
        if is_neutral and spelling == spelling.capitalize() and spelling.lower() in inside:
            form = inside[spelling.lower()]
        elif is_neutral or spelling.islower():
            form = base.natural_form(spelling, is_neutral)
        inside.setdefault(form.lower(), form)
        yield place, form


def _is_plain_slip(form: str, suspicion: Suspicion, base: Model) -> bool:
    """A plural that no dictionary lists is one letter from a word too: `penicillins`."""
    is_plural = form.endswith("s") and base.is_right(form[:-1]) and not base.knows(form)
    return suspicion is Suspicion.PLAIN and not (is_plural and not form.endswith(("ss", "ys")))
