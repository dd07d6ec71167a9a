"""One document's predictor: decides which words, corrections, phrases and snippets get a slot."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from foreword.prediction import questions
from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.mixer import Mixer
from foreword.prediction.engine import LanguageEngine
from foreword.prediction.model.opening import open_model, open_topic
from foreword.prediction.profile.typing_observer import TypingObserver
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.ranking.candidates import Candidates
from foreword.prediction.ranking.literals import with_literal
from foreword.prediction.ranking.slots import SlotFiller
from foreword.prediction.ranking.snippets import with_snippets
from foreword.prediction.ranking.suggestion import Suggestion
from foreword.prediction.ranking.word_forms import in_right_case, other_forms
from foreword.prediction.ranking.wrong_layout import in_own_layout
from foreword.prediction.spelling.finding import REACH, Finding
from foreword.prediction.spelling.varieties import CHARACTERS_READ
from foreword.prediction.spelling.verdicts import Writer
from foreword.prediction.text.caret import Caret, read_caret
from foreword.prediction.text.casing import (
    as_typed,
    continues_greeting,
    starts_sentences_in_lower_case,
)
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.paragraphs import LanguageRun, language_runs
from foreword.prediction.text.passages import Passage, by_language
from foreword.prediction.text.style_names import GENERAL, STYLES

if TYPE_CHECKING:
    from foreword.prediction.deep.suggestions import DeepSuggestions

_LOCALE = re.compile(r"[a-z]{2,3}[-_][A-Za-z]{1,3}")


class Predictor:
    """The suggestions for one document. All that it knows of the text goes when it does.

    With `watches_profile`, each call first looks whether another process has changed the profile.
    """

    def __init__(
        self, engine: LanguageEngine, style: str | None = None, *, watches_profile: bool = False
    ) -> None:
        self.engine, self.model, self.profile = engine, engine.model, engine.profile
        self.style = style
        self.variety = None
        self.topic: str | None = None  # the name of a declared one, or "" for none; None infers it
        self.locale = ""  # such as `en_GB`; it speaks for a variety until the text does
        self.deep: DeepSuggestions | None = None
        self.observer = TypingObserver(engine.model.tokenizer)
        self._proofreader = engine.new_proofreader()
        self._watches_profile = watches_profile
        # Each is made again when the one before it is, or when the profile changes.
        self._mixer: Mixer | None = None
        self._candidates: Candidates | None = None
        self._slots: SlotFiller | None = None
        self._slots_place: NextWordDistribution | None = None  # before the network rescored it
        # The variety is inferred once a word: for which place and settings, and the answer.
        self._inferred: tuple[object, object, object, str | None] = None, None, None, None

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
        return self._slots.distribution.style if self._slots else GENERAL

    @property
    def topic_in_use(self) -> str:
        """As of the last suggestions. Empty if there is none."""
        if self.topic is not None:
            return self.topic if any(one.name == self.topic for one in self.engine.topics) else ""
        return self._slots.distribution.topic if self._slots else ""

    @property
    def variety(self) -> str | None:
        """The declared variety of spelling, such as `GB`. None infers it."""
        return self._variety

    @variety.setter
    def variety(self, variety: str | None) -> None:
        if variety is not None and variety not in (codes := self.engine.varieties.codes):
            raise ValueError(
                f"Unknown variety {variety!r}. The model has: {', '.join(codes) or 'none'}"
            )
        self._variety = variety

    @property
    def variety_in_use(self) -> str | None:
        """As of the last suggestions. None if the language has no varieties."""
        return self._variety or (
            self._candidates.variety if self._candidates else self._variety_at("", 0)
        )

    def suggest(
        self, text: str, count: int = 5, *, after: str = "", without: Collection[str] = ()
    ) -> list[Suggestion]:
        """The best `count` suggestions for a caret between `text` and `after`, best first.

        The words in `without`, which the writer has turned down, give up their slots.
        """
        if count < 1:
            return []
        self._follow_other_processes()
        caret = read_caret(text, self.model.tokenizer)
        wanted = count + 2 * len(without)  # A word may take its phrase with it.
        suggestions = self._words_and_phrases(text, after, caret, wanted) if caret else []
        if own := in_own_layout(text, self.model.tokenizer.language):
            suggestions = self._with_own_layout(suggestions, own, after, wanted)
        suggestions = with_literal(suggestions, text, after, wanted)
        if snippets := self.profile.dictionary.snippets:
            suggestions = with_snippets(suggestions, text, snippets, wanted)
        if without:
            refused = {word.strip().lower() for word in without}
            suggestions = [s for s in suggestions if not _starts_with_any(s.text, refused)]
        suggestions = suggestions[:count]
        if caret:
            self.observer.see(text, len(text) - len(caret.typed), [s.text for s in suggestions])
        return suggestions

    def other_forms(self, text: str) -> list[str]:
        """Of the finished word at the end of `text`: in its right case, then with other endings."""
        caret = read_caret(text, self.model.tokenizer)
        if not (caret and caret.typed):
            return []
        _, candidates, distribution = self._at(text, "", caret)
        return other_forms(caret, candidates, distribution, _wants_capital(caret))

    def in_right_case(self, text: str) -> str:
        """The finished word at the end of `text`, with the capitals that it should have."""
        caret = read_caret(text, self.model.tokenizer)
        if not caret or caret.needs_space:
            return ""
        return in_right_case(caret, self._at(text, "", caret)[1], _wants_capital(caret))

    def proofread(
        self,
        text: str,
        start: int = 0,
        stop: int | None = None,
        *,
        give_way: Callable[[], object] = lambda: None,
        languages: Sequence[LanguageRun] | None = None,
        quick: bool = False,
    ) -> list[Finding]:
        """The findings that start in `text[start:stop]`, in order.

        Paragraphs in another language have none. They are detected, unless `languages` is given.
        Unless it is `quick`, deep suggestions judge the doubtful places, if they are on.
        One other thread may call this while `suggest` runs. `give_way` is called every few
        milliseconds at most, and may block, or raise to give up.
        """
        self._follow_other_processes()
        stop = len(text) if stop is None else min(stop, len(text))
        engine = self.engine
        if languages is None:
            around = max(0, start - REACH), stop + REACH
            languages = language_runs(engine.detector, text, engine.language, *around, give_way)
        foreign = [(run.start, run.end) for run in languages if run.language != engine.language]
        deep = None if quick else self.deep
        compare = partial(deep.compare, give_way=give_way) if deep else None
        writer = self._writer(text, start, stop)
        return list(
            self._proofreader.findings(text, start, stop, writer, give_way, foreign, compare)
        )

    def misspellings(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each misspelling in `text` that is no word at all."""
        return [
            (f.start, f.end) for f in self.proofread(text, quick=True) if f.kind == "misspelling"
        ]

    def corrections(self, text: str, count: int = 5) -> list[Suggestion]:
        """For the finished word at the end of `text`, best first."""
        self._follow_other_processes()
        caret = read_caret(text, self.model.tokenizer)
        if not (caret and caret.typed):
            return []
        writer = self._writer(text, len(text), len(text))
        typed, options = caret.typed, self._proofreader.options(text, writer)
        total = sum(math.exp(option.odds) for option in options)
        return [
            Suggestion(
                as_typed(form, typed, False, is_correction=True),
                len(text) - len(typed),
                math.exp(odds) / total,
                "correction",
            )
            for odds, form, _ in options[: max(0, count)]
        ]

    def learn(self, document: str) -> None:
        """Add a finished document of the writer's own to the profile, unless learning is paused.

        Its paragraphs in other languages are left out.
        """
        self.profile.sync()
        observed = self.observer.take()
        if not self.profile.dictionary.paused:
            language = self.engine.language
            parts = by_language(self.engine.detector, Passage(document), language)
            own = [passage for its_language, passage in parts if its_language == language]
            self.engine.learn(own)
            self.profile.remember(language, "".join(passage.text for passage in own))
            self.profile.note_typing(observed)
            self.engine.user_lexicon()  # Or the next key would wait for it.

    def close(self) -> None:
        """Also tries once more to save what could not be saved when it was learned."""
        deep, self.deep = self.deep, None
        if deep:
            deep.close()
        self.profile.sync()

    def _writer(self, text: str, start: int, stop: int) -> Writer:
        def spell(words: str, place: int) -> str:
            varieties = self.engine.varieties
            # Most words are the same in every variety, and inferring takes time.
            if all(varieties.text(words, code) == words for code in varieties.codes):
                return words
            return varieties.text(words, self._variety_at(text, place + CHARACTERS_READ // 2))

        return self.engine.writer(spell, text[max(0, start - REACH) : stop + REACH], self.topic)

    def _variety_at(self, text: str, end: int) -> str | None:
        return self._variety or self.engine.variety_of(text, min(end, len(text)), self.locale)

    def _with_own_layout(
        self, found: list[Suggestion], text: str, after: str, count: int
    ) -> list[Suggestion]:
        caret = read_caret(text, self.model.tokenizer)
        meant = self._words_and_phrases(text, after, caret, count) if caret else []
        more = [one._replace(kind="correction") for one in meant if one.kind == "word"]
        found = [one for one in found if not (more and one.kind == "correction")]
        return sorted([*found, *more], key=lambda one: -one.score)[:count]

    def _follow_other_processes(self) -> None:
        if self._watches_profile and self.profile.is_stale:
            self.profile.sync()

    def _at(
        self, text: str, after: str, caret: Caret
    ) -> tuple[Mixer, Candidates, NextWordDistribution]:
        engine, mixer, candidates = self.engine, self._mixer, self._candidates
        user, offer_filter = engine.user_lexicon(), engine.offer_filter()
        if not mixer or mixer.lexicon.user is not user or mixer.is_cluttered:
            mixer = self._mixer = Mixer(self.model, user, engine.styles, engine.tuning)
            candidates = None
        distribution = mixer.distribution(text, after, caret, self._style, self.topic)
        if self._inferred[:3] != (asked := (distribution, self._variety, self.locale)):
            self._inferred = *asked, self._variety_at(text, len(text) - caret.chunk_length)
        variety = self._inferred[-1]
        if not candidates or (candidates.offer_filter, candidates.variety) != (
            offer_filter,
            variety,
        ):
            candidates = Candidates(
                engine.words, mixer.lexicon, engine.corrector, offer_filter, variety
            )
            self._candidates, self._slots = candidates, None
        return mixer, candidates, distribution

    def _words_and_phrases(
        self, text: str, after: str, caret: Caret, count: int
    ) -> list[Suggestion]:
        mixer, candidates, distribution = self._at(text, after, caret)
        start = len(text) - len(caret.typed)
        capital = caret.starts_sentence and not (
            starts_sentences_in_lower_case(text, start)
            or continues_greeting(text, start, self.model.tokenizer.language)
        )
        plain = distribution
        if deep := self.deep:
            earlier, own = self.profile.recent.get(self.engine.language, ""), mixer.lexicon.own
            question = questions.about_word(earlier, text, caret, capital, plain)
            letters = questions.about_letters(caret, after, own, candidates, plain)
            distribution = deep.refined(plain, own, question, letters)
        slots, typing = self._slots, self.profile.typing
        is_same_place = slots and self._slots_place is plain and slots.typing is typing
        if not (slots and is_same_place and slots.count == count):
            slots = SlotFiller(candidates, mixer, distribution, count, typing, self.engine.tuning)
            self._slots, self._slots_place = slots, plain
        elif slots.distribution is not distribution:
            slots.rescore(distribution, caret.typed)
        return slots.suggestions(text, after, caret, capital)


def _wants_capital(caret: Caret) -> bool:
    return caret.starts_sentence and not caret.follows_exclamation


def _starts_with_any(text: str, words: set[str]) -> bool:
    lower = text.strip().lower()
    return lower in words or lower.partition(" ")[0] in words


def open_predictor(
    model: str | Path = "en",
    profile: str | Path | None = None,
    *,
    style: str | None = None,
    neural: bool = False,
    topics: Iterable[str | Path] = (),
) -> Predictor:
    """For a code such as `de` or `en-GB`, or a model's path. Raises a ModelError."""
    locale = (
        model
        if isinstance(model, str) and _LOCALE.fullmatch(model) and not Path(model).exists()
        else ""
    )
    opened = open_model(base_code(locale) or model)
    engine = LanguageEngine(opened, Profile(None if profile is None else Path(profile)))
    engine.topics = tuple(map(open_topic, topics))
    predictor = Predictor(engine, style, watches_profile=True)
    predictor.variety = engine.varieties.of_locale(locale)
    if neural:
        from foreword.prediction.deep.suggestions import DeepSuggestions

        predictor.deep = DeepSuggestions.start(engine.model, engine.tuning, waits=True)
    return predictor
