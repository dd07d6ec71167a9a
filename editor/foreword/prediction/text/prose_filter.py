"""Tells prose from lists, which may be passwords or a recovery phrase and teach nothing of use."""

import re
from itertools import groupby

from foreword.prediction.text.code import without_code
from foreword.prediction.text.languages import all_stop_words
from foreword.prediction.text.secrets import holds_secret

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_SENTENCE_END = re.compile(r"\w[.!?…][\"”»“)]?(?:\s|$)")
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
            kept += [line for line in lines if not holds_secret(line)]
    return "\n".join(kept)


def _is_sentence(line: str) -> bool:
    words = _WORD.findall(line[:200].lower())
    looks_it = _SENTENCE_END.search(line) or not all_stop_words().isdisjoint(words)
    return bool(looks_it) and len(words) >= _SHORTEST_SENTENCE and not holds_secret(line)
