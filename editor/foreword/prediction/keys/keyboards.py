"""Which letters lie next to each other on each language's usual keyboard."""

from functools import cache

from foreword.prediction.text.languages import base_code

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LAYOUTS = {
    "de": ("qwertzuiopü", "asdfghjklöä", "yxcvbnm"),
    "fi": ("qwertyuiopå", "asdfghjklöä", "zxcvbnm"),
    "fr": ("azertyuiop", "qsdfghjklmù", "wxcvbn"),
    "es": ("qwertyuiop", "asdfghjklñ", "zxcvbnm"),
    "ru": ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
}


@cache
def neighbours(language: str) -> dict[str, str]:
    """For each letter, those whose keys touch its key. Each row is half a key further right."""
    rows = _LAYOUTS.get(base_code(language), _QWERTY)
    letters = {(y, x): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    touching = ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))
    return {
        letter: "".join(letters.get((y + down, x + right), "") for down, right in touching)
        for (y, x), letter in letters.items()
    }
