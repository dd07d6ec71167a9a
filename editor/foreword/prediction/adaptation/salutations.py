"""Greetings and sign-offs, which a corpus without duplicate lines has too few of."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from foreword.prediction.adaptation.lexicon import Lexicon
from foreword.prediction.model.columns import Ids
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import LINE_ID
from foreword.prediction.text.tokens import placed
from foreword.prediction.tuning import Tuning

LONGEST_SET_LINE = 8
_LEAST_BODY = 6
_SURE = 0.9
_TELLING = 5e-6  # the most that other text may start so, by the rates of its words
# For each start of a set line, what follows it and with what probability.
_Following = dict[tuple[int, ...], dict[int, float]]


class LetterPlace(NamedTuple):
    """Whether a greeting or a sign-off could come at the caret, and how likely it is."""

    at_opening: bool
    share: float


class Salutations:
    """A small model of the lines that open and close a letter."""

    def __init__(self, model: Model, lexicon: Lexicon, tuning: Tuning) -> None:
        self._model, self._lexicon, self._tuning = model, lexicon, tuning
        self._greetings = self._following(model.tokenizer.language.greetings)
        self._sign_offs = self._following(model.tokenizer.language.sign_offs)

    def opens_with_greeting(self, before: Ids) -> bool:
        return bool(len(before)) and before.item(0) in self._greetings.get((LINE_ID,), ())

    def place(self, before: Ids, is_letter: float, declared: bool) -> LetterPlace:
        """From the document up to the caret, and how sure it is that it is a letter."""
        tuning = self._tuning
        if len(before) < LONGEST_SET_LINE and LINE_ID not in before.tolist():
            anyway = 0 if declared else tuning.greeting_share
            return LetterPlace(True, max(anyway, is_letter * tuning.letter_share))
        # Any paragraph may be the last, so a sign-off is less sure than a greeting.
        likely = max(is_letter, self.opens_with_greeting(before)) * (len(before) >= _LEAST_BODY)
        return LetterPlace(False, likely * tuning.letter_share / 2)

    def claims(self, context: tuple[int, ...], place: LetterPlace) -> dict[int, float]:
        """The probabilities that a greeting or a sign-off claims for the next token."""
        if LINE_ID not in context or self.follows_comma_line(context):
            return {}
        line = context[len(context) - 1 - context[::-1].index(LINE_ID) :]
        # Some beginnings are a set line wherever they stand: `Mit freundlichen`.
        for lines in (self._sign_offs, self._greetings) if len(line) > 1 else ():
            if line in lines and self._is_telling(line):
                return {word: _SURE * share for word, share in lines[line].items()}
        if not place.share:
            return {}
        if place.at_opening and context[: -len(line)][-1:] != (LINE_ID,):
            return {}
        # Having begun like one, the line is likelier to be one.
        share = place.share if len(line) == 1 else min(_SURE, 4 * place.share)
        following = (self._greetings if place.at_opening else self._sign_offs).get(line, {})
        return {word: share * probability for word, probability in following.items()}

    def follows_comma_line(self, context: Sequence[int]) -> bool:
        return context[-1] == LINE_ID and self._lexicon.form(context[-2]) == ","

    def _is_telling(self, line: tuple[int, ...]) -> bool:
        return math.prod(self._model.rate(self._lexicon.form(w)) for w in line[1:]) < _TELLING

    def _following(self, lines: Mapping[str, float]) -> _Following:
        shares: _Following = defaultdict(lambda: defaultdict(float))
        for line, share in lines.items():
            tokens = self._model.tokenizer.tokens(line)
            ids = [self._lexicon.id_of(*place) for place in placed(tokens)]
            # A name follows `Dear`; nothing follows `Best regards,`.
            ids += [LINE_ID] * line.endswith(",")
            for at in range(1, len(ids)):
                shares[tuple(ids[:at])][ids[at]] += share
        return {
            start: {word: share / sum(words.values()) for word, share in words.items()}
            for start, words in shares.items()
        }
