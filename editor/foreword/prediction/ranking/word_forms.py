"""A finished word's other forms: its right case, and its other endings."""

from rapidfuzz.distance import Prefix

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.ranking.candidates import Candidates
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.tokens import normalise

_SHORTEST_STEM, _LONGEST_ENDING, _MOST_WEIGHED, _MOST_FORMS = 2, 4, 300, 8
_VOWELS = "aeiouyäöüéаеёиоуыэюяьй"
# Below this share of capitals, a word is also an ordinary one, as `may` and `march` are.
_ALWAYS_A_NAME = 0.9


def in_right_case(caret: Caret, candidates: Candidates, capital: bool) -> str:
    """The typed word with the capitals that its place, or the word itself, calls for."""
    typed, model = caret.typed, candidates.model
    if not typed.islower():
        return typed
    word = model.token_id(normalise(typed), False)
    usual = model.vocabulary.form(word)
    is_name = model.vocabulary.capital_shares(slice(word, word + 1)).item() >= _ALWAYS_A_NAME
    is_same_word = usual.lower() == normalise(typed)
    return as_typed(usual if is_name and is_same_word else typed, typed, capital)


def other_forms(
    caret: Caret, candidates: Candidates, distribution: NextWordDistribution, capital: bool
) -> list[str]:
    """The likeliest first, after any that only mends the case."""
    typed, model = caret.typed, candidates.model
    lower, endings = normalise(typed).lower(), model.tokenizer.language.endings.split()
    stem = typed[: max(_SHORTEST_STEM, len(typed) - _LONGEST_ENDING)]
    found = candidates.completing(
        stem, model.tokenizer.key(stem), True, candidates.sources(distribution), _MOST_WEIGHED
    )
    forms = [in_right_case(caret, candidates, capital)]
    for form in (one.form for one in found if _shares_stem(lower, one.form.lower(), endings)):
        forms.append(as_typed(form, typed, False, is_correction=True))
    return [form for form in dict.fromkeys(forms) if form != typed][:_MOST_FORMS]


def _shares_stem(one: str, other: str, endings: list[str]) -> bool:
    shared = Prefix.similarity(one, other)
    if not endings:
        rests = one[shared:], other[shared:]
        # Where both go on with a consonant, they are different words: `klein`, `Kleid`.
        are_endings = any(rest[:1] in _VOWELS for rest in rests)
        is_stem = shared >= min(len(one), _SHORTEST_STEM + 1) and shared > len(rests[0])
        return are_endings and is_stem and max(map(len, rests)) <= _LONGEST_ENDING
    # A stem's last consonant may be doubled before an ending.
    return any(
        all(
            not word[at:]
            or word[at:] in endings
            or (word[at] == word[at - 1] and word[at + 1 :] in endings)
            for word in (one, other)
        )
        for at in range(max(_SHORTEST_STEM, shared - 2), shared + 1)
    )
