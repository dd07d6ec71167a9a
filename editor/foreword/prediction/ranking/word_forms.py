"""A finished word's other forms: its right case, and its other endings."""

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.ranking.candidates import Candidates
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.inflection import LONGEST_ENDING, SHORTEST_STEM, shares_stem
from foreword.prediction.text.tokens import normalise

_MOST_WEIGHED, _MOST_FORMS = 300, 8


def in_right_case(caret: Caret, candidates: Candidates, capital: bool) -> str:
    """The typed word with the capitals that its place, or the word itself, calls for."""
    typed, model = caret.typed, candidates.model
    if not typed.islower():
        return typed
    usual = model.name_form(normalise(typed))
    return as_typed(typed if usual.islower() else usual, typed, capital)


def other_forms(
    caret: Caret, candidates: Candidates, distribution: NextWordDistribution, capital: bool
) -> list[str]:
    """The likeliest first, after any that only mends the case."""
    typed, model = caret.typed, candidates.model
    lower, language = normalise(typed).lower(), model.tokenizer.language
    stem = typed[: max(SHORTEST_STEM, len(typed) - LONGEST_ENDING)]
    found = candidates.completing(
        stem, model.tokenizer.key(stem), True, candidates.sources(distribution), _MOST_WEIGHED
    )
    forms = [in_right_case(caret, candidates, capital)]
    for form in (one.form for one in found if shares_stem(lower, one.form.lower(), language)):
        forms.append(as_typed(form, typed, False, is_correction=True))
    return [form for form in dict.fromkeys(forms) if form != typed][:_MOST_FORMS]
