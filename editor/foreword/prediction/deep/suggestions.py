"""The predictor's side of deep suggestions: one question for each word, and its answer."""

import weakref
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Self, cast

from foreword.prediction.adaptation.distribution import NextWordDistribution, Rescoring
from foreword.prediction.adaptation.lexicon import OwnWords
from foreword.prediction.deep import setup as deep_setup
from foreword.prediction.deep.messages import Opening, Question
from foreword.prediction.deep.process import NetworkProcess
from foreword.prediction.errors import DeepError
from foreword.prediction.model.columns import section
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.text.languages import base_code
from foreword.prediction.tuning import Tuning


@dataclass
class _Place:
    """The word being typed: its distribution by the n-grams, and how far the network has come."""

    plain: NextWordDistribution
    own: OwnWords
    question: Question
    asked: Future[Rescoring] | None = None
    refined: NextWordDistribution | None = None


class DeepSuggestions:
    """A client of the network's process, with the question and answer for the current word.

    Unless it `waits`, its owner calls `ask` after each suggestion, and `take` for the answer.
    """

    def __init__(self, model: Model, tuning: Tuning, *, waits: bool) -> None:
        if not deep_setup.has_libraries():
            raise DeepError(deep_setup.NEEDS_EXTRA)
        folder = deep_setup.network_folder()
        if not deep_setup.has_network():
            raise DeepError(
                f"Deep suggestions have no network in {folder}. Get it in the editor's "
                "Preferences, or with: foreword-models deep"
            )
        self.words_behind = 0  # in a row, that were over before their answer came
        self._waits = waits
        self._process = NetworkProcess()
        self._thread = ThreadPoolExecutor(1)
        self._place: _Place | None = None
        # Only `_thread` uses this: the list whose words the process has, and how many.
        self._sent: tuple[weakref.ref[OwnWords] | None, int] = None, 0
        words = (section(name, model.columns) for name in ("vocabulary", "rare"))
        opening = Opening(
            folder, next(words), next(words), model.rare_shares, model.frequencies, tuning
        )
        self.opened = self._thread.submit(self._process.ask, opening)
        if waits:
            self.opened.result()

    @classmethod
    def start(cls, model: Model, tuning: Tuning, *, waits: bool) -> Self | None:
        """None if the network does not serve the model's language. Raises a DeepError."""
        is_served = base_code(model.language) in deep_setup.LANGUAGES
        return cls(model, tuning, waits=waits) if is_served else None

    @property
    def is_refined(self) -> bool:
        return bool(self._place and self._place.refined)

    def refined(
        self, plain: NextWordDistribution, own: OwnWords, before: str, cases: tuple[bool, bool]
    ) -> NextWordDistribution:
        """The best distribution so far for the word that follows `before`."""
        place = self._place
        if not (place and place.plain is plain and place.question.text == before):
            if place and place.asked:
                if self.opened.done():
                    self.words_behind = 0 if place.asked.done() else self.words_behind + 1
                place.asked.cancel()
            place = self._place = _Place(plain, own, Question(before, plain.of_words(), *cases))
        if self._waits and not place.refined:
            self.ask()
            place.refined = plain.rescored(cast(Future[Rescoring], place.asked).result())
        return place.refined or plain

    def ask(self) -> Future[Rescoring] | None:
        """Sends the current word's question, unless that has been done."""
        place = self._place
        if not place or place.asked:
            return None
        with suppress(RuntimeError):  # This has been closed.
            place.asked = self._thread.submit(
                self._exchange, place.question, place.own, len(place.own)
            )
        return place.asked

    def take(self) -> bool:
        """From now on, uses the answer for the current word. False if there is no new one."""
        place = self._place
        asked = place.asked if place and not place.refined else None
        if not (place and asked and asked.done()) or asked.cancelled() or asked.exception():
            return False
        place.refined = place.plain.rescored(asked.result())
        return True

    def close(self) -> None:
        self._process.stop()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _exchange(self, question: Question, own: OwnWords, count: int) -> Rescoring:
        earlier, kept = self._sent
        kept = kept if earlier and earlier() is own else 0
        self._sent = weakref.ref(own), count
        question = question._replace(
            own_words_kept=kept, new_own_words=tuple(own.forms[kept:count])
        )
        return cast(Rescoring, self._process.ask(question))
