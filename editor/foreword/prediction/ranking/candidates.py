"""The words that the typed letters may mean, likeliest first."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.lexicon import Lexicon, OwnWords
from foreword.prediction.keys.keyboards import neighbours
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import UNKNOWN_ID, Capitalised, Rows, WordList
from foreword.prediction.ranking.completion import Completions, case_fit, completions, highest_first
from foreword.prediction.ranking.compounds import Compounds
from foreword.prediction.ranking.offer_filter import OfferFilter
from foreword.prediction.ranking.own_words import OwnWordSearch
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.spelling.decoder import SlipDecoder
from foreword.prediction.spelling.varieties import Varieties
from foreword.prediction.text.languages import word_set
from foreword.prediction.text.tokens import normalise, without_possessive
from foreword.prediction.tuning import Tuning

# The chance of a compound that was never seen, against that of its last part.
_NEW_COMPOUND = 1e-4
_NEW_ELISION = 0.02
_SHORTEST_FOR_OWN_SLIPS = 2


class Candidate(NamedTuple):
    """A word that could take a slot, with its score."""

    score: float
    form: str
    word: int = UNKNOWN_ID  # in the lexicon
    is_correction: bool = False


class CandidateSource(NamedTuple):
    """A list of words, and their probabilities at one place."""

    words: WordList | OwnWords
    completions: Callable[[str, str, bool], Completions]
    probabilities: Callable[[Rows], Floats]
    first_id: int | None  # in the lexicon; None if its words have none
    highest: float = math.inf


class ModelWords:
    """A model's word lists, each with a cache of what typed letters complete to in it."""

    def __init__(self, model: Model, tuning: Tuning) -> None:
        self.model = model
        # By key, since that is how words are sorted: `ü` is next to what `u` is, and more.
        self.neighbours: dict[str, str] = defaultdict(str)
        for letter, near in neighbours(model.tokenizer.language.keyboard).items():
            self.neighbours[model.tokenizer.key(letter)] += "".join(map(model.tokenizer.key, near))
        self.neighbours, self.slip_shares = dict(self.neighbours), tuning.slip_shares
        self.decoder = self.new_decoder(model.vocabulary.keys)
        self.varieties = Varieties(model)
        self.elided = word_set(model.tokenizer.language.elided)
        self.capitalised = Capitalised(model.vocabulary)
        self.completions = {
            words: lru_cache(maxsize=1024)(partial(completions, words))
            for words in (model.vocabulary, model.rare, self.capitalised)
        }

    def new_decoder(self, keys: Sequence[str]) -> SlipDecoder:
        return SlipDecoder(keys, self.neighbours, self.slip_shares)


class Candidates:
    """The search for the words that typed letters may mean, in one document."""

    def __init__(
        self,
        words: ModelWords,
        lexicon: Lexicon,
        corrector: Corrector,
        offer_filter: OfferFilter,
        variety: str | None,
    ) -> None:
        self.variety, self.varieties = variety, words.varieties
        self.model, self.offer_filter = words.model, offer_filter
        self._words, self._lexicon, self._corrector = words, lexicon, corrector
        self._compounds = Compounds(self.model, offer_filter.may_correct_to)
        self._own_completions = lru_cache(maxsize=1024)(partial(_own_completions, lexicon.own))
        self._own = OwnWordSearch(lexicon, words.new_decoder)

    def sources(self, distribution: NextWordDistribution) -> list[CandidateSource]:
        def listed(words: WordList) -> tuple[WordList, Callable[[str, str, bool], Completions]]:
            return words, self._words.completions[words]

        model, own = self.model, self._lexicon.own
        sources = [
            CandidateSource(*listed(model.vocabulary), distribution.of_words, 0),
            CandidateSource(
                own,
                partial(self._own_completions, len(own)),
                distribution.of_own_words,
                self._lexicon.first_own,
            ),
        ]
        if distribution.knows_capitalised:
            capitalised = listed(self._words.capitalised)
            sources.append(CandidateSource(*capitalised, distribution.of_capitalised, 0))
        highest = distribution.highest_of_rare_words()
        return [
            *sources,
            CandidateSource(*listed(model.rare), distribution.of_rare_words, None, highest),
        ]

    def completing(
        self, typed: str, key: str, case_neutral: bool, sources: list[CandidateSource], count: int
    ) -> list[Candidate]:
        """The likeliest words that start with the typed letters, each in one case only."""
        best: dict[str, Candidate] = {}
        floor = 0.0
        for words, find, probabilities, first_id, highest in sources:
            if floor > highest or not (found := find(typed, key, case_neutral)).count:
                continue
            entry = self._own_entry if words is self._lexicon.own else self.offer_filter.entry
            for score, row in found.best_first(probabilities(found.rows)):
                if score <= floor:
                    break
                form, lower, letters_needed = entry(words, row)
                # One who types the other variety's letters gets its word.
                own = self.varieties.form(form, self.variety)
                if own != form and self._fits(own, form, typed):
                    form, lower = own, own.lower()
                if letters_needed > len(key) or (lower in best and best[lower].score >= score):
                    continue
                word = UNKNOWN_ID if first_id is None else first_id + row
                best[lower] = Candidate(score, form, word)
                if len(best) >= count:
                    floor = sorted(best.values())[-count].score
                    if floor >= score:
                        break
        return sorted(best.values(), reverse=True)[:count]

    def after_slip(
        self,
        typed: str,
        key: str,
        case_neutral: bool,
        distribution: NextWordDistribution,
        rate: float,
        floor: float,
        count: int,
    ) -> list[Candidate]:
        """The likeliest words above `floor` that the letters start, but for one slip."""
        if floor > rate * self._words.slip_shares.dropped * distribution.highest:
            return []
        places, weights = self._words.decoder.slipped(key)
        found: list[tuple[WordList | OwnWords, int, NDArray[np.intp], Floats]]
        found = [(self.model.vocabulary, 0, places, distribution.of_words(places) * weights)]
        own, first_own = self._lexicon.own, self._lexicon.first_own
        for rows, weights in self._own.slipped(key) if len(key) >= _SHORTEST_FOR_OWN_SLIPS else ():
            found.append((own, first_own, rows, distribution.of_own_words(rows) * weights))
        best: dict[str, Candidate] = {}
        for words, first_id, rows, scores in found:
            for score, at in islice(highest_first(scores), 2 * count):
                if score * rate <= floor:
                    break
                form = self.varieties.form(words.form(row := rows.item(at)), self.variety)
                if self.offer_filter.may_correct_to(form, is_first=False):
                    same = best.get(form.lower(), Candidate(0, form, first_id + row, True))
                    more = score * rate * case_fit(typed, form, case_neutral)
                    best[form.lower()] = same._replace(score=same.score + more)
        return list(best.values())

    def plain_words(self, distribution: NextWordDistribution, count: int) -> list[Candidate]:
        """The likeliest of those that say nothing by themselves."""
        word_filter, forms = self.offer_filter.word_filter, self.model.vocabulary
        words = (
            {self.model.token_id(word, False) for word in word_filter.plain}
            if word_filter
            else set()
        )
        found = (Candidate(distribution.of(w), forms.form(w), w) for w in words - {UNKNOWN_ID})
        allowed = (one for one in found if not self.offer_filter.letters_needed(one.form))
        return sorted(allowed, reverse=True)[:count]

    def has(self, word: str, distribution: NextWordDistribution) -> bool:
        """Whether it is a word that could be offered here."""
        if not word or self.offer_filter.letters_needed(word):
            return False
        return self.model.knows(word) or any(
            self._lexicon.own.form(row) == word and distribution.of(self._lexicon.first_own + row)
            for row in self._lexicon.own.starting_with(self.model.tokenizer.key(word)).tolist()
        )

    def compounding(self, typed: str) -> list[Candidate]:
        if not self.model.tokenizer.language.compound_links:
            return []
        found = sorted(self._compounds.completing(typed), reverse=True)
        return [
            Candidate(
                score * _NEW_COMPOUND, typed + self.varieties.form(form[len(typed) :], self.variety)
            )
            for score, form in found
            if not self.offer_filter.letters_needed(form, False)
        ]

    def elided(self, typed: str) -> str:
        """The `l'` or the like that the letters start with, if any."""
        first, mark, _ = normalise(typed).lower().partition("'")
        return first + mark if mark and first in self._words.elided else ""

    def after_elision(
        self, typed: str, whole: list[Candidate], sources: list[CandidateSource], count: int
    ) -> list[Candidate]:
        """`l'` and any word that it can stand before, added to the model's `whole` pairs."""
        language, key = self.model.tokenizer.language, self.model.tokenizer.key
        first = self.elided(typed)
        rest, openings = (
            normalise(typed)[len(first) :],
            language.sounds.vowels + language.sounds.silent,
        )
        best = {one.form.lower(): one for one in whole}
        for one in self.completing(rest, key(rest), False, sources, 2 * count) if rest else ():
            lower = one.form.lower()
            # The model has the pairs with function words, if they exist at all.
            if (
                key(lower)[0] in openings
                and "'" not in lower
                and lower not in word_set(language.stop_words)
            ):
                same = best.get(first + lower, Candidate(0, first + one.form))
                best[first + lower] = same._replace(score=same.score + one.score * _NEW_ELISION)
        return sorted(best.values(), reverse=True)[:count]

    def correcting(
        self,
        typed: str,
        key: str,
        case_neutral: bool,
        distribution: NextWordDistribution,
        count: int,
    ) -> list[Candidate]:
        """The likeliest words that the typed letters do not start, but may be meant to."""
        own = self._own.near(key, distribution)
        found = self._corrector.corrections(key, distribution.of_words(), own)
        best: dict[str, Candidate] = {}
        longer_forms = 0
        weighed = [
            (score * case_fit(typed, form, case_neutral), self.varieties.text(form, self.variety))
            for score, form in islice(found, 3 * count)
        ]
        for score, form in sorted(weighed, reverse=True):
            # Other endings of a word that is already there must not crowd out other words.
            if form.lower().startswith(tuple(lower for lower in best if len(lower) >= len(key))):
                longer_forms += 1
                if longer_forms > 1 or without_possessive(form) != form:
                    continue
            if all(self.offer_filter.may_correct_to(word, not best) for word in form.split()):
                best.setdefault(form.lower(), Candidate(score, form, is_correction=True))
            if len(best) == count:
                break
        return list(best.values())

    def _fits(self, own: str, other: str, typed: str) -> bool:
        """Whether the letters start the writer's spelling of a word, if perhaps without accents."""
        key, lower = self.model.tokenizer.key, normalise(typed).lower()
        is_given_up = not set(lower).isdisjoint(
            set(other.lower()) - set(own.lower()) - set(key(own))
        )
        return not typed or (key(own).startswith(key(lower)) and not is_given_up)

    def _own_entry(self, words: WordList | OwnWords, row: int) -> tuple[str, str, float]:
        form = words.form(row)
        return form, form.lower(), self.offer_filter.letters_needed(form)


def _own_completions(
    words: OwnWords, _size: int, typed: str, key: str, case_neutral: bool
) -> Completions:
    """The size is there for the cache, since the list grows."""
    return completions(words, typed, key, case_neutral)
