"""Tells the files and lines that may hold a password or a recovery phrase."""

import re

from foreword.prediction.text.languages import all_stop_words

_SECRET_NAME = re.compile(
    r"(?i)passw|kennw|salasan|парол|contrase|mots?.de.passe|credential|secret|recovery|seed.?phrase"
)
_PASSWORD = "password|passwort|kennwort|salasana|пароль|mot de passe|contraseña"
_LABELLED_SECRET = re.compile(
    rf"(?i)\b(?:{_PASSWORD}|pass(?:phrase|code)?|pwd?|pin|mnemonic|(?:recovery|seed) \w+)\b"
    rf"[^:=]{{0,30}}[:=]|\b(?:{_PASSWORD}) (?:is|ist|on|est|es|[-–—]) "
)
# Each label has one of these, and to look for them is ten times as quick.
_HINTS = ("pass", "pw", "pin", "kennw", "salas", "парол", "contras", "mnemo", "recovery", "seed")
_WORD = re.compile(r"[^\W\d_]+")
# Of a recovery phrase, which has no punctuation and few function words.
_PHRASE = re.compile(r"(?:\b[^\W\d_]{3,}\b[\s,\d)]{1,6}(?:(?<=\d)\. )?){11,}[^\W\d_]{3,}")
_MOST_STOP_WORDS_IN_A_PHRASE = 0.2


def is_secret_name(file_name: str) -> bool:
    return bool(_SECRET_NAME.search(file_name))


def holds_secret(line: str) -> bool:
    return _is_labelled(line) or _has_phrase(line)


def is_secret_note(line: str) -> bool:
    """Quicker, for long texts: it takes a row of terms in a finished sentence for prose."""
    return _is_labelled(line) or (not line.endswith((".", "!", "?")) and _has_phrase(line))


def _is_labelled(line: str) -> bool:
    return any(map(line.lower().__contains__, _HINTS)) and bool(_LABELLED_SECRET.search(line))


def _has_phrase(line: str) -> bool:
    return any(map(_is_phrase, _PHRASE.findall(line)))


def _is_phrase(run: str) -> bool:
    words = _WORD.findall(run)
    stop_words = sum(word.lower() in all_stop_words() for word in words)
    # Such lists have short words. A Finnish sentence has as few function words, but long ones.
    is_short = max(map(len, words)) <= 9
    return is_short and stop_words <= _MOST_STOP_WORDS_IN_A_PHRASE * len(words)
