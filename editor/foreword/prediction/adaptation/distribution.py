"""How likely each word is to come next, at one place in a text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from foreword.prediction.adaptation.salutations import LetterPlace
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import UNKNOWN_ID, Rows

# A token that likely comes next, and how likely.
Step = tuple[str, float]


class Context(NamedTuple):
    """The tokens before a word, as ids, and the place in a letter that they make."""

    known: tuple[int, ...]  # as the model numbers them, back to the line's start at most
    own: tuple[int, ...]  # as the lexicon does, across lines
    place: LetterPlace


class Rescoring(NamedTuple):
    """The network's answer: probabilities that replace those of the n-grams."""

    words: Floats
    rare: Floats | None = None  # as shares of the unknown token's probability
    capitalised: Floats | None = None  # of vocabulary words, with a capital that they seldom have
    steps: Mapping[int, list[Step]] = {}  # what follows some words
    new_words: Mapping[str, float] = {}  # that are in no list


@dataclass(frozen=True, eq=False)
class NextWordDistribution:
    """The probability of every word to come next. Immutable: what it gives out is read-only."""

    context: Context
    style: str
    topic: str
    _model: Model
    _words: Floats  # for each id of the lexicon
    _endings: Floats | None  # a factor for each class of rare word
    _rare: Floats | None = None
    _capitalised: Floats | None = None
    _steps: Mapping[int, list[Step]] = field(default_factory=dict)
    new_words: Mapping[str, float] = field(default_factory=dict)  # that the network has finished

    def __post_init__(self) -> None:
        for array in (self._words, self._rare, self._capitalised):
            if array is not None:
                array.flags.writeable = False

    def rescored(self, by: Rescoring) -> Self:
        return replace(
            self,
            _words=by.words,
            _rare=by.rare,
            _capitalised=by.capitalised,
            _steps=by.steps,
            new_words=by.new_words,
        )

    @property
    def knows_capitalised(self) -> bool:
        return self._capitalised is not None

    @cached_property
    def highest(self) -> float:
        return self._words.item(self._words.argmax())

    def of(self, word: int) -> float:
        return self._words.item(word)

    def of_words(self, rows: Rows = slice(None)) -> Floats:
        return self._words[rows]

    def of_own_words(self, rows: Rows) -> Floats:
        return self._words[len(self._model.vocabulary) :][rows]

    def of_capitalised(self, rows: Rows) -> Floats:
        assert self._capitalised is not None
        return self._capitalised[rows]

    def of_rare_words(self, rows: Rows) -> Floats:
        model = self._model
        shares = model.rare_shares if self._rare is None else self._rare
        probabilities: Floats = shares[rows] * self._words[UNKNOWN_ID]
        if model.endings and self._endings is not None:
            probabilities *= self._endings.take(model.endings.rare_classes[rows])
        return probabilities

    def highest_of_rare_words(self) -> float:
        """An upper bound, which often spares the search among them."""
        best = self._model.best_rare_share if self._rare is None else self._rare.max(initial=0)
        factor = 1 if self._endings is None else self._endings.max()
        return float(best * factor * self.of(UNKNOWN_ID))

    def steps_after(self, word: int) -> list[Step] | None:
        """Only the network knows these, and only for the likeliest word."""
        return self._steps.get(word)
