"""Turns the text before the caret into the suggestions to show."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from foreword.prediction.caret import Caret, read_caret
from foreword.prediction.casing import as_typed
from foreword.prediction.columns import Floats
from foreword.prediction.completion import completions
from foreword.prediction.model import Model
from foreword.prediction.ranking import best_first
from foreword.prediction.tokens import CASE_NEUTRAL, normalise
from foreword.prediction.word_filter import WordFilter
from foreword.prediction.word_list import UNKNOWN_ID, WordList


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`text` replaces everything from `start` to the caret."""

    text: str
    start: int
    score: float


class Predictor:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._filter = WordFilter(model.language, model.tokenizer.key)
        self._completions = lru_cache(maxsize=1024)(completions)
        # Worked out once a word; each further letter only narrows the range.
        self._distribution = lru_cache(maxsize=2)(self._distribution_after)
        self._best_rare_share = float(model.rare_shares.max(initial=0))

    def suggest(self, text: str, count: int = 5) -> list[Suggestion]:
        """The best `count` suggestions for a caret at the end of `text`, best first."""
        caret = read_caret(text, self.model.tokenizer)
        if caret is None or count < 1:
            return []
        start = len(text) - len(caret.typed)
        capital = caret.starts_sentence
        space = " " * caret.needs_space
        chosen: dict[str, Suggestion] = {}
        in_lower_case = None
        for score, form in self._candidates(caret):
            if form.lower() in chosen or self._filter.blocks(form, len(caret.typed)):
                continue
            shown = as_typed(form, caret.typed, capital)
            if not chosen and caret.typed.islower() and form.islower() and capital and count > 2:
                in_lower_case = Suggestion(as_typed(form, caret.typed, False), start, score)
            chosen[form.lower()] = Suggestion(space + shown, start, score)
            if len(chosen) + bool(in_lower_case) == count:
                break
        # The last slot serves those who mean to start a sentence without a capital.
        return [*chosen.values(), in_lower_case] if in_lower_case else list(chosen.values())

    def learn(self, document: str) -> None:
        """Take note of a finished document. A fixed model has nothing to learn from it."""

    def close(self) -> None:
        self._distribution.cache_clear()
        self._completions.cache_clear()

    def _distribution_after(self, context: tuple[str, ...]) -> Floats:
        return self.model.trie.distribution(self.model.ids(context))

    def _candidates(self, caret: Caret) -> Iterator[tuple[float, str]]:
        """Every word that completes the typed one, likeliest first."""
        model = self.model
        probabilities = self._distribution(caret.context)
        unknown = probabilities.item(UNKNOWN_ID)
        common = self._completing(caret, model.vocabulary, probabilities, 1.0)
        rare = self._completing(caret, model.rare, model.rare_shares, unknown)
        # Rare words are not looked at until one of them could be next.
        for candidate in common:
            if candidate[0] < unknown * self._best_rare_share:
                yield from heapq.merge([candidate], common, rare, key=lambda found: -found[0])
                return
            yield candidate
        yield from rare

    def _completing(
        self, caret: Caret, words: WordList, probabilities: Floats, scale: float
    ) -> Iterator[tuple[float, str]]:
        key = self.model.tokenizer.key(normalise(caret.typed)) if caret.typed else ""
        neutral = caret.context[-1] in CASE_NEUTRAL or caret.starts_sentence
        found = self._completions(words, caret.typed, key, neutral)
        for score, row in best_first(probabilities[found.start : found.stop] * found.fit):
            yield score * scale, words.form(found.start + row)
