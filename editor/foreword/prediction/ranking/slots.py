"""Turns the chosen words into what the slots show: with their case, their space, and a phrase."""

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.mixer import Mixer
from foreword.prediction.keys.spacing import continues_initials
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.profile.typing_record import TypingRecord
from foreword.prediction.ranking import right_context
from foreword.prediction.ranking.candidates import Candidate, Candidates
from foreword.prediction.ranking.context_guard import Guard, guard_at
from foreword.prediction.ranking.phrases import Continuation, continuation
from foreword.prediction.ranking.suggestion import Kind, Suggestion
from foreword.prediction.ranking.word_choice import WordChoice
from foreword.prediction.ranking.word_forms import in_right_case
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.languages import word_set
from foreword.prediction.text.tokens import is_word
from foreword.prediction.tuning import Tuning

_WEIGHED_FOR_NAMES, _SPEECH_VERBS = 4, 3
# A word in capitals that is this common, against its lower-case form, is an acronym: `US`, `IT`.
_ACRONYM = 0.01


class SlotFiller:
    """The suggestions at one place in the text, as its word is typed."""

    def __init__(
        self,
        candidates: Candidates,
        mixer: Mixer,
        distribution: NextWordDistribution,
        count: int,
        typing: TypingRecord,
        tuning: Tuning,
    ) -> None:
        self._candidates, self._mixer, self._tuning = candidates, mixer, tuning
        self._model, self._language = candidates.model, candidates.model.tokenizer.language
        self.distribution, self.count, self.typing = distribution, count, typing
        self._choices: dict[int, WordChoice] = {}
        self._continuations: dict[int, Continuation] = {}

    def rescore(self, distribution: NextWordDistribution, typed: str) -> None:
        self.distribution, self._continuations = distribution, {}
        for choice in self._choices.values():
            choice.rescore(distribution, typed)

    def suggestions(self, text: str, after: str, caret: Caret, capital: bool) -> list[Suggestion]:
        """For the word at the end of `text`, which is to get a `capital` or not."""
        typed, start = caret.typed, len(text) - len(caret.typed)
        word_filter = self._candidates.offer_filter.word_filter
        guard = Guard.ANYTHING if typed else guard_at(text, word_filter, self._language)
        chosen = self._words(caret, after, guard)
        space, shouts = " " * caret.needs_space, self._is_shouting(caret)

        def shown(found: Candidate) -> Suggestion:
            # `“Why?” asked` goes on with its sentence, if the writer or the word says so.
            goes_on = caret.follows_exclamation and (
                typed.islower() or found.form in word_set(self._language.speech_verbs)
            )
            word = as_typed(found.form, typed, capital and not goes_on, found.is_correction)
            kind: Kind = "correction" if found.is_correction else "word"
            gap = "" if space and continues_initials(text[:start], word) else space
            return Suggestion(gap + (word.upper() if shouts else word), start, found.score, kind)

        suggestions = list(map(shown, chosen))
        if not chosen or self.count < 3 or chosen[0].is_correction:
            return suggestions
        best, extra = chosen[0], None
        plain = as_typed(best.form, typed, False) if typed.islower() else typed
        if plain != typed and suggestions[0].text != space + plain:
            # For those who mean to start a sentence without a capital.
            extra = Suggestion(space + plain, start, best.score)
        elif len(typed) <= 2 and (cased := self._mended_case(caret, chosen)):
            extra = Suggestion(space + cased, start, chosen[-1].score)
        elif (
            guard is Guard.ANYTHING
            and not shouts
            and (phrase := self._phrase(text[:start], chosen))
        ):
            score = best.score * phrase.probability
            rest = self._candidates.varieties.text(phrase.text, self._candidates.variety)
            extra = Suggestion(suggestions[0].text + rest, start, score, "phrase")
        return [*suggestions[: self.count - 1], extra] if extra else suggestions

    def _words(self, caret: Caret, after: str, guard: Guard) -> list[Candidate]:
        if guard is Guard.PLAIN_WORDS:
            return self._candidates.plain_words(self.distribution, self.count)
        following = (
            after[:1] != "\n"
            and after
            and right_context.following_tokens(self._model, caret.typed, after)
        )
        wanted = self.count * (_WEIGHED_FOR_NAMES if guard is Guard.NO_STRANGERS else 1)
        wanted = max(wanted, right_context.CANDIDATES) if following else wanted
        # The n-grams know them from `Pourquoi ? demanda-t-il`, and no sentence starts so.
        unwanted = (
            word_set(self._language.speech_verbs)
            if caret.context[-1] in ("?", "!") and not caret.typed
            else ()
        )
        wanted += _SPEECH_VERBS * bool(unwanted)
        if wanted not in self._choices:
            self._choices[wanted] = WordChoice(
                self._candidates, self.distribution, wanted, self.typing, self._tuning
            )
        words = self._choices[wanted].words(caret.typed, caret.case_neutral)
        words = [found for found in words if found.form not in unwanted]
        if following and words:
            whole = [words[0]] * (words[0].form.lower() == caret.typed.lower())
            context = self.distribution.context.known
            words = whole + right_context.fitted(
                words[len(whole) :], self._model, context, following
            )
        if guard is Guard.NO_STRANGERS:
            words = [found for found in words if not self._is_stranger(found.form, found.word)]
        return self._with_possessive(caret.typed, words)[: self.count]

    def _with_possessive(self, typed: str, words: list[Candidate]) -> list[Candidate]:
        """No list holds every name with `'s`."""
        stem, mark, rest = typed.replace("’", "'").rpartition("'")
        if not (mark and rest in ("", "s") and self._language.has_possessive):
            return words
        if any(not found.is_correction for found in words) or not self._candidates.has(
            stem, self.distribution
        ):
            return words
        return [Candidate(words[0].score if words else 0.0, f"{stem}'s"), *words]

    def _is_stranger(self, form: str, word: int) -> bool:
        is_name = not form.islower() and form.lower() not in word_set(self._language.not_names)
        return is_name and not (word != UNKNOWN_ID and self._mixer.was_used(word))

    def _is_shouting(self, caret: Caret) -> bool:
        """Whether the last word is an ordinary one in capitals. An acronym says nothing."""
        last = caret.context[-1]
        if (
            len(last) < 2
            or not (last.isupper() and is_word(last))
            or caret.typed != caret.typed.upper()
        ):
            return False
        model = self._model
        as_written, in_lower_case = (model.token_id(word, False) for word in (last, last.lower()))
        if not model.vocabulary.form(in_lower_case).islower() or in_lower_case == UNKNOWN_ID:
            return False
        if as_written == in_lower_case or caret.context[-2].isupper():
            return True
        return bool(model.frequencies[as_written] < _ACRONYM * model.frequencies[in_lower_case])

    def _mended_case(self, caret: Caret, chosen: list[Candidate]) -> str | None:
        """`I` for `i`, which is too short to be likelier than the words that it starts."""
        cased = in_right_case(caret, self._candidates, capital=False)
        if cased == caret.typed or any(found.form == cased for found in chosen):
            return None
        probability = self.distribution.of(self._model.token_id(cased, False))
        return cased if cased in word_set(self._language.short_words) and probability else None

    def _phrase(self, before: str, chosen: list[Candidate]) -> Continuation | None:
        """The best word's continuation, if it is worth more than the word that it displaces."""
        best, least = chosen[0], self._tuning.phrase_least_probability
        displaced = chosen[-1].score if len(chosen) == self.count else 0.0
        foreseen = self.distribution.steps_after(best.word)
        leads = best.score >= self._tuning.phrase_least_lead * displaced or foreseen is not None
        if best.word == UNKNOWN_ID or not leads or least >= 1:
            return None
        if best.word not in self._continuations:
            offer_filter, lead = self._candidates.offer_filter, before[-200:] + best.form

            def offerable(so_far: str, form: str) -> bool:
                guard = guard_at(f"{lead}{so_far} ", offer_filter.word_filter, self._language)
                if guard is Guard.NO_STRANGERS and self._is_stranger(
                    form, self._mixer.lexicon.id_of(form, False)
                ):
                    return False
                return guard is not Guard.PLAIN_WORDS and not offer_filter.letters_needed(form)

            steps = self._mixer.steps_after(self.distribution.context, best.word)
            ways = (
                continuation(best.form, steps, least, offerable),
                # The network has stopped where it saw fit.
                continuation(best.form, foreseen or (), 0, offerable),
            )
            self._continuations[best.word] = max(ways, key=lambda way: way.keys_saved)
        phrase = self._continuations[best.word]
        return phrase if best.score * phrase.keys_saved > displaced else None
