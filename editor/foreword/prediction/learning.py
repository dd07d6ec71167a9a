"""Turns the writer's text into the tokens that the profile may hold."""

import regex

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.profile.user_dictionary import UserDictionary
from foreword.prediction.profile.user_ngrams import TokenPassage
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.text.learnable import learnable_tokens
from foreword.prediction.text.passages import Passage
from foreword.prediction.text.tokens import (
    CASE_NEUTRAL,
    CODE,
    LINE,
    UNKNOWN,
    is_word,
    without_possessive,
)

# What a password may have and a name in a sentence has not: a symbol, a stop in front, or capitals
# at two places inside.
_ODD = regex.compile(r"[*\p{So}]|^[^\p{L}]*[!?;:,]|(?:\p{Ll}\p{Lu}.*){2}")
_LONGEST_COMPOUND = 3


class Learner:
    """A reader of passages for one model and one state of the user's dictionary."""

    def __init__(self, model: Model, corrector: Corrector, dictionary: UserDictionary) -> None:
        self._model, self._corrector = model, corrector
        self._added = dictionary.added_in_lower_case
        self._stop_words = frozenset(model.tokenizer.language.stop_words.split())
        self._stored: dict[tuple[str, bool], tuple[str, ...]] = {}

    def read(self, passage: Passage) -> TokenPassage:
        lead: list[str] = []
        for line in passage.lead.split("\n") if passage.lead else ():
            lead += [LINE] * (lead[-1:] != [LINE]) + self._tokens(line, LINE)
        lines, previous = [], lead[-1] if lead else LINE
        for line in passage.text.splitlines():
            if tokens := self._tokens(line, previous):
                lines.append(tokens)
            previous = LINE
        return TokenPassage(lines, lead, passage.ends_line)

    def safe_tokens(self, chunk: str) -> tuple[str, ...]:
        """As written, and without any part of what may be a password, a path or an address."""
        tokens = learnable_tokens(chunk, self._model.tokenizer)
        is_plain = chunk.isalpha() and chunk[1:].islower()
        if not is_plain and self._may_be_password(chunk, list(filter(is_word, tokens))):
            return (CODE,)
        return tokens

    def _tokens(self, line: str, previous: str) -> list[str]:
        tokens: list[str] = []
        for chunk in line.split():
            place = chunk, previous in CASE_NEUTRAL
            if place not in self._stored:
                self._stored[place] = self._stored_chunk(*place)
            tokens += self._stored[place]
            previous = tokens[-1] if tokens else previous
        return tokens

    def _stored_chunk(self, chunk: str, case_neutral: bool) -> tuple[str, ...]:
        stored = []
        for token in self.safe_tokens(chunk):
            form = self._model.natural_form(token, case_neutral)
            is_slip = (
                is_word(form) and not self._is_added(form) and self._corrector.is_misspelt(form)
            )
            stored.append(UNKNOWN if is_slip else form)
            case_neutral = token in CASE_NEUTRAL
        return tuple(stored)

    def _may_be_password(self, chunk: str, words: list[str]) -> bool:
        if len(words) < 2 and not _ODD.search(chunk):
            return False
        if len(words) > _LONGEST_COMPOUND and self._stop_words.isdisjoint(map(str.lower, words)):
            return True
        unknown = [
            word
            for word in words
            if not (self._model.knows(without_possessive(word)) or self._is_added(word))
        ]
        is_double_name = len(words) == 2 and all(map(str.istitle, words))
        is_joined = len(unknown) > (len(words) < _LONGEST_COMPOUND) and not is_double_name
        return is_joined or bool(unknown and _ODD.search(chunk))

    def _is_added(self, word: str) -> bool:
        return word.lower() in self._added
