"""The tokens of a text that may be remembered: ordinary words, and no part of anything else."""

from functools import lru_cache

import regex

from foreword.prediction.text.chunks import LONGEST_CHUNK
from foreword.prediction.text.tokens import CODE, WORD_PATTERN, Tokenizer, is_word

# Words joined as prose joins them, with punctuation only around them. In any other chunk, what
# looks like a word may be a piece of a password, a path or an address.
AROUND_WORDS = r"""[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Pd}\p{So}"'.,;:!?…*¿¡]*+"""
_PROSE = regex.compile(
    rf"{AROUND_WORDS}{WORD_PATTERN}(?:(?:\p{{Pd}}++|\.\.\.|…){WORD_PATTERN})*+{AROUND_WORDS}"
)
_TICKED_BOXES = ("[x]", "[X]")  # of a task in Markdown


@lru_cache(maxsize=50_000)
def learnable_tokens(chunk: str, tokenizer: Tokenizer) -> tuple[str, ...]:
    if chunk in _TICKED_BOXES:
        return (CODE,)
    tokens = tokenizer.chunk(chunk)
    if len(chunk) > LONGEST_CHUNK or _PROSE.fullmatch(chunk) or not any(map(is_word, tokens)):
        return tokens
    return (CODE,)


def learnable_line(line: str, tokenizer: Tokenizer) -> list[str]:
    return [token for chunk in line.split() for token in learnable_tokens(chunk, tokenizer)]
