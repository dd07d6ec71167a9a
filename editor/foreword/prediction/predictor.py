"""Decides what to show: which likely words, corrections, phrases and snippets get a slot."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.mixture import Mixer
from foreword.prediction.deep.setup import CHARACTERS_READ
from foreword.prediction.deep.setup import LANGUAGES as DEEP_LANGUAGES
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.ranking.candidates import Candidate, Candidates
from foreword.prediction.ranking.phrases import Continuation, continuation
from foreword.prediction.ranking.slots import SlotFiller
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.spelling.misspellings import misspellings
from foreword.prediction.text.caret import Caret, read_caret
from foreword.prediction.text.casing import as_typed, starts_sentences_in_lower_case
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.style_names import STYLES
from foreword.prediction.text.tokens import normalise
from foreword.prediction.tuning import Tuning

if TYPE_CHECKING:
    from foreword.prediction.deep.suggestions import DeepSuggestions

Kind = Literal["word", "correction", "phrase", "snippet"]
_SHORTEST_SNIPPET_START = 3


class Suggestion(NamedTuple):
    """What a slot offers. Its `text` replaces everything from `start` to the caret."""

    text: str
    start: int
    score: float
    kind: Kind = "word"


class Predictor:
    def __init__(
        self,
        model: Model,
        profile: Path | None = None,
        style: str | None = None,
        tuning: Tuning | None = None,
    ) -> None:
        self.model = model
        self.style = style
        self._tuning = tuning = tuning or Tuning()
        self._corrector = Corrector(model, tuning)
        self.profile = Profile(profile, model, self._corrector.is_misspelt)
        self._mixer = Mixer(model, self.profile, tuning)
        self._candidates = Candidates(model, self._mixer, self._corrector, self.profile)
        self._continuations: dict[int, Continuation] = {}
        self._ranking: SlotFiller | None = None
        self.deep: DeepSuggestions | None = None

    @property
    def style(self) -> str | None:
        """The declared kind of text. None infers it from the document."""
        return self._style

    @style.setter
    def style(self, style: str | None) -> None:
        style = "email" if style == "e-mail" else style
        if style is not None and style not in STYLES:
            raise ValueError(f"Unknown style {style!r}. The styles are: {', '.join(STYLES)}")
        self._style = style

    @property
    def style_in_use(self) -> str:
        """As of the last suggestions."""
        return self._mixer.style

    def suggest(self, text: str, count: int = 5, *, after: str = "") -> list[Suggestion]:
        """The best `count` suggestions for a caret between `text` and `after`, best first."""
        if count < 1:
            return []
        caret = read_caret(text, self.model.tokenizer)
        suggestions = self._words_and_phrases(text, after, caret, count) if caret else []
        if self.profile.choices.snippets:
            exact, begun = self._snippets(text)
            suggestions = [*exact, *suggestions][: max(1, count - len(begun))] + begun
        return suggestions[:count]

    def misspellings(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each word in `text` that looks misspelt."""
        return list(misspellings(text, self.model, self._corrector, self.profile))

    def corrections(self, text: str, count: int = 5) -> list[Suggestion]:
        """For the finished word at the end of `text`, best first."""
        caret = read_caret(text, self.model.tokenizer)
        if not (caret and caret.typed):
            return []
        self._follow_choices()
        odds = self._mixer.odds(text, "", caret, self._style)
        typed, key = caret.typed, self.model.tokenizer.key(normalise(caret.typed))
        found = self._candidates.correcting(
            typed, key, caret.starts_sentence, odds.words, count + 1, finished=True
        )
        shown = ((as_typed(one.form, typed, False, is_correction=True), one.score) for one in found)
        start = len(text) - len(typed)
        return [
            Suggestion(word, start, score, "correction") for word, score in shown if word != typed
        ][:count]

    def prepare_corrections(self) -> None:
        """Builds the indexes that the first correction would. May run on another thread."""
        list(self._corrector.corrections("teh", self.model.frequencies))

    def learn(self, document: str) -> None:
        """Add a finished document of the writer's own to the profile, unless learning is paused."""
        if not self.profile.choices.paused:
            self.profile.learn([document])
            self.profile.remember(document)

    def deepen(self, *, waits: bool) -> None:
        """Starts deep suggestions, if they serve this language. Raises a DeepError."""
        from foreword.prediction.deep.suggestions import DeepSuggestions

        if not self.deep and base_code(self.model.language) in DEEP_LANGUAGES:
            own = self._mixer.lexicon.own
            self.deep = DeepSuggestions(self.model, own, self._tuning, waits=waits)

    def stop_deep(self) -> None:
        deep, self.deep = self.deep, None
        if deep:
            deep.close()

    def close(self) -> None:
        """Also tries once more to save what could not be saved when it was learned."""
        self.stop_deep()
        self.profile.sync()

    def _follow_choices(self) -> None:
        if self._candidates.follow_choices():
            self._ranking = None

    def _words_and_phrases(
        self, text: str, after: str, caret: Caret, count: int
    ) -> list[Suggestion]:
        odds = self._mixer.odds(text, after, caret, self._style)
        start = len(text) - len(caret.typed)
        capital = caret.starts_sentence and not starts_sentences_in_lower_case(text, start)
        space = " " * caret.needs_space
        if deep := self.deep:
            read = self.profile.recent + text[max(0, start - CHARACTERS_READ) : start] + space
            odds = deep.refined(odds, read[-CHARACTERS_READ:], (caret.case_neutral, capital))
        self._follow_choices()
        ranking = self._ranking
        if not (ranking and ranking.odds is odds and ranking.count == count):
            ranking = SlotFiller(self._candidates, odds, count, self.model.tokenizer, self._tuning)
            self._ranking, self._continuations = ranking, {}
        chosen = ranking.words(caret)
        if not chosen:
            return []
        suggestions = [
            Suggestion(
                space + as_typed(found.form, caret.typed, capital, found.is_correction),
                start,
                found.score,
                "correction" if found.is_correction else "word",
            )
            for found in chosen
        ]
        if count < 3 or any(found.is_correction for found in chosen):
            return suggestions

        best = chosen[0]
        extras = []
        if phrase := self._phrase(chosen, count, odds):
            score = best.score * phrase.probability
            extras.append(Suggestion(suggestions[0].text + phrase.text, start, score, "phrase"))
        if capital and caret.typed.islower() and best.form.islower():
            # For those who mean to start a sentence without a capital.
            extras = [Suggestion(as_typed(best.form, caret.typed, False), start, best.score)]
        return suggestions[: count - len(extras)] + extras

    def _phrase(
        self, chosen: list[Candidate], count: int, odds: NextWordDistribution
    ) -> Continuation | None:
        """The best word's continuation, if it is worth more than the word that it displaces."""
        best, least = chosen[0], self._tuning.phrase_least_probability
        displaced = chosen[-1].score if len(chosen) == count else 0.0
        leads = best.score >= self._tuning.phrase_least_lead * displaced or best.word in odds.steps
        if best.word == UNKNOWN_ID or not leads or least >= 1:
            return None
        if best.word not in self._continuations:

            def offerable(form: str) -> bool:
                return not self._candidates.letters_needed(form)

            ways = (
                continuation(best.form, self._mixer.steps_after(best.word), least, offerable),
                # The network has stopped where it saw fit.
                continuation(best.form, odds.steps.get(best.word, ()), 0, offerable),
            )
            self._continuations[best.word] = max(ways, key=lambda way: way.keys_saved)
        phrase = self._continuations[best.word]
        return phrase if best.score * phrase.keys_saved > displaced else None

    def _snippets(self, text: str) -> tuple[list[Suggestion], list[Suggestion]]:
        """The snippet whose abbreviation was typed in full, or one where it was begun."""
        typed = f"{text[-50:]}x".split()[-1][:-1]
        start, lower = len(text) - len(typed), typed.lower()
        snippets = self.profile.choices.snippets
        if lower in snippets:
            return [Suggestion(snippets[lower], start, 1.0, "snippet")], []
        begun = [trigger for trigger in snippets if trigger.startswith(lower)]
        if len(lower) < _SHORTEST_SNIPPET_START or not begun:
            return [], []
        return [], [Suggestion(snippets[min(begun)], start, 0.0, "snippet")]
