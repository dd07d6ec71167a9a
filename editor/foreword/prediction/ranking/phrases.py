"""Carries a likely word on into a phrase, for as long as that is expected to save keys."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from foreword.prediction.adaptation.distribution import Step
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.tokens import HYPHEN, LINE, SENTENCE_ENDS, is_word

_MOST_TOKENS = 8
_PUNCTUATION = {",": ",", ".": ".", "!": "!", "?": "?", HYPHEN: "-", LINE: "\n"}


@dataclass(frozen=True, slots=True)
class Continuation:
    """The text that likely follows a word."""

    text: str = ""
    probability: float = 0.0
    keys_saved: float = 0.0  # expected, if the first word is right


def continuation(
    previous: str, steps: Iterable[Step], least: float, offerable: Callable[[str, str], bool]
) -> Continuation:
    """The best part of `steps` to offer after the word `previous`.

    `offerable` is asked of the text so far and the next word.
    """
    best = Continuation()
    text, probability, keys = "", 1.0, 0
    for token, likelihood in islice(steps, _MOST_TOKENS):
        probability *= likelihood
        if probability < least:
            break
        # Taking each word from the bar would cost a key, and so would each mark and its space.
        if is_word(token) and offerable(text, token):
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
