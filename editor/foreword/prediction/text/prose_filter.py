"""Tells prose from lists, which may be passwords or a recovery phrase and teach nothing of use."""

import re
from itertools import groupby

from foreword.prediction.text.code import without_code
from foreword.prediction.text.languages import all_stop_words

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_SENTENCE_END = re.compile(r"\w[.!?…][\"”»“)]?(?:\s|$)")
_PASSWORD = "password|passwort|kennwort|salasana|пароль|mot de passe|contraseña"
_LABELLED_SECRET = re.compile(
    rf"(?i)\b(?:{_PASSWORD}|pass(?:phrase|code)?|pwd?|pin|mnemonic|(?:recovery|seed) \w+)\b"
    rf"[^:=]{{0,30}}[:=]|\b(?:{_PASSWORD}) (?:is|ist|on|est|es|[-–—]) "
)
# Of a recovery phrase, which has no punctuation and few function words.
_PHRASE = re.compile(r"(?:\b[^\W\d_]{3,}\b[\s,\d)]{1,6}(?:(?<=\d)\. )?){11,}[^\W\d_]{3,}")
_MOST_STOP_WORDS_IN_A_PHRASE = 0.2
_SHORTEST_SENTENCE = 3
# A signature or an address has fewer lines.
_SHORTEST_LIST = 6


def is_prose(text: str) -> bool:
    """Whether most of its words stand in sentences."""
    lines = [(len(_WORD.findall(line)), _is_sentence(line)) for line in text.splitlines()]
    in_sentences = sum(words for words, is_sentence in lines if is_sentence)
    return 2 * in_sentences > sum(words for words, _ in lines)


def without_lists(text: str) -> str:
    """Less its code, its long runs of lines that are no sentences, and each line with a secret."""
    kept = []
    for is_sentence, run in groupby(
        filter(str.strip, without_code(text).split("\n")), _is_sentence
    ):
        lines = list(run)
        if is_sentence or len(lines) < _SHORTEST_LIST:
            kept += [line for line in lines if not _holds_secret(line)]
    return "\n".join(kept)


def _is_sentence(line: str) -> bool:
    words = _WORD.findall(line[:200].lower())
    looks_it = _SENTENCE_END.search(line) or not all_stop_words().isdisjoint(words)
    return bool(looks_it) and len(words) >= _SHORTEST_SENTENCE and not _holds_secret(line)


def _holds_secret(line: str) -> bool:
    return bool(_LABELLED_SECRET.search(line)) or any(map(_is_phrase, _PHRASE.findall(line)))


def _is_phrase(run: str) -> bool:
    words = _WORD.findall(run)
    stop_words = sum(word.lower() in all_stop_words() for word in words)
    # Such lists have short words. A Finnish sentence has as few function words, but long ones.
    is_short = max(map(len, words)) <= 9
    return is_short and stop_words <= _MOST_STOP_WORDS_IN_A_PHRASE * len(words)
