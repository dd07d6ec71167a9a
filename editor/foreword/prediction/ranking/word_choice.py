"""Which words get the slots as one word is typed, which is not quite which are likeliest.

Words are ranked by P(word | context) x P(typed letters | word). Each time that a word was shown and
typed past is evidence too, as strong as this writer is attentive.
"""

from typing import NamedTuple

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.profile.typing_record import TypingRecord
from foreword.prediction.ranking.candidates import Candidate, Candidates
from foreword.prediction.spelling.correction import SHORTEST_CORRECTED
from foreword.prediction.text.tokens import normalise
from foreword.prediction.tuning import Tuning

# Seeing a word this long on the bar tells a writer that they have spelled it right.
_SHORTEST_CONFIRMED = 4
# One who has typed more than this may well have missed the word, so it comes back.
_LONGEST_WITHHELD = 4
# The grey text holds still for all who overlook it more often than this.
_RELIABLE = 0.1


class _Bar(NamedTuple):
    """The words for some typed letters, and the factor for each word that was shown so far."""

    words: list[Candidate]
    passed: dict[str, float]


class WordChoice:
    """The choice of words at one place. It works from the typed letters alone, not from history."""

    def __init__(
        self,
        candidates: Candidates,
        distribution: NextWordDistribution,
        count: int,
        typing: TypingRecord,
        tuning: Tuning,
    ) -> None:
        self._candidates, self._distribution, self._tuning = candidates, distribution, tuning
        self._count = count
        self._tokenizer = candidates.model.tokenizer
        self._sources = candidates.sources(distribution)
        rate = typing.slip_rate(tuning)
        is_steady = rate < tuning.steady_below
        self._slip_rate = 0 if is_steady else rate * tuning.slip_weight
        self._correct_below = tuning.correct_below * (tuning.steady_trust if is_steady else 1)
        self._overlooks = typing.overlooks(tuning) if tuning.withholds else (1.0, 1.0)
        self._bars: dict[str, _Bar] = {}

    def rescore(self, distribution: NextWordDistribution, typed: str) -> None:
        """Takes new probabilities for the same place. What was shown before `typed` stays shown."""
        self._distribution, self._sources = distribution, self._candidates.sources(distribution)
        self._bars = {past: bar for past, bar in self._bars.items() if len(past) < len(typed)}

    def words(self, typed: str, case_neutral: bool) -> list[Candidate]:
        key = self._key(typed)
        chosen = self._bar(typed, key, case_neutral).words
        exact = [found for found in chosen if not found.is_correction]
        if self._tuning.compounds and len(exact) < self._count and typed.isalpha():
            chosen = self._with_compounds(typed, chosen, len(exact))
        if self._needs_search(key, chosen) and not (exact and self._candidates.elided(typed)):
            chosen = self._with_corrections(typed, key, case_neutral, chosen)
        return self._whole_word_first(typed, chosen)

    def _key(self, typed: str) -> str:
        return self._tokenizer.key(normalise(typed)) if typed else ""

    def _bar(self, typed: str, key: str, neutral: bool) -> _Bar:
        if known := self._bars.get(typed):
            return known
        count, earlier = self._count, _Bar([], {})
        if 0 < len(typed) <= _LONGEST_WITHHELD and min(self._overlooks) < 1:
            earlier = self._bars.get(typed[:-1]) or self._bar(
                typed[:-1], self._key(typed[:-1]), neutral
            )
        lower, passed = typed.lower(), earlier.passed
        wanted = count + sum(word.startswith(lower) for word in passed)
        exact = self._candidates.completing(typed, key, neutral, self._sources, wanted)
        exact = self._with_new_words(typed, exact)
        if is_elided := bool(self._candidates.elided(typed)):
            exact = self._candidates.after_elision(typed, exact, self._sources, wanted)

        def worth(found: Candidate) -> float:
            if found.form == typed:
                return found.score * (len(typed) >= _SHORTEST_CONFIRMED)
            return found.score * passed.get(found.form.lower(), 1)

        pool = sorted(exact, key=worth, reverse=True)
        # Nobody types that apostrophe by a slip.
        if key and self._slip_rate and not (is_elided and exact):
            floor = worth(pool[count - 1]) if len(pool) >= count else 0
            pool += self._candidates.after_slip(
                typed, key, neutral, self._distribution, self._slip_rate, floor, count + 2
            )
            pool.sort(key=worth, reverse=True)
        first = self._first(typed, pool, earlier)
        others = [found for found in pool if found not in first][: count - len(first)]
        words = first + sorted(others, reverse=True)
        if exact and exact[0] not in words and words[0].is_correction:
            is_whole = exact[0].form.lower() == lower
            if is_whole or (count > 1 and all(found.is_correction for found in words)):
                words[-1] = exact[0]
        passed = dict(passed)
        for slot, found in enumerate(words):
            form = found.form.lower()
            passed[form] = passed.get(form, 1) * self._overlooks[bool(slot)]
        self._bars[typed] = _Bar(words, passed)
        return self._bars[typed]

    def _with_new_words(self, typed: str, exact: list[Candidate]) -> list[Candidate]:
        if not (new_words := self._distribution.new_words):
            return exact
        may_offer, listed = self._candidates.offer_filter.may_correct_to, {c.form for c in exact}
        new = [
            Candidate(chance, form)
            for form, chance in new_words.items()
            if form.startswith(typed) and form not in listed and may_offer(form, False)
        ]
        return sorted(exact + new, reverse=True)

    def _first(self, typed: str, pool: list[Candidate], earlier: _Bar) -> list[Candidate]:
        """The likeliest word, unless this writer would surely have taken it by now."""
        likeliest = max(pool, default=None)
        if likeliest is None:
            return []
        is_whole = likeliest.form.lower() == typed.lower()
        was_passed = likeliest.form.lower() in earlier.passed
        if was_passed and not is_whole and self._overlooks[0] < _RELIABLE:
            return pool[:1]
        return [likeliest]

    def _with_compounds(self, typed: str, chosen: list[Candidate], exact: int) -> list[Candidate]:
        offered = {found.form.lower() for found in chosen}
        made = {found.form.lower(): found for found in sorted(self._candidates.compounding(typed))}
        new = sorted((found for lower, found in made.items() if lower not in offered), reverse=True)
        others = sorted(chosen[1:] + new[: self._count - exact], reverse=True)
        return [*chosen[:1], *others][: self._count]

    def _needs_search(self, key: str, chosen: list[Candidate]) -> bool:
        """The search by sound is slow, so it waits until no completion or slip is likely."""
        if len(key) < SHORTEST_CORRECTED or not self._correct_below:
            return False
        # Any three letters are near many words, so there the need must be plainer.
        limit = self._correct_below / (5 if len(key) == SHORTEST_CORRECTED else 1)
        return not any(
            found.score >= limit * (self._tuning.slip_lead if found.is_correction else 1)
            for found in chosen
        )

    def _with_corrections(
        self, typed: str, key: str, neutral: bool, chosen: list[Candidate]
    ) -> list[Candidate]:
        odds, count = self._tuning.correction_odds, self._count
        searched = self._candidates.correcting(typed, key, neutral, self._distribution, count)
        # The search prices slips too, so here the decoder's view of them is only a second opinion.
        share = self._tuning.searched_slip_share
        pool = {
            found.form.lower(): found._replace(score=found.score * share**found.is_correction)
            for found in chosen
        }
        for found in searched:
            # Most typing is right, so a correction must be far likelier to go before a completion.
            same = pool.get(found.form.lower(), found._replace(score=0))
            if same.is_correction:
                pool[found.form.lower()] = same._replace(score=same.score + found.score * odds)
        words = sorted(pool.values(), reverse=True)[:count]
        best_exact = max((found for found in chosen if not found.is_correction), default=None)
        if best_exact and best_exact not in words:
            words[-1] = best_exact
        return words

    def _whole_word_first(self, typed: str, words: list[Candidate]) -> list[Candidate]:
        """One who has typed a whole, right word must not get another by pressing Tab."""
        best = max((found for found in words if not found.is_correction), default=None)
        if not best or best.form.lower() != typed.lower() or not words[0].is_correction:
            return words
        others = [found for found in words if found != best]
        # Lower-case letters that spell only some obscure name or acronym are a slip.
        is_obscure = best.word == UNKNOWN_ID and typed.islower() and not best.form.islower()
        return others if is_obscure else [best, *others]
