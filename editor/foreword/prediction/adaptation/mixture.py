"""Mixes the model, the style, the open document and the profile into one distribution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np

from foreword.prediction.adaptation.distribution import NextWordDistribution, Step
from foreword.prediction.adaptation.document_cache import LONGEST_CONTEXT, DocumentCache, Ids
from foreword.prediction.adaptation.lexicon import Lexicon
from foreword.prediction.adaptation.salutations import LONGEST_SET_LINE, Salutations
from foreword.prediction.adaptation.styles import StyleClassifier
from foreword.prediction.adaptation.unigram_rescaling import UnigramRescaler
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import LINE_ID, UNKNOWN_ID
from foreword.prediction.profile.user_ngrams import UserNgrams
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.style_names import GENERAL
from foreword.prediction.tuning import Tuning

# The weight of the last tokens, nearest last. A word is seldom repeated straight away.
_RECENCY = (1 / (np.arange(600, 0, -1) + 40)).astype(np.float32)
_RECENCY[-3:] *= (0.6, 0.3, 0.1)
_ADDED_WORD_USES = 3
_MANY_WORDS = 100
# What follows `Best regards,` is the writer's own habit, and nothing that a corpus knows.
_SIGNATURE = 20
_MOST_FOR_A_PHRASE = 24
_SURE_ENOUGH = 0.25


@dataclass(slots=True)
class MixtureComponent:
    """A distribution over the words that followed a context before, and its weight."""

    words: Ids
    shares: Floats | None  # all 1 if None
    total: float
    weight: float


class Context(NamedTuple):
    """The tokens before a word, as ids."""

    known: tuple[int, ...]  # as the model numbers it, back to the line's start at most
    own: tuple[int, ...]  # as the lexicon does, across lines


class Mixer:
    """The maker of one document's distributions."""

    def __init__(self, model: Model, profile: Profile, tuning: Tuning) -> None:
        self._model, self._profile, self._tuning = model, profile, tuning
        self.lexicon = Lexicon(model)
        self.passage = DocumentCache(self.lexicon, model.tokenizer)
        self._judge = StyleClassifier(model, tuning.style_evidence)
        self._letters = Salutations(model, self.lexicon, tuning)
        self._boosts = UnigramRescaler(model, tuning)
        self.style, self._style_certainty = GENERAL, 0.0
        self._habits = UserNgrams()
        self._added: frozenset[str] = frozenset()
        self._habit_ids = self._followers = np.zeros(0, np.int32)
        self.context = Context((), ())
        self.endings: Floats | None = None  # a factor for each class of word
        self._asked: tuple[object, ...] = ()
        self._odds: NextWordDistribution | None = None
        self._follow_profile()

    def odds(self, text: str, after: str, caret: Caret, style: str | None) -> NextWordDistribution:
        """Made once a word; further letters get the same object."""
        added = self.passage.follow(text, len(text) - caret.chunk_length, after)
        in_chunk = caret.context[len(caret.context) - caret.chunk_tokens :]
        own_in_chunk = self.passage.numbered(in_chunk) if in_chunk else ()
        order = self._model.trie.order
        context = caret.context[-order:]
        asked = context, in_chunk, style
        profile_changed = self._follow_profile()
        if (
            added is None
            or len(added) > _MANY_WORDS
            or profile_changed
            or len(self._boosts.uses) != self.lexicon.capacity
        ):
            self._count_all_uses()
        elif len(added):
            self._boosts.count(added)
        elif self._odds and asked == self._asked:
            return self._odds

        own = (*self.passage.ids[-LONGEST_SET_LINE:].tolist(), *own_in_chunk)
        self.context = Context(tuple(self._model.ids(context))[1 - order :], own)
        self._asked = asked
        if self._model.endings and self._tuning.endings:
            self.endings = self._model.endings.factors_after(context[-1])
        self._find_style_and_place(style)
        self._odds = NextWordDistribution(self._mix())
        return self._odds

    def steps_after(self, word: int) -> Iterator[Step]:
        """What likely follows if `word` is written at the caret."""
        context = self.context
        while True:
            known = word if word < self.lexicon.first_own else UNKNOWN_ID
            context = Context(
                (LINE_ID,) if word == LINE_ID else (*context.known, known), (*context.own, word)
            )
            word, likelihood = self._likeliest_next(context)
            yield self.lexicon.form(word), likelihood

    def _likeliest_next(self, context: Context) -> tuple[int, float]:
        """A quick guess: the favourite of the longest context, with its probability."""
        terms = self._model.trie.terms(context.known[1 - self._model.trie.order :])
        evidence = (
            self.evidence(context.own, terms.backoff_mass)
            if self._boosts.uses[context.own[-1]]
            else []
        )
        # What followed a single common word is too varied to make a phrase.
        evidence = [seen for seen in evidence if len(seen.words) <= _MOST_FOR_A_PHRASE]
        masses: dict[int, float] = {}
        for seen in evidence:
            shares = repeat(1.0) if seen.shares is None else seen.shares.tolist()
            for word, share in zip(seen.words.tolist(), shares, strict=False):
                masses[word] = masses.get(word, 0) + share * seen.weight / seen.total
        set_line = self._letters.claims(context.own)
        favourites = set_line or masses
        word = max(favourites, key=favourites.__getitem__, default=UNKNOWN_ID)
        if not set_line and masses.get(word, 0) < _SURE_ENOUGH:
            word = terms.favourite()
        mass = masses.get(word, 0) + (
            terms.probability(word) if word < self.lexicon.first_own else 0
        )
        probability = mass / (1 + sum(seen.weight for seen in evidence))
        return word, probability * (1 - sum(set_line.values())) + set_line.get(word, 0)

    def evidence(self, context: Sequence[int], backoff_mass: float) -> list[MixtureComponent]:
        tuning, habits = self._tuning, self._habits
        evidence = []
        found = self.passage.continuations(context) if tuning.document else []
        for gate, words in zip(tuning.document, found, strict=False):
            weight = gate.weight(len(words), backoff_mass, words is not found[-1])
            evidence.append(MixtureComponent(words, None, len(words), weight))
        if habits.words:
            spans = habits.spans(list(map(self.lexicon.form, context[-LONGEST_CONTEXT:])))
            signs = len(spans) > 2 and self._letters.follows_comma_line(context)
            for gate, rows in zip(tuning.profile, spans, strict=False):
                total = float(habits.weights[rows].sum()) + 1e-9
                weight = gate.weight(total, backoff_mass, rows is not spans[-1])
                weight *= _SIGNATURE if signs and rows is spans[-1] else 1
                evidence.append(
                    MixtureComponent(self._followers[rows], habits.weights[rows], total, weight)
                )
        return evidence

    def _mix(self) -> Floats:
        terms = self._model.trie.terms(self.context.known)
        evidence = [
            *self.evidence(self.context.own, terms.backoff_mass),
            *self._recent(terms.backoff_mass),
        ]
        set_line = self._letters.claims(self.context.own)
        scale = (1 - sum(set_line.values())) / (1 + sum(seen.weight for seen in evidence))

        parts = [(terms, 1.0)]
        share = self._tuning.style_share * self._style_certainty
        if share and (styled := self._model.styles.get(self.style)):
            parts = [(terms, 1 - share), (styled.terms(self.context.known), share)]
        probabilities = self._boosts.distribution(parts, self.style, scale, self.endings)
        for seen in evidence:
            each = np.float32(scale * seen.weight / seen.total)
            np.add.at(
                probabilities, seen.words, each if seen.shares is None else each * seen.shares
            )
        for word, share in set_line.items():
            probabilities[word] += share
        return probabilities

    def _recent(self, backoff_mass: float) -> list[MixtureComponent]:
        words = self.passage.ids[self.passage.first_before :][-len(_RECENCY) :]
        if not len(words):
            return []
        shares = _RECENCY[-len(words) :]
        weight = self._tuning.recent_words.weight(len(words), backoff_mass, False)
        return [MixtureComponent(words, shares, float(shares.sum()), weight)]

    def _find_style_and_place(self, declared: str | None) -> None:
        before = self.passage.ids[self.passage.first_before :]
        if declared:
            self.style, self._style_certainty = declared, 1.0
        else:
            greeted = self._letters.opens_with_greeting(before)
            self.style, self._style_certainty = self._judge.judge(before, greeted)
        self._letters.move_to(
            before, self._style_certainty * (self.style == "email"), bool(declared)
        )

    def _follow_profile(self) -> bool:
        habits, added = self._profile.habits, self._profile.choices.added
        if habits is self._habits and added is self._added:
            return False
        self._habits, self._added = habits, added
        self._habit_ids = np.array(
            [self.lexicon.id_of(word, False) for word in habits.words], np.int32
        )
        self._followers = self._habit_ids[habits.columns[-1]]
        return True

    def _count_all_uses(self) -> None:
        added = np.array([self.lexicon.id_of(word, False) for word in self._added], np.int32)
        self._boosts.recount(
            self.lexicon.capacity,
            [
                (self.passage.ids, np.float32(1)),
                (self._habit_ids, self._habits.uses * self._tuning.profile_word_weight),
                (added, np.float32(_ADDED_WORD_USES)),
            ],
        )
