"""Decides which doubts become findings, by the text around them and by the writer's profile."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.profile.user_ngrams import UserNgrams
from foreword.prediction.spelling.confusions import confusables
from foreword.prediction.spelling.correction import SHORTEST_CORRECTED, Corrector
from foreword.prediction.spelling.finding import Finding
from foreword.prediction.spelling.judging import Doubt, Option
from foreword.prediction.spelling.neighbourhood import Neighbourhood
from foreword.prediction.spelling.word_formation import is_well_formed
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.languages import own_or_foreign
from foreword.prediction.text.sentences import Sentence
from foreword.prediction.text.tokens import without_possessive
from foreword.prediction.tuning import Proofreading

_MOST_REPLACEMENTS = 5
_BEHIND_THE_BEST = 5.0  # log-odds
# A word that the writer keeps using is theirs, unless it is a slip for another.
_HABITUAL_USES = 2.5
_TERM_USES = 10  # what a term of an overlay counts as
_BARELY, _MEANT = 1e-3, -2.0
_STRANGE = 1e-6  # a rate
_OWN_TERM_ODDS = 2.0
_SHORTEST_TERM = 5
_LONGEST_ACRONYM = 5
_QUOTED = regex.compile(
    r"""(?<!\w)(?:["“„«»‘'‚]|[*_]++)\p{L}[^"“”„«»‘*_]{0,200}?["”“»«’'*_](?!\p{L})"""
)


class Writer(NamedTuple):
    """What the profile says, as of one moment."""

    ngrams: UserNgrams
    added: frozenset[str]  # in lower case
    own_words: Sequence[str]  # those that the model lacks
    overlays: Sequence[Overlay]  # those in use
    may_offer: Callable[[str, bool], bool]  # a form, and whether as the first choice
    spell: Callable[[str, int], str]  # words as the writer's variety has them, at a place


class Verdicts:
    """The judge of the doubts in one stretch of text."""

    def __init__(
        self,
        model: Model,
        corrector: Corrector,
        writer: Writer,
        around: Neighbourhood,
        tuning: Proofreading,
    ) -> None:
        self._model, self._corrector, self._tuning = model, corrector, tuning
        self._writer, self._around = writer, around
        self._confusables = confusables(model.tokenizer.language.confusables)
        self._terms = sorted({*writer.own_words, *around.unlisted})

    def findings(self, start: int, sentence: Sentence, doubts: list[Doubt]) -> list[Finding]:
        """For a sentence that begins at `start`. Of two that overlap, the surer stays."""
        text, weighed = sentence.text, []
        foreign = list(self._foreign_spans(sentence)) if doubts else []
        for doubt in doubts:
            if not any(a <= doubt.start < b for a, b in foreign) and not self._is_exempt(doubt):
                options = self.options(doubt, start + doubt.start)
                odds = self._odds(doubt, options, start + doubt.start)
                if odds > 0 and not self._is_own_spelling(doubt, start + doubt.start):
                    weighed.append((odds, doubt, options))
        found: list[Finding] = []
        for _, doubt, options in sorted(weighed, reverse=True):
            a, b = start + doubt.start, start + doubt.end
            if all(b <= other.start or other.end <= a for other in found):
                forms = [
                    one.form for one in options if one.odds > options[0].odds - _BEHIND_THE_BEST
                ]
                forms = [self._writer.spell(form, a) for form in forms]
                typed = text[doubt.start : doubt.end]
                cased = dict.fromkeys(
                    as_typed(form, typed, False, is_correction=True) for form in forms
                )
                found.append(Finding(a, b, tuple(cased)[:_MOST_REPLACEMENTS], doubt.kind))
        return found

    def options(self, doubt: Doubt, place: int) -> list[Option]:
        """With the writer's own words, and in the order that those give. Best first."""
        power = self._tuning.own_word_power * (doubt.kind != "doubled word")
        options = [
            Option(odds + power * self._familiarity(form, place), form)
            for odds, form, _ in doubt.options
        ]
        if doubt.kind == "misspelling":
            options += self._near_terms(doubt.word, place)
        offered: dict[str, Option] = {}
        for option in sorted(options, reverse=True):
            if all(self._writer.may_offer(word, not offered) for word in option.form.split()):
                offered.setdefault(option.form.lower(), option)
        return list(offered.values())

    def _is_exempt(self, doubt: Doubt) -> bool:
        word, stem = doubt.word, self._model.stem(doubt.word)
        if not self._writer.added.isdisjoint((word.lower(), stem.lower())):
            return doubt.kind != "doubled word"
        if doubt.kind == "misspelling" and any(map(self._is_term, (word, stem))):
            return True
        if word.isupper() and len(word) > 1:
            return len(word) <= _LONGEST_ACRONYM or doubt.kind != "misspelling"
        return not word.isascii() and own_or_foreign(word, self._model.tokenizer.language) < 0

    def _is_own_spelling(self, doubt: Doubt, place: int) -> bool:
        """As `Strasse` is for a Swiss writer."""
        options = doubt.options[:2] if doubt.kind == "misspelling" else []
        return any(
            self._writer.spell(one.form, place).lower() == doubt.word.lower() for one in options
        )

    def _odds(self, doubt: Doubt, options: list[Option], place: int) -> float:
        tuning, word, boldness = self._tuning, doubt.word, self._around.boldness(place)
        best = options[0].odds if options else -math.inf
        if doubt.kind != "misspelling":
            # Good spellers mix these up too.
            if options and options[0].form.lower() in self._confusables.get(word.lower(), ()):
                boldness = max(boldness, tuning.least_boldness_for_confusables)
            return best + boldness - tuning.repeat_power * self._familiarity(word, place, but=1)
        uses = self._uses(word, place)
        odds = best + boldness - tuning.term_power * math.log(max(1, uses))
        if self._corrector.is_misspelt(word):
            # The n-grams know where such a word is right after all: `de facto`. And a careful
            # writer's terms may sound like some word by chance.
            may_be_meant = self._model.knows(word) or boldness < tuning.careful_below
            return best if may_be_meant and options and best < _MEANT else max(odds, _BARELY)
        if not self._model.has_dictionary:
            return -math.inf
        is_careful = boldness < tuning.careful_below or self._model.endings
        is_far = is_careful and options and odds < tuning.unlisted_odds
        return max(odds, _BARELY) if not is_far and self._is_unlisted(word, uses) else odds

    def _is_unlisted(self, word: str, uses: float) -> bool:
        """Whether nothing speaks for a word that the model lacks."""
        model = self._model
        is_plain = word.islower() and len(word) >= SHORTEST_CORRECTED and uses < _HABITUAL_USES
        return is_plain and not is_well_formed(model, model.tokenizer.key(model.stem(word)))

    def _uses(self, word: str, place: int) -> float:
        ngrams = self._writer.ngrams
        learned = ngrams.uses.item(ngrams.numbers[word]) if word in ngrams.numbers else 0
        return float(self._around.uses(word, place) + learned + _TERM_USES * self._is_term(word))

    def _is_term(self, word: str) -> bool:
        return any(word.lower() in overlay.terms for overlay in self._writer.overlays)

    def _familiarity(self, word: str, place: int, but: int = 0) -> float:
        """The log of how many times commoner than usual it is, in this text."""
        uses = self._around.uses(word, place) - but
        if uses <= 0:
            return 0
        return math.log1p(uses / (self._tuning.own_words_prior * self._model.rate(word)))

    def _near_terms(self, word: str, place: int) -> Iterator[Option]:
        """Names and terms that the writer has used more often, spelled a little otherwise."""
        stem = without_possessive(word)
        if len(stem) < _SHORTEST_TERM:
            return
        near = extract(
            stem, self._terms, scorer=OSA.distance, score_cutoff=1 + len(stem) // 10, limit=None
        )
        for term, _, _ in near:
            uses = self._uses(term, place) + _HABITUAL_USES * (term.lower() in self._writer.added)
            lead = uses / (self._uses(word, place) or 1)
            # An ending or a capital makes another form of the term, and no slip.
            is_form = term.lower().startswith(stem.lower()) or stem.lower().startswith(term.lower())
            if lead >= 2 and not is_form:
                yield Option(_OWN_TERM_ODDS + math.log(lead), term + word[len(stem) :])

    def _foreign_spans(self, sentence: Sentence) -> Iterator[tuple[int, int]]:
        """Quotations and italics with many words that are strange here, and are not plain slips."""
        for quoted in _QUOTED.finditer(sentence.text):
            inside = [
                sentence.tokens[word.token]
                for word in sentence.words
                if quoted.start() <= word.start < quoted.end()
            ]
            if 3 * sum(map(self._is_strange, inside)) > len(inside):
                yield quoted.span()

    def _is_strange(self, word: str) -> bool:
        model = self._model
        if own_or_foreign(word, model.tokenizer.language) < 0:
            return True
        is_slip = word.isascii() and self._corrector.is_misspelt(word)
        return model.rate(word) < _STRANGE and not is_slip
