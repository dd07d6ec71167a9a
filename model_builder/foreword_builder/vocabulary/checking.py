"""Settles the spelling of the words of a frequency list, which has no capitals and no `ß`."""

from collections.abc import Callable, Iterable
from itertools import product

_MOST_DOUBLE_S = 3


def right_forms(
    words: Iterable[str], accepted: Callable[[Iterable[str]], set[str]], has_sharp_s: bool
) -> dict[str, str]:
    """For each word, the first that a checker accepts: as it is, with `ß`, with a capital."""
    spellings = {word: _with_sharp_s(word) if has_sharp_s else [word] for word in words}
    found = {}
    for cased in (str, str.capitalize):
        right = accepted(cased(form) for forms in spellings.values() for form in forms)
        for word, forms in list(spellings.items()):
            if form := next(filter(right.__contains__, map(cased, forms)), None):
                found[word] = form
                del spellings[word]
    return found


def _with_sharp_s(word: str) -> list[str]:
    first, *parts = word.split("ss", _MOST_DOUBLE_S)
    choices = product(*(("ss" + part, "ß" + part) for part in parts))
    return [first + "".join(choice) for choice in choices]
