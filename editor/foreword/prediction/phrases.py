"""Carries a likely word on into a phrase, for as long as that is expected to save keys."""

from collections.abc import Callable
from dataclasses import dataclass

from foreword.prediction.casing import as_typed
from foreword.prediction.mixing import Context, Mixer
from foreword.prediction.tokens import HYPHEN, LINE, SENTENCE_ENDS, is_word
from foreword.prediction.word_list import LINE_ID, UNKNOWN_ID

_MOST_TOKENS = 8
_PUNCTUATION = {",": ",", ".": ".", "!": "!", "?": "?", HYPHEN: "-", LINE: "\n"}


@dataclass(frozen=True, slots=True)
class Continuation:
    text: str = ""
    probability: float = 0.0
    keys_saved: float = 0.0  # expected, if the first word is right


def continuation(
    mixer: Mixer, word: int, least: float, offerable: Callable[[int], bool]
) -> Continuation:
    """What best follows `word` at the caret."""
    best = Continuation()
    context = mixer.context
    text, probability, keys = "", 1.0, 0
    previous = mixer.lexicon.form(word)
    for _ in range(_MOST_TOKENS):
        known = word if word < mixer.lexicon.first_own else UNKNOWN_ID
        context = Context(
            (LINE_ID,) if word == LINE_ID else (*context.known, known), (*context.own, word)
        )
        word, likelihood = mixer.likeliest_next(context)
        token = mixer.lexicon.form(word)
        probability *= likelihood
        if probability < least:
            break
        # Taking each word from the bar would cost a key, and so would each mark and its space.
        if is_word(token) and offerable(word):
            gap = "" if previous in (LINE, HYPHEN) else " "
            text += gap + as_typed(token, "", capital=previous in SENTENCE_ENDS)
            keys += 1 + (bool(gap) and not is_word(previous))
            ends_well = text
        elif token == LINE and previous == ",":
            ends_well = text
            text, keys = text + "\n", keys + 1
        elif token in _PUNCTUATION and token != LINE and is_word(previous):
            text, keys, ends_well = text + _PUNCTUATION[token], keys + 1, ""
        else:
            break
        if ends_well and probability * keys > best.keys_saved:
            best = Continuation(ends_well, probability, probability * keys)
        previous = token
    return best
