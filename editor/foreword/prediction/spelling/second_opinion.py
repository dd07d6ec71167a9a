"""Has the network judge the places that the n-grams are unsure of, by the sentence around them."""

import re
from collections.abc import Callable, Sequence

from foreword.prediction.spelling.judging import Doubt, Option
from foreword.prediction.text.casing import as_typed
from foreword.prediction.tuning import SecondOpinion

# The log-probability of each wording, or None if it cannot tell.
Compare = Callable[[Sequence[str]], list[float] | None]

_MOST_OPTIONS = 3
_WORDS_AFTER = re.compile(r"\S*(?:\s+\S+){0,5}")


def reconsidered(
    text: str, doubts: list[Doubt], compare: Compare, tuning: SecondOpinion
) -> list[Doubt]:
    """The doubts of the sentence `text`, with new odds."""
    sure = [
        doubt for doubt in doubts if doubt.options and doubt.options[0].odds > tuning.sure_above
    ]
    return [_reconsidered(text, doubt, sure, compare, tuning) for doubt in doubts]


def _reconsidered(
    text: str, doubt: Doubt, sure: list[Doubt], compare: Compare, tuning: SecondOpinion
) -> Doubt:
    best = doubt.options[0].odds if doubt.options else 0
    close = [one for one in doubt.options[:_MOST_OPTIONS] if one.odds > best - tuning.close_within]
    is_non_word = doubt.kind == "misspelling"
    is_unsure = not is_non_word and tuning.ask_above < best < tuning.ask_below
    if not close or not (is_unsure or (len(close) > 1 and (is_non_word or best > 0))):
        return doubt

    written = text[doubt.start : doubt.end]
    before, after = _mended(text, 0, doubt.start, sure), _mended(text, doubt.end, len(text), sure)
    after = found[0] if (found := _WORDS_AFTER.match(after)) else ""
    # What the network makes of a non-word's odd pieces says nothing.
    forms = [_cased(one, written) for one in close] + [written] * (not is_non_word)
    if not (logs := compare([before + form + after for form in forms])):
        return doubt

    options = [
        one._replace(
            odds=one.odds + tuning.weight * (log - logs[-1]) - tuning.ngram_discount * one.gain
        )
        for one, log in zip(close, logs, strict=False)
    ]
    if is_non_word:  # Only their order changes.
        shift = best - max(options).odds
        options = [one._replace(odds=one.odds + shift) for one in options]
    # The others keep their distance from the least of these.
    behind = min(options).odds - close[-1].odds
    options += [one._replace(odds=one.odds + behind) for one in doubt.options[len(close) :]]
    return doubt._replace(options=sorted(options, reverse=True))


def _mended(text: str, start: int, stop: int, sure: list[Doubt]) -> str:
    parts = []
    for doubt in sorted(sure):
        if start <= doubt.start and doubt.end <= stop:
            parts += [
                text[start : doubt.start],
                _cased(doubt.options[0], text[doubt.start : doubt.end]),
            ]
            start = doubt.end
    return "".join([*parts, text[start:stop]])


def _cased(option: Option, written: str) -> str:
    return as_typed(option.form, written, False, is_correction=True)
