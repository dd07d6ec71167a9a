"""Gives a stored word the capitals and the apostrophe that its place calls for."""

from foreword.prediction.tokens import APOSTROPHES, normalise


def is_shouted(typed: str) -> bool:
    return typed.isupper() and sum(map(str.isalpha, typed)) > 1


def as_typed(form: str, typed: str, capital: bool) -> str:
    """`form` with every typed capital kept, and with a first one if `capital`."""
    if capital and form.islower():
        form = form[0].title() + form[1:]
    if form.startswith(typed):
        return form
    if is_shouted(typed):
        form = form.upper()
    elif not typed.islower():
        capitals = iter([letter.isupper() for letter in normalise(typed) if letter != "'"])
        form = "".join(
            letter.upper() if letter != "'" and next(capitals, False) else letter for letter in form
        )
    apostrophe = next((mark for mark in typed if mark in APOSTROPHES), "'")
    return form.replace("'", apostrophe)
