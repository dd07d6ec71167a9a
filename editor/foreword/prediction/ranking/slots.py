"""Which of the likely words get the slots, which is not quite the same as which are likeliest."""

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.mixer import Mixer
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.ranking.candidates import Candidate, Candidates
from foreword.prediction.ranking.phrases import Continuation, continuation
from foreword.prediction.ranking.suggestion import Suggestion
from foreword.prediction.spelling.correction import SHORTEST_CORRECTED
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.tokens import normalise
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
        mixer: Mixer,
        distribution: NextWordDistribution,
        count: int,
        tuning: Tuning,
    ) -> None:
        self._candidates, self._mixer, self._tuning = candidates, mixer, tuning
        self._tokenizer = tokenizer = candidates.model.tokenizer
        self._compounds = tuning.compounds and bool(tokenizer.language.compound_links)
        self.distribution, self.count = distribution, count
        self._sources = candidates.sources(distribution)
        # For each typed text: the words for its slots, and all that were shown on the way to it.
        self._shown: dict[str, tuple[list[Candidate], set[str]]] = {}
        self._continuations: dict[int, Continuation] = {}

    def suggestions(self, caret: Caret, start: int, capital: bool) -> list[Suggestion]:
        """For a word that starts at `start`, and is to get a `capital` or not."""
        chosen, space = self._words(caret), " " * caret.needs_space
        suggestions = [
            Suggestion(
                space + as_typed(found.form, caret.typed, capital, found.is_correction),
                start,
                found.score,
                "correction" if found.is_correction else "word",
            )
            for found in chosen
        ]
        if not chosen or self.count < 3 or any(found.is_correction for found in chosen):
            return suggestions

        best = chosen[0]
        extras = []
        if capital and caret.typed.islower() and best.form.islower():
            # For those who mean to start a sentence without a capital.
            extras = [Suggestion(as_typed(best.form, caret.typed, False), start, best.score)]
        elif phrase := self._phrase(chosen):
            score = best.score * phrase.probability
            extras = [Suggestion(suggestions[0].text + phrase.text, start, score, "phrase")]
        return suggestions[: self.count - len(extras)] + extras

    def _phrase(self, chosen: list[Candidate]) -> Continuation | None:
        """The best word's continuation, if it is worth more than the word that it displaces."""
        best, least = chosen[0], self._tuning.phrase_least_probability
        displaced = chosen[-1].score if len(chosen) == self.count else 0.0
        foreseen = self.distribution.steps_after(best.word)
        leads = best.score >= self._tuning.phrase_least_lead * displaced or foreseen is not None
        if best.word == UNKNOWN_ID or not leads or least >= 1:
            return None
        if best.word not in self._continuations:

            def offerable(form: str) -> bool:
                return not self._candidates.offer_filter.letters_needed(form)

            steps = self._mixer.steps_after(self.distribution.context, best.word)
            ways = (
                continuation(best.form, steps, least, offerable),
                # The network has stopped where it saw fit.
                continuation(best.form, foreseen or (), 0, offerable),
            )
            self._continuations[best.word] = max(ways, key=lambda way: way.keys_saved)
        phrase = self._continuations[best.word]
        return phrase if best.score * phrase.keys_saved > displaced else None

    def _words(self, caret: Caret) -> list[Candidate]:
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
        corrections = self._candidates.correcting(
            typed, key, neutral, self.distribution, self.count
        )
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
            typed, key, neutral, self._sources, self.count + len(passed)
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
