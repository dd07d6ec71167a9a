"""Which words of a text to underline."""

from collections.abc import Iterator

import regex

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.spelling.correction import SHORTEST_CORRECTED, Corrector
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.learnable import learnable_tokens
from foreword.prediction.text.tokens import WORD_PATTERN, normalise, without_possessive

_CHUNK = regex.compile(r"\S+")
_WORD = regex.compile(WORD_PATTERN)
# A word that the writer keeps using is theirs, unless it is a slip for a common one.
_HABITUAL_USES = 2.5


def misspellings(
    text: str, model: Model, corrector: Corrector, profile: Profile
) -> Iterator[tuple[int, int]]:
    added = profile.dictionary.added_in_lower_case
    ngrams = profile.ngrams(base_code(model.language))
    # Without a dictionary, that the model lacks a word says little.
    lists_every_word = bool(model.header["dictionaries"])

    def is_wrong(word: str) -> bool:
        stem = without_possessive(word)
        if word.lower() in added or stem.lower() in added:
            return False
        if corrector.is_misspelt(word):
            return True
        if not (lists_every_word and word.islower() and len(stem) >= SHORTEST_CORRECTED):
            return False
        is_habit = word in ngrams.numbers and ngrams.uses[ngrams.numbers[word]] >= _HABITUAL_USES
        return not (is_habit or model.knows(stem))

    for chunk in _CHUNK.finditer(text):
        tokens = learnable_tokens(chunk[0], model.tokenizer)
        for word in _WORD.finditer(text, *chunk.span()):
            if (form := normalise(word[0])) in tokens and is_wrong(form):
                yield word.span()
