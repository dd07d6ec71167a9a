"""Turns the writer's text into the tokens that the profile may hold."""

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.profile.user_dictionary import UserDictionary
from foreword.prediction.profile.user_ngrams import TokenPassage
from foreword.prediction.safe_tokens import SafeTokens
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.text.passages import Passage
from foreword.prediction.text.tokens import (
    CASE_NEUTRAL,
    LINE,
    UNKNOWN,
    is_word,
)


class Learner:
    """A reader of passages for one model and one state of the user's dictionary."""

    def __init__(self, model: Model, corrector: Corrector, dictionary: UserDictionary) -> None:
        self._model, self._corrector = model, corrector
        self._added = dictionary.added_in_lower_case
        self._safe_tokens = SafeTokens(model, self._added)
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
        for token in self._safe_tokens.of(chunk):
            form = self._model.natural_form(token, case_neutral)
            is_slip = (
                is_word(form)
                and form.lower() not in self._added
                and self._corrector.is_misspelt(form)
            )
            stored.append(UNKNOWN if is_slip else form)
            case_neutral = token in CASE_NEUTRAL
        return tuple(stored)
