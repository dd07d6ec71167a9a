"""The words that the typed letters may mean, likeliest first, and which of them may be offered."""

import math
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.lexicon import OwnWords
from foreword.prediction.adaptation.mixture import Mixer
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import UNKNOWN_ID, Capitalised, WordList
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.ranking.completion import Completions, case_fit, completions
from foreword.prediction.ranking.compounds import Compounds
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.text.word_filter import WordFilter

# The chance of a compound that was never seen, against that of its last part.
_NEW_COMPOUND = 1e-4


class Candidate(NamedTuple):
    """A word that could take a slot, with its score."""

    score: float
    form: str
    word: int = UNKNOWN_ID  # in the lexicon
    is_correction: bool = False


class CandidateSource(NamedTuple):
    """A list of words, whose probabilities are `shares` times `scale`."""

    words: WordList | OwnWords
    shares: Floats
    scale: float = 1.0
    highest: float = math.inf


class Candidates:
    """The search for the words that typed letters may mean, in one document."""

    def __init__(self, model: Model, mixer: Mixer, corrector: Corrector, profile: Profile) -> None:
        self._model, self._lexicon, self._corrector, self._profile = (
            model,
            mixer.lexicon,
            corrector,
            profile,
        )
        self._mixer = mixer
        self._filter = WordFilter(model.language, model.tokenizer.key)
        self._capitalised = Capitalised(model.vocabulary)
        self._compounds = Compounds(model)
        self._completions = lru_cache(maxsize=4096)(self._find_completions)
        self.letters_needed = lru_cache(maxsize=30_000)(self._find_letters_needed)
        self._entry = lru_cache(maxsize=30_000)(self._find_entry)
        self._best_rare_share = float(model.rare_shares.max(initial=0))
        self._choices, self._forgotten = profile.choices, profile.forgotten
        self._added = frozenset(map(str.lower, self._choices.added))

    def follow_choices(self) -> bool:
        """Whether the writer has changed what may be offered."""
        choices, forgotten = self._profile.choices, self._profile.forgotten
        if choices is self._choices and forgotten is self._forgotten:
            return False
        self._choices, self._forgotten = choices, forgotten
        self._added = frozenset(map(str.lower, choices.added))
        self.letters_needed.cache_clear()
        self._entry.cache_clear()
        return True

    def shelves(self, odds: NextWordDistribution) -> list[CandidateSource]:
        model, own, first_own = self._model, self._lexicon.own, self._lexicon.first_own
        shelves = [
            CandidateSource(model.vocabulary, odds.words),
            CandidateSource(own, odds.words[first_own:]),
        ]
        if odds.capitalised is not None:
            shelves.append(CandidateSource(self._capitalised, odds.capitalised))
        unknown, endings = odds.words.item(UNKNOWN_ID), self._mixer.endings
        rare = model.rare_shares if odds.rare is None else odds.rare
        best = self._best_rare_share if odds.rare is None else float(rare.max(initial=0))
        if endings is not None:
            best *= float(endings.max())
        return [*shelves, CandidateSource(model.rare, rare, unknown, unknown * best)]

    def completing(
        self, typed: str, key: str, case_neutral: bool, shelves: list[CandidateSource], count: int
    ) -> list[Candidate]:
        """The likeliest words that start with the typed letters, each in one case only."""
        model, own, endings = self._model, self._lexicon.own, self._mixer.endings
        best: dict[str, Candidate] = {}
        floor = 0.0
        for words, shares, scale, highest in shelves:
            if floor > highest:
                continue
            found = self._completions(words, words is own and len(own), typed, key, case_neutral)
            if not found.count:
                continue
            scores = found.scores(shares)
            if words is model.rare and model.endings and endings is not None:
                scores = scores * endings.take(model.endings.rare_classes[found.rows])
            taken = []
            # A few passes of argmax are far quicker than one partition of the whole vocabulary.
            while (score := scale * scores.item(at := int(scores.argmax()))) > floor:
                taken.append((at, scores.item(at)))
                scores[at] = 0
                form, lower, word, letters_needed = self._entry(words, found.row(at))
                if letters_needed > len(key) or (lower in best and best[lower].score >= score):
                    continue
                best[lower] = Candidate(score, form, word)
                if len(best) >= count:
                    floor = sorted(best.values())[-count].score
                    if floor >= score:
                        break
            for at, score in taken if found.fit is None else ():
                scores[at] = score
        return sorted(best.values(), reverse=True)[:count]

    def compounding(self, typed: str) -> list[Candidate]:
        found = sorted(self._compounds.completing(typed), reverse=True)
        return [
            Candidate(score * _NEW_COMPOUND, form)
            for score, form in found
            if not self._find_letters_needed(form, False)
        ]

    def correcting(
        self,
        typed: str,
        key: str,
        case_neutral: bool,
        probabilities: Floats,
        count: int,
        *,
        finished: bool = False,
    ) -> list[Candidate]:
        """The likeliest words that the typed letters do not start, but may be meant to."""
        own = self._lexicon.own
        near = extract(key, own.keys, scorer=OSA.distance, score_cutoff=1 + len(key) // 6)
        near = [match for match in near if not match[0].startswith(key)]
        rows = [own.rows[at] for _, _, at in near]
        extra = [
            (match[0], own.form(row), probabilities.item(self._lexicon.first_own + row))
            for match, row in zip(near, rows, strict=True)
        ]
        found = self._corrector.corrections(key, probabilities, extra, finished=finished)
        best: dict[str, Candidate] = {}
        longer_forms = 0
        weighed = [
            (score * case_fit(typed, form, case_neutral), form)
            for score, form in islice(found, 3 * count)
        ]
        for score, form in sorted(weighed, reverse=True):
            # Other endings of a word that is already there must not crowd out other words.
            if form.lower().startswith(tuple(lower for lower in best if len(lower) >= len(key))):
                longer_forms += 1
                if longer_forms > 1 or form.endswith("'s"):
                    continue
            # No number of letters earns a guarded word as a correction.
            if not any(map(self.letters_needed, form.split())):
                best.setdefault(form.lower(), Candidate(score, form, is_correction=True))
            if len(best) == count:
                break
        return list(best.values())

    def _find_entry(self, words: WordList | OwnWords, row: int) -> tuple[str, str, int, float]:
        """A word's form, that in lower case, its id in the lexicon, and the letters it needs."""
        form = words.form(row)
        if isinstance(words, OwnWords):
            return form, form.lower(), self._lexicon.first_own + row, self.letters_needed(form)
        word = UNKNOWN_ID if words is self._model.rare else row
        return form, form.lower(), word, self._find_letters_needed(form, words.misspelt.item(row))

    @staticmethod
    def _find_completions(
        words: WordList | OwnWords, _size: int, typed: str, key: str, case_neutral: bool
    ) -> Completions:
        """The size is there for the cache, since the writer's own list grows."""
        return completions(words, typed, key, case_neutral)

    def _find_letters_needed(self, form: str, misspelt: bool | None = None) -> float:
        """How much of a word must be typed before it is offered. Infinite if it never is."""
        choices, lower = self._choices, form.lower()
        if lower in choices.never or lower.removesuffix("'s") in choices.never:
            return math.inf
        if lower in self._added:
            return 0
        is_forgotten = lower.removesuffix("'s") in self._forgotten and not self._model.knows(form)
        if is_forgotten or (self._corrector.is_misspelt(form) if misspelt is None else misspelt):
            return math.inf
        return 0 if choices.offers_offensive else self._filter.letters_needed(form)
