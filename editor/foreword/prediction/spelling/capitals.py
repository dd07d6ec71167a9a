"""Finds words that lack their capital."""

from collections.abc import Iterator

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.spelling.finding import Finding
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.sentences import Sentence
from foreword.prediction.text.tokens import is_word

_STOPS = (".", "!", "?")
_SHORTEST_SENTENCE = 4  # in tokens; less may be a list's item


def missing_capitals(
    model: Model, start: int, sentence: Sentence, previous: Sentence | None, goes_on: bool
) -> Iterator[Finding]:
    """`previous` is the sentence before, if that is on the same line.

    A sentence that `goes_on` from a greeting needs no capital.
    """
    for word in sentence.words:
        token = sentence.tokens[word.token]
        if token.islower():
            opens = not (word.token or goes_on) and _surely_opens(model, sentence, previous)
            typed, usual = sentence.text[word.start : word.end], model.name_form(token)
            # Many write `ok` and `tv` on purpose.
            form = usual if len(usual) == 1 or not usual.isupper() else token
            if (opens or form != token) and (cased := as_typed(form, typed, opens)) != typed:
                yield Finding(start + word.start, start + word.end, (cased,), "capital")


def _surely_opens(model: Model, sentence: Sentence, previous: Sentence | None) -> bool:
    if previous is None:
        return len(sentence.tokens) >= _SHORTEST_SENTENCE and sentence.tokens[-1] in _STOPS
    # The stop after a number or an unknown word may be that of an ordinal or an abbreviation.
    last, stop = ["<>", "<>", *previous.tokens][-2:]
    return stop in _STOPS and is_word(last) and len(last) > 1 and model.is_right(last)
