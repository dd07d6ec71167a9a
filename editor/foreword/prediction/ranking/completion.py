"""Which words a typed prefix can be the start of, and how well it fits each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from foreword.prediction.adaptation.lexicon import OwnWords
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.word_list import Rows, WordList
from foreword.prediction.text.casing import is_shouted
from foreword.prediction.text.tokens import normalise

# The chance that a writer leaves out an accent or an apostrophe,
_LEAVES_OUT_MARK = 0.3
# leaves a name's capital to the editor,
_LEAVES_OUT_CAPITAL = 0.05
# or writes an ordinary word in capitals.
_SHOUTS = 0.02
_FEW, _BAND, _NEGLIGIBLE = 4000, 100, 1e-12


@dataclass(frozen=True, slots=True)
class Completions:
    """The rows of a word list that start with a typed prefix, and how well each fits."""

    rows: Rows
    count: int
    fit: Floats | None  # for each word, the chance that it would be typed so; None if all fit

    def best_first(self, probabilities: Floats) -> Iterator[tuple[float, int]]:
        """Each word's score and row, from the probabilities of its rows, which stay as they are."""
        if self.fit is not None or self.count <= _FEW:
            scores = probabilities.copy() if self.fit is None else probabilities * self.fit
            for score, at in highest_first(scores):
                yield score, self.row(at)
            return
        # In bands, since few are wanted, and even copying the whole vocabulary takes long.
        ceiling, lowest = math.inf, probabilities[probabilities.argmax()] / _BAND
        while ceiling:
            band = (probabilities > lowest).nonzero()[0]
            for score, at in highest_first(probabilities.take(band)):
                if score <= ceiling:
                    yield score, self.row(band.item(at))
            ceiling, lowest = float(lowest), lowest / _BAND * (lowest > _NEGLIGIBLE)

    def row(self, at: int) -> int:
        row: int = self.rows.start + at if isinstance(self.rows, slice) else self.rows.item(at)
        return row


def highest_first(scores: Floats) -> Iterator[tuple[float, int]]:
    """Each score and its place. This empties `scores`: a few passes of argmax beat any sort."""
    while len(scores) and (score := scores.item(at := int(scores.argmax()))) > 0:
        scores[at] = 0
        yield score, at


def completions(
    words: WordList | OwnWords, typed: str, key: str, case_neutral: bool
) -> Completions:
    rows = words.starting_with(key)
    lengths = words.plain_lengths[rows]
    if not typed or not len(lengths):
        return Completions(rows, len(lengths), None)

    spelled = normalise(typed).casefold()
    marked = lengths < len(spelled)
    fit = np.where(marked, np.float32(_LEAVES_OUT_MARK), np.float32(spelled == key))
    found = Completions(rows, len(fit), fit)
    if spelled != key:
        for at in np.flatnonzero(marked).tolist():
            fit[at] = _has_typed_marks(words.form(found.row(at)).casefold(), spelled)

    if is_shouted(typed):
        fit[~words.all_capitals[rows]] *= _SHOUTS
    elif not case_neutral:
        capital = words.capital_shares(rows)
        fit *= capital if typed[0].isupper() else np.maximum(1 - capital, _LEAVES_OUT_CAPITAL)
    return found


def case_fit(typed: str, form: str, case_neutral: bool) -> float:
    """For a correction, which comes without the word's record of capitals."""
    if is_shouted(typed, is_correction=True):
        return 1 if form.isupper() else _SHOUTS
    if typed[0].isupper():
        return 1 if case_neutral or not form.islower() else _LEAVES_OUT_CAPITAL
    is_pronoun = form[:2] in ("I", "I'", "I ")
    return 1 if form.islower() or is_pronoun else 3 * _LEAVES_OUT_CAPITAL


def _has_typed_marks(form: str, typed: str) -> bool:
    """For words of one key: whether `form` has each accent and apostrophe that was typed."""
    if "'" not in typed:
        form = form.replace("'", "")
    return len(form) >= len(typed) and all(
        mine == theirs or (mine.isascii() and "'" not in (mine, theirs))
        for mine, theirs in zip(typed, form, strict=False)
    )
