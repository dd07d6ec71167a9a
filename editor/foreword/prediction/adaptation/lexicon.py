"""Numbers the writer's words. The model's vocabulary keeps its ids, and other words follow it."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.adaptation.overlays import NumberedOverlay
from foreword.prediction.adaptation.topics import TopicClassifier
from foreword.prediction.model.columns import Floats, Ids
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.model.word_list import Rows, plain_length, prefix_range
from foreword.prediction.profile.user_ngrams import UserNgrams
from foreword.prediction.text.tokens import is_word
from foreword.prediction.tuning import Overlays

# Ids come in steps, so that arrays with an entry for each word seldom have to grow.
_STEP = 1024
_MANY = 3000
_TRAITS = np.dtype([("plain_length", "u1"), ("all_capitals", "?"), ("capital_share", "f4")])


class OwnWord(NamedTuple):
    """A word that the model's vocabulary lacks, or has only in another case."""

    key: str
    form: str
    traits: tuple[int, bool, float]


def resolve(model: Model, token: str, case_neutral: bool) -> int | OwnWord:
    """Its id, if the vocabulary has it. This depends on nothing but the model."""
    known = model.token_id(token, case_neutral)
    usual = model.vocabulary.form(known)
    if usual == token or not is_word(token):
        return known
    if usual == (form := model.natural_form(token, case_neutral)):
        return known
    key = model.tokenizer.key(form)
    traits = plain_length(form, key), form.isupper(), 0.9 if form[0].isupper() else 0.05
    return OwnWord(key, form, traits)


class OwnWords:
    """A list of words that can grow, with what `completions` needs of a WordList."""

    def __init__(self, sorted_words: Iterable[OwnWord] = ()) -> None:
        words = list(sorted_words)
        self.keys = [word.key for word in words]
        self.rows = array("q", range(len(words)))  # in the order of `keys`
        self.forms = [word.form for word in words]
        self._grow(np.array([word.traits for word in words], _TRAITS))

    def __len__(self) -> int:
        return len(self.forms)

    def copy(self) -> OwnWords:
        twin = OwnWords()
        twin.keys, twin.rows, twin.forms = self.keys[:], self.rows[:], self.forms[:]
        twin._grow(self._traits[: len(self)])
        return twin

    def add(self, word: OwnWord) -> int:
        row = len(self.forms)
        if row == len(self._traits):
            self._grow(self._traits)
        self.forms.append(word.form)
        self._traits[row] = word.traits
        at = bisect_left(self.keys, word.key)
        self.keys.insert(at, word.key)
        self.rows.insert(at, row)
        return row

    def form(self, word: int) -> str:
        return self.forms[word]

    def capital_shares(self, rows: Rows) -> Floats:
        return self._capital_shares[rows]

    def starting_with(self, key: str) -> NDArray[np.int64]:
        start, stop = prefix_range(self.keys, key)
        return np.frombuffer(self.rows[start:stop], np.int64)

    def _grow(self, traits: NDArray[np.void]) -> None:
        self._traits = np.append(traits, np.zeros(_STEP, _TRAITS))
        self.plain_lengths: NDArray[np.uint8] = self._traits["plain_length"]
        self.all_capitals: NDArray[np.bool_] = self._traits["all_capitals"]
        self._capital_shares: Floats = self._traits["capital_share"]


class UserLexicon:
    """One revision of the profile, the overlays and the topics, in one model's ids.

    Immutable, and shared by all documents.
    """

    def __init__(
        self,
        model: Model,
        ngrams: UserNgrams,
        added: frozenset[str],
        topics: Sequence[Overlay],
        tuning: Overlays,
        earlier: UserLexicon | None = None,
    ) -> None:
        self._model, self.ngrams, self.added = model, ngrams, added
        known: Mapping[str, int | OwnWord] = earlier._resolved if earlier else {}
        words = [*ngrams.words, *added]
        words += chain.from_iterable(one.words for one in (*model.overlays, *topics))
        # To search for each of many words takes longer than to list the vocabulary.
        if len(words) - len(known) > _MANY:
            known = {**model.vocabulary.ids_by_form(), **known}
        self._resolved: dict[str, int | OwnWord] = {
            word: known.get(word) or resolve(model, word, False) for word in words
        }
        self.own = OwnWords(sorted({w for w in self._resolved.values() if isinstance(w, tuple)}))
        self.by_form = {form: id_ for id_, form in enumerate(self.own.forms, len(model.vocabulary))}
        self.word_ids, self.added_ids = self._ids(ngrams.words), self._ids(added)
        self.followers = self.word_ids[ngrams.columns[-1]]  # the last word of each n-gram
        self.by_lower = {form.lower(): id_ for form, id_ in self.by_form.items()}
        own, on_topics = (
            [NumberedOverlay(one, self._ids(one.words), tuning) for one in some]
            for some in (model.overlays, topics)
        )
        self.classifier = TopicClassifier(model, own, on_topics, tuning) if own or topics else None

    def ids_in(self, text: str) -> Ids:
        """Of its tokens, roughly: without regard to their case."""
        tokens = self._model.tokenizer.tokens(text)
        own, usual = self.by_lower.get, self._model.token_id
        ids = {token: own(token.lower()) or usual(token, True) for token in set(tokens)}
        return np.array([ids[token] for token in tokens], np.int32)

    def _ids(self, words: Iterable[str]) -> Ids:
        found = map(self._resolved.__getitem__, words)
        return np.array(
            [w if isinstance(w, int) else self.by_form[w.form] for w in found], np.int32
        )


class Lexicon:
    """The ids of all the words that one document may be offered: the user's, then its own."""

    def __init__(self, model: Model, user: UserLexicon) -> None:
        self._model, self.user = model, user
        self.first_own = len(model.vocabulary)
        self.own = user.own.copy()
        # The last rows of `own` again, so that a search of the user's many stays valid as it grows.
        self.documents_words = OwnWords()
        self._documents_own: dict[str, int] = {}
        self.id_of = lru_cache(maxsize=20_000)(self._id_of)

    @property
    def capacity(self) -> int:
        return self.first_own + len(self.own.plain_lengths)

    @property
    def documents_ids(self) -> slice:
        """Of the words that only the document's text, now or earlier, has brought."""
        return slice(self.first_own + len(self.user.own), self.first_own + len(self.own))

    def form(self, word: int) -> str:
        if word < self.first_own:
            return self._model.vocabulary.form(word)
        return self.own.form(word - self.first_own)

    def _id_of(self, token: str, case_neutral: bool) -> int:
        word = resolve(self._model, token, case_neutral)
        if isinstance(word, int):
            return word
        # Only the profile says which case a word has. Text that is gone must not.
        found = self.user.by_form.get(word.form) or self._documents_own.get(word.form)
        if case_neutral:
            found = self.user.by_lower.get(word.form.lower(), found)
        if found is None:
            found = self._documents_own[word.form] = self.first_own + self.own.add(word)
            self.documents_words.add(word)
        return found
