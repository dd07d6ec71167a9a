"""Follows one document, and makes the distribution of the next word at its caret."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from foreword.prediction.adaptation.distribution import Context, NextWordDistribution, Step
from foreword.prediction.adaptation.document_cache import DocumentCache
from foreword.prediction.adaptation.lexicon import Lexicon, UserLexicon
from foreword.prediction.adaptation.mixture import Mixture, MixtureComponent
from foreword.prediction.adaptation.salutations import LONGEST_SET_LINE, Salutations
from foreword.prediction.adaptation.styles import StyleClassifier
from foreword.prediction.adaptation.topics import InUse
from foreword.prediction.adaptation.unigram_rescaling import UnigramRescaler
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import LINE_ID, UNKNOWN_ID
from foreword.prediction.profile.user_ngrams import LONGEST_CONTEXT
from foreword.prediction.text.caret import Caret
from foreword.prediction.tuning import Tuning

# The weight of the last tokens, nearest last. A word is seldom repeated straight away.
_RECENCY = (1 / (np.arange(600, 0, -1) + 40)).astype(np.float32)
_RECENCY[-3:] *= (0.6, 0.3, 0.1)
_RECENCY_TOTALS = _RECENCY[::-1].cumsum().tolist()
_ADDED_WORD_USES = 3
_MANY_WORDS = 100
# What follows `Best regards,` is the writer's own habit, and nothing that a corpus knows.
_SIGNATURE = 20
_MOST_FOR_A_PHRASE = 24
_SURE_ENOUGH = 0.25
_MOST_GONE_WORDS = 300


class Mixer:
    """The maker of one document's distributions, under one revision of the profile."""

    def __init__(
        self, model: Model, user: UserLexicon, styles: StyleClassifier, tuning: Tuning
    ) -> None:
        self._model, self._user, self._styles, self._tuning = model, user, styles, tuning
        self.lexicon = Lexicon(model, user)
        self._cache = DocumentCache(self.lexicon, model.tokenizer)
        self._salutations = Salutations(model, self.lexicon, tuning)
        self._rescaler = UnigramRescaler(model, tuning)
        self._last: tuple[tuple[object, ...], NextWordDistribution] | None = None
        self._gone_words = 0
        self._in_use = InUse()

    @property
    def is_cluttered(self) -> bool:
        """Whether many of its words have left the text. They only cost time."""
        return self._gone_words > _MOST_GONE_WORDS

    def distribution(
        self, text: str, after: str, caret: Caret, style: str | None, topic: str | None
    ) -> NextWordDistribution:
        """Made once a word; further letters get the same object. None infers a style or topic."""
        added = self._cache.follow(text, len(text) - caret.chunk_length, after)
        in_chunk = caret.context[len(caret.context) - caret.chunk_tokens :]
        own_in_chunk = self._cache.numbered(in_chunk) if in_chunk else ()
        tokens = caret.context[-self._model.trie.order :]
        asked = tokens, in_chunk, style, topic
        if (
            added is not None
            and not len(added)
            and self._last
            and self._last[0] == asked
            and len(self._rescaler.uses) == self.lexicon.capacity
        ):
            return self._last[1]
        earlier, classifier = self._in_use, self._user.classifier
        if classifier:
            self._in_use = classifier.judge(self._cache.ids, topic)
        if (
            added is None
            or self._in_use != earlier
            or len(added) > _MANY_WORDS
            or len(self._rescaler.uses) != self.lexicon.capacity
        ):
            self._count_all_uses()
        else:
            self._rescaler.count(added)
        own = (*self._cache.ids[-LONGEST_SET_LINE:].tolist(), *own_in_chunk)
        self._last = asked, self._mix(tokens, own, style)
        return self._last[1]

    def was_used(self, word: int) -> bool:
        """Whether the document or the profile has it."""
        return word < len(self._rescaler.uses) and self._rescaler.uses.item(word) > 0

    def steps_after(self, context: Context, word: int) -> Iterator[Step]:
        """What likely follows if `word` is written after `context`."""
        while True:
            known = word if word < self.lexicon.first_own else UNKNOWN_ID
            context = Context(
                (LINE_ID,) if word == LINE_ID else (*context.known, known),
                (*context.own, word),
                context.place,
            )
            word, probability = self._likeliest_next(context)
            yield self.lexicon.form(word), probability

    def _mix(
        self, tokens: Sequence[str], own: tuple[int, ...], declared: str | None
    ) -> NextWordDistribution:
        model, tuning = self._model, self._tuning
        before = self._cache.ids[self._cache.first_before :]
        style, certainty = (
            (declared, 1.0)
            if declared
            else self._styles.judge(before, self._salutations.opens_with_greeting(before))
        )
        place = self._salutations.place(before, certainty * (style == "email"), bool(declared))
        context = Context(tuple(model.ids(tokens))[1 - model.trie.order :], own, place)
        terms = model.trie.terms(context.known)
        mixture = Mixture(
            [*self._seen_after(own, terms.backoff_mass), *self._recent(terms.backoff_mass)],
            self._salutations.claims(own, place),
        )
        parts = [(terms, 1.0)]
        share = tuning.style_share * certainty
        if share and (styled := model.styles.get(style)):
            parts = [(terms, 1 - share), (styled.terms(context.known), share)]
        has_endings = model.endings if tuning.endings else None
        endings = has_endings.factors_after(tokens[-1]) if has_endings else None
        probabilities = self._rescaler.distribution(parts, style, mixture.model_weight, endings)
        mixture.add_masses_to(probabilities)
        topic = self._in_use.topic
        return NextWordDistribution(context, style, topic, model, probabilities, endings)

    def _likeliest_next(self, context: Context) -> tuple[int, float]:
        """A quick guess: the favourite of the longest context, with its probability."""
        terms = self._model.trie.terms(context.known[1 - self._model.trie.order :])
        was_used = self.was_used(context.own[-1])
        # What followed a single common word is too varied to make a phrase.
        seen = (
            self._seen_after(context.own, terms.backoff_mass, _MOST_FOR_A_PHRASE)
            if was_used
            else []
        )
        mixture = Mixture(seen, self._salutations.claims(context.own, context.place))
        masses = mixture.masses()
        favourites = mixture.claims or masses
        word = max(favourites, key=favourites.__getitem__, default=UNKNOWN_ID)
        if not mixture.claims and masses.get(word, 0) < _SURE_ENOUGH * mixture.model_weight:
            word = terms.favourite()
        by_model = terms.probability(word) if word < self.lexicon.first_own else 0
        return word, mixture.model_weight * by_model + masses.get(word, 0)

    def _seen_after(
        self, context: Sequence[int], backoff_mass: float, most_words: float = math.inf
    ) -> list[MixtureComponent]:
        """What followed each ending of `context`, in the document, the profile and overlays."""
        tuning, ngrams, overlays = self._tuning, self._user.ngrams, self._in_use.overlays
        components = []
        found = self._cache.continuations(context) if tuning.document else []
        for formula, words in zip(tuning.document, found, strict=False):
            if len(words) > most_words:
                continue
            weight = formula.weight(len(words), backoff_mass, words is not found[-1])
            components.append(MixtureComponent(words, None, len(words), weight))
        if not (ngrams.words or overlays):
            return components
        forms = list(map(self.lexicon.form, context[-LONGEST_CONTEXT:]))
        for overlay in overlays:
            components += overlay.components(forms, backoff_mass, most_words)
        if ngrams.words:
            spans = ngrams.spans(forms)
            signs = len(spans) > 2 and self._salutations.follows_comma_line(context)
            for formula, rows in zip(tuning.profile, spans, strict=False):
                if rows.stop - rows.start > most_words:
                    continue
                counts = ngrams.weights[rows]
                total = float(counts.sum()) + 1e-9
                weight = formula.weight(total, backoff_mass, rows is not spans[-1])
                weight *= _SIGNATURE if signs and rows is spans[-1] else 1
                components.append(
                    MixtureComponent(self._user.followers[rows], counts, total, weight)
                )
        return components

    def _recent(self, backoff_mass: float) -> list[MixtureComponent]:
        words = self._cache.ids[self._cache.first_before :][-len(_RECENCY) :]
        if not len(words):
            return []
        shares = _RECENCY[-len(words) :]
        weight = self._tuning.recent_words.weight(len(words), backoff_mass, False)
        return [MixtureComponent(words, shares, _RECENCY_TOTALS[len(words) - 1], weight)]

    def _count_all_uses(self) -> None:
        user = self._user
        self._rescaler.recount(
            self.lexicon.capacity,
            [
                (self._cache.ids, np.float32(1)),
                (user.word_ids, user.ngrams.uses * self._tuning.profile_word_weight),
                (user.added_ids, np.float32(_ADDED_WORD_USES)),
                *((overlay.ids, overlay.uses) for overlay in self._in_use.overlays),
            ],
        )
        uses = self._rescaler.uses[self.lexicon.documents_ids]
        self._gone_words = len(uses) - int(np.count_nonzero(uses))
