"""Numbers the writer's words. The model's vocabulary keeps its ids, and other words follow it."""

from array import array
from bisect import bisect_left
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import Rows, plain_length, prefix_range
from foreword.prediction.text.tokens import is_word

# Ids come in steps, so that arrays with an entry for each word seldom have to grow.
_STEP = 1024


class OwnWords:
    """A list of words that can grow, with what `completions` needs of a WordList."""

    def __init__(self) -> None:
        self.keys: list[str] = []  # sorted
        self.rows = array("q")  # in the order of `keys`
        self._forms: list[str] = []
        self.plain_lengths = np.zeros(_STEP, np.uint8)
        self.all_capitals = np.zeros(_STEP, np.bool_)
        self._capital_shares = np.zeros(_STEP, np.float32)

    def __len__(self) -> int:
        return len(self._forms)

    def add(self, form: str, key: str) -> int:
        row = len(self._forms)
        if row == len(self.plain_lengths):
            self.plain_lengths = np.pad(self.plain_lengths, (0, _STEP))
            self.all_capitals = np.pad(self.all_capitals, (0, _STEP))
            self._capital_shares = np.pad(self._capital_shares, (0, _STEP))
        self._forms.append(form)
        self.plain_lengths[row] = plain_length(form, key)
        self.all_capitals[row] = form.isupper()
        self._capital_shares[row] = 0.9 if form[0].isupper() else 0.05
        at = bisect_left(self.keys, key)
        self.keys.insert(at, key)
        self.rows.insert(at, row)
        return row

    def form(self, word: int) -> str:
        return self._forms[word]

    def capital_shares(self, rows: Rows) -> Floats:
        return self._capital_shares[rows]

    def starting_with(self, key: str) -> NDArray[np.int64]:
        start, stop = prefix_range(self.keys, key)
        return np.frombuffer(self.rows[start:stop], np.int64)


class Lexicon:
    """The ids of all the words that one document may be offered."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.first_own = len(model.vocabulary)
        self.own = OwnWords()
        self._by_form: dict[str, int] = {}
        self._by_lower: dict[str, int] = {}
        self.id_of = lru_cache(maxsize=50_000)(self._id_of)

    @property
    def capacity(self) -> int:
        return self.first_own + len(self.own.plain_lengths)

    def form(self, word: int) -> str:
        if word < self.first_own:
            return self._model.vocabulary.form(word)
        return self.own.form(word - self.first_own)

    def _id_of(self, token: str, case_neutral: bool) -> int:
        known = self._model.token_id(token, case_neutral)
        usual = self._model.vocabulary.form(known)
        if usual == token or not is_word(token):
            return known
        if usual == (form := self._model.natural_form(token, case_neutral)):
            return known
        found = self._by_lower.get(form.lower()) if case_neutral else self._by_form.get(form)
        if found is None:
            found = self.first_own + self.own.add(form, self._model.tokenizer.key(form))
            self._by_form[form] = self._by_lower[form.lower()] = found
        return found
