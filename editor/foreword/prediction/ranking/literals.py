"""Completes addresses, numbers and codes from the document itself. Nothing of them is stored."""

import re

from foreword.prediction.ranking.suggestion import Suggestion
from foreword.prediction.text.chunks import LONGEST_CHUNK, last_chunk
from foreword.prediction.text.context_window import CHARACTERS_AFTER, window_start

_OPENERS, _CLOSERS = "([{<\"'“‘„«*_`", ".,;:!?)]}>\"'”’»*_`"
# The groups of a telephone or account number belong together.
_LITERAL = re.compile(rf"[+(]?\d[\d()/-]*+(?: \(?\d{{2,}}+[)/-]?(?!\w))++|\S{{1,{LONGEST_CHUNK}}}")
_IS_NO_WORD = re.compile(r"\d|@|\w\.\w\w|\w_\w|://")
_HAS_BEGUN_AS_ONE = re.compile(r"\d|@|[^\W\d_]\.[a-z]|\w_|:/")
_NUMBER_SO_FAR = re.compile(r"[+(]?\d[\d()/ -]*\Z")
_SHORTEST_START, _LEAST_SAVED, _MOST_PLACES = 3, 2, 50


def with_literal(
    suggestions: list[Suggestion], text: str, after: str, count: int
) -> list[Suggestion]:
    """It comes first once the typed text can be no word. Till then only an address comes, last."""
    typed = last_chunk(text).lstrip(_OPENERS)
    if typed[-1:].isdigit() and (number := _NUMBER_SO_FAR.search(text[-40:])):
        starts = [number[0], typed]
    else:
        starts = [typed]
    is_no_word = not typed.isalpha() and bool(_HAS_BEGUN_AS_ONE.search(typed))
    first = window_start(len(text) - len(typed))
    if not is_no_word and (
        len(typed) < _SHORTEST_START
        or (text.find("@", first) < 0 and after.find("@", 0, CHARACTERS_AFTER) < 0)
    ):
        return suggestions
    for begun in (one for one in starts if len(one) >= _SHORTEST_START - (one[0] == "+")):
        start = len(text) - len(begun)
        found = _completion(text, first, start, begun, is_no_word) or _completion(
            after, 0, min(len(after), CHARACTERS_AFTER), begun, is_no_word
        )
        if found:
            literal = Suggestion(found, start, 0.0, "literal")
            return [literal, *suggestions] if is_no_word else [*suggestions[: count - 1], literal]
    return suggestions


def _completion(text: str, first: int, stop: int, begun: str, is_no_word: bool) -> str | None:
    """The last one in `text[first:stop]`."""
    at = stop
    for _ in range(_MOST_PLACES):
        if (at := text.rfind(begun, first, at)) < 0:
            return None
        opens_chunk = not text[max(0, at - 1) : at].strip().strip(_OPENERS + ":")
        if opens_chunk and (match := _LITERAL.match(text, at, stop)):
            literal = match[0].rstrip(_CLOSERS)
            is_wanted = _IS_NO_WORD.search(literal) if is_no_word else "@" in literal
            if (
                is_wanted
                and literal.startswith(begun)
                and len(literal) >= len(begun) + _LEAST_SAVED
            ):
                return literal
    return None
