"""Tells which language a text is in."""

import re
from functools import cache
from itertools import accumulate

from foreword.prediction.text.languages import language_for, shipped_languages

_WORD = re.compile(r"[^\W\d_]+")
_FINNISH = re.compile(r"ää|yy|ä$|(?:aan|ssa|lla|sta|ksi|inen|taa|isi)$")
_CLEAR_LEAD = 2


@cache
def _stop_words() -> dict[str, frozenset[str]]:
    return {code: frozenset(language_for(code).stop_words.split()) for code in shipped_languages()}


def detect_language(text: str, usual: str) -> str:
    """The code of the language that `text` is clearly in, or else `usual`."""
    votes = _votes(text)
    best = max(votes, key=votes.__getitem__)
    return (
        best if votes[best] >= 2 * votes.get(usual, 0) + _CLEAR_LEAD and usual in votes else usual
    )


def languages_of_lines(lines: list[str], usual: str) -> list[str]:
    """A line that does not show its language has that of the line before, or else of the next."""
    shown = []
    for votes in map(_votes, lines if usual in _stop_words() else ()):
        second, best = sorted(votes, key=votes.__getitem__)[-2:]
        is_clear = votes[best] > votes[second] and (best == usual or votes[best] >= _CLEAR_LEAD)
        shown.append(best if is_clear else "")
    first = next(filter(None, shown), usual)
    return list(accumulate(shown or [""] * len(lines), lambda a, b: b or a, initial=first))[1:]


def _votes(text: str) -> dict[str, int]:
    written = _WORD.findall(text)
    words = list(map(str.lower, written))
    votes = {code: sum(map(stop.__contains__, words)) for code, stop in _stop_words().items()}
    # A name may be of any language.
    common = [word for word in written if not word.istitle()]
    votes["ru"] += 2 * sum(_is_cyrillic(word.lower()) for word in common)
    # Finnish has few function words, but its doubled vowels and endings give it away.
    votes["fi"] += sum(bool(_FINNISH.search(word.lower())) for word in common)
    return votes


def _is_cyrillic(word: str) -> bool:
    return "а" <= word[0] <= "ё"
