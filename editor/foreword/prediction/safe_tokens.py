"""A chunk's tokens, without any part of what may be a password, a path or an address."""

from collections.abc import Collection

import regex

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.text.languages import word_set
from foreword.prediction.text.learnable import learnable_tokens
from foreword.prediction.text.tokens import CODE, is_word, without_possessive

# What a password may have and a name in a sentence has not: a symbol, a stop in front, or capitals
# at two places inside.
_ODD = regex.compile(r"[*\p{So}]|^[^\p{L}]*[!?;:,]|(?:\p{Ll}\p{Lu}.*){2}")
_LONGEST_COMPOUND = 3


class SafeTokens:
    """A tokenizer that tells passwords by the words that neither the model nor the user has."""

    def __init__(self, model: Model, added: Collection[str] = ()) -> None:
        """`added` is in lower case."""
        self._model, self._added = model, added
        self._stop_words = word_set(model.tokenizer.language.stop_words)

    def of(self, chunk: str) -> tuple[str, ...]:
        word = chunk.rstrip(".,")
        if word.isalpha() and word[1:].islower():
            return self._model.tokenizer.chunk(chunk)
        tokens = learnable_tokens(chunk, self._model.tokenizer)
        return (CODE,) if self._may_be_password(chunk, list(filter(is_word, tokens))) else tokens

    def _may_be_password(self, chunk: str, words: list[str]) -> bool:
        if len(words) < 2 and not _ODD.search(chunk):
            return False
        if len(words) > _LONGEST_COMPOUND and self._stop_words.isdisjoint(map(str.lower, words)):
            return True
        unknown = [
            word
            for word in words
            if not (self._model.knows(without_possessive(word)) or word.lower() in self._added)
        ]
        is_double_name = len(words) == 2 and all(map(str.istitle, words))
        is_joined = len(unknown) > (len(words) < _LONGEST_COMPOUND) and not is_double_name
        return is_joined or bool(unknown and _ODD.search(chunk))
