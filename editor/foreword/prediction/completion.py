"""Which words a typed prefix can be the start of, and how well it fits each."""

from dataclasses import dataclass

import numpy as np

from foreword.prediction.casing import is_shouted
from foreword.prediction.columns import Floats
from foreword.prediction.tokens import normalise
from foreword.prediction.word_list import WordList

# The chance that a writer leaves out an accent or an apostrophe,
_LEAVES_OUT_MARK = 0.3
# leaves a name's capital to the editor,
_LEAVES_OUT_CAPITAL = 0.1
# or writes an ordinary word in capitals.
_SHOUTS = 0.02


@dataclass(frozen=True, slots=True)
class Completions:
    start: int
    stop: int
    fit: Floats  # for each word of the range, the chance that it would be typed so


def completions(words: WordList, typed: str, key: str, case_neutral: bool) -> Completions:
    start, stop = words.starting_with(key)
    fit = np.ones(stop - start, np.float32)
    if not typed or start == stop:
        return Completions(start, stop, fit)

    spelled = normalise(typed).casefold()
    marked = words.plain_lengths[start:stop] < len(spelled)
    if spelled == key:
        fit[marked] = _LEAVES_OUT_MARK
    else:
        fit[:] = 0
        for row in np.flatnonzero(marked).tolist():
            fit[row] = _has_typed_marks(words.form(start + row).casefold(), spelled)

    if is_shouted(typed):
        fit[~words.all_capitals[start:stop]] *= _SHOUTS
    elif not case_neutral:
        capital = words.capital_shares(start, stop)
        fit *= capital if typed[0].isupper() else np.maximum(1 - capital, _LEAVES_OUT_CAPITAL)
    return Completions(start, stop, fit)


def _has_typed_marks(form: str, typed: str) -> bool:
    """For words of one key: whether `form` has each accent and apostrophe that was typed."""
    if "'" not in typed:
        form = form.replace("'", "")
    return len(form) >= len(typed) and all(
        mine == theirs or (mine.isascii() and "'" not in (mine, theirs))
        for mine, theirs in zip(typed, form, strict=False)
    )
