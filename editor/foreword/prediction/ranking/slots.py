"""Which of the likely words get the slots, which is not quite the same as which are likeliest."""

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.ranking.candidates import Candidate, Candidates
from foreword.prediction.spelling.correction import SHORTEST_CORRECTED
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.tokens import Tokenizer, normalise
from foreword.prediction.tuning import Tuning

# Seeing a word this long on the bar tells a writer that they have spelled it right.
_SHORTEST_CONFIRMED = 4
# One who has typed more than this may well have missed the word, so it comes back.
_LONGEST_WITHHELD = 4


class SlotFiller:
    """The choice of words for the slots at one place in the text, as its word is typed."""

    def __init__(
        self,
        candidates: Candidates,
        odds: NextWordDistribution,
        count: int,
        tokenizer: Tokenizer,
        tuning: Tuning,
    ) -> None:
        self._candidates, self._tokenizer, self._tuning = candidates, tokenizer, tuning
        self._compounds = tuning.compounds and bool(tokenizer.language.compound_links)
        self.odds, self.count = odds, count
        self._shelves = candidates.shelves(odds)
        # For each typed text: the words for its slots, and all that were shown on the way to it.
        self._shown: dict[str, tuple[list[Candidate], set[str]]] = {}

    def words(self, caret: Caret) -> list[Candidate]:
        typed, tuning = caret.typed, self._tuning
        neutral = caret.case_neutral
        key = self._key(typed)
        completions = self._completions(typed, key, neutral)[0]
        if self._compounds and len(completions) < self.count and typed.isalpha():
            offered = {found.form.lower() for found in completions}
            made = {
                found.form.lower(): found for found in reversed(self._candidates.compounding(typed))
            }
            new = sorted(
                (found for lower, found in made.items() if lower not in offered), reverse=True
            )
            completions = (completions + new)[: self.count]
        likeliest = completions[0].score if completions else 0.0
        # Any three letters are near many words, so there the need must be plainer.
        limit = tuning.correct_below / (5 if len(key) == SHORTEST_CORRECTED else 1)
        if len(key) < SHORTEST_CORRECTED or likeliest >= limit:
            return completions

        offered = {found.form.lower() for found in completions}
        corrections = self._candidates.correcting(typed, key, neutral, self.odds.words, self.count)
        pool = completions + [found for found in corrections if found.form.lower() not in offered]
        # Most typing is right, so a correction must be far likelier to go before a completion.
        pool.sort(
            key=lambda found: -found.score * (tuning.correction_odds if found.is_correction else 1)
        )
        chosen = pool[: self.count]
        if completions and completions[0] not in chosen:
            chosen[-1] = completions[0]
        # One who has typed a whole, right word must not get another by pressing Tab.
        if completions and completions[0].form.lower() == typed.lower():
            chosen.sort(key=lambda found: found != completions[0])
        return chosen

    def _key(self, typed: str) -> str:
        return self._tokenizer.key(normalise(typed)) if typed else ""

    def _completions(self, typed: str, key: str, neutral: bool) -> tuple[list[Candidate], set[str]]:
        """Works from the text alone, so that the result never depends on earlier calls."""
        if known := self._shown.get(typed):
            return known
        passed = set()
        if 0 < len(typed) <= _LONGEST_WITHHELD and self._tuning.passed_over < 1:
            shorter = typed[:-1]
            earlier = self._shown.get(shorter) or self._completions(
                shorter, self._key(shorter), neutral
            )
            lower = typed.lower()
            passed = {word for word in earlier[1] if word.startswith(lower)}
        chosen = self._candidates.completing(
            typed, key, neutral, self._shelves, self.count + len(passed)
        )
        if len(chosen) > self.count:

            def worth(found: Candidate) -> float:
                if len(found.form) == len(typed):
                    return found.score * (len(typed) >= _SHORTEST_CONFIRMED)
                return found.score * (
                    self._tuning.passed_over if found.form.lower() in passed else 1
                )

            # The likeliest stays first, so that the grey text holds still as the writer types it.
            others = sorted(chosen[1:], key=worth, reverse=True)[: self.count - 1]
            chosen[1:] = sorted(others, reverse=True)
        self._shown[typed] = chosen, passed | {found.form.lower() for found in chosen}
        return self._shown[typed]
