"""Gives a stored word the capitals and the apostrophe that its place calls for."""

import regex

from foreword.prediction.text.languages import Language, word_set
from foreword.prediction.text.tokens import APOSTROPHES, normalise

_FIRST_LETTERS = regex.compile(r"(?:^|\n|\w{4}[.!?]+ +)(\p{L})")
_LINE_WITH_COMMA = regex.compile(r"(?m)^([^\n]+), *\r?\n\s*\Z")
_CHARACTERS_READ = 400


def starts_sentences_in_lower_case(text: str, end: int) -> bool:
    """Whether the writer left each of their last three sentences without a capital."""
    letters = _FIRST_LETTERS.findall(text, max(0, end - _CHARACTERS_READ), end)[-3:]
    return len(letters) == 3 and "".join(letters).islower()


def continues_greeting(text: str, start: int, language: Language) -> bool:
    """Whether the word at `start` goes on from a line such as `Hallo Anna,`."""
    if not language.lower_after_greeting:
        return False
    line = _LINE_WITH_COMMA.search(text[max(0, start - _CHARACTERS_READ // 4) : start])
    opening = line[1].lower().replace(",", " ").split()[:2] if line else []
    return not word_set(language.greeting_words).isdisjoint(opening)


def is_shouted(typed: str, is_correction: bool = False) -> bool:
    """A slip may strike two keys under one Shift. `ß` has no capital on a keyboard."""
    return typed.replace("ß", "").isupper() and sum(map(str.isupper, typed)) > 1 + is_correction


def as_typed(form: str, typed: str, capital: bool, is_correction: bool = False) -> str:
    """`form` with every typed capital kept, and with a first one if `capital`."""
    if capital and form.partition(" ")[0].islower():
        form = form[0].title() + form[1:]
    if form.startswith(typed):
        return form
    if is_shouted(typed, is_correction):
        form = form.upper()
    elif is_correction:
        # The letters do not line up, so only the first capital can be placed.
        form = form[0].title() + form[1:] if typed[0].isupper() else form
    elif not typed.islower():
        capitals = iter([letter.isupper() for letter in normalise(typed) if letter != "'"])
        form = "".join(
            letter.upper() if letter != "'" and next(capitals, False) else letter for letter in form
        )
    apostrophe = next((mark for mark in typed if mark in APOSTROPHES), "'")
    return form.replace("'", apostrophe)
