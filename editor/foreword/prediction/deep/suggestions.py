"""The predictor's side of the network: its questions about words and about sentences."""

import threading
import time
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Self, cast

from foreword.prediction.adaptation.distribution import NextWordDistribution, Rescoring
from foreword.prediction.adaptation.lexicon import OwnWords
from foreword.prediction.deep import setup as deep_setup
from foreword.prediction.deep.messages import Comparison, Letters, Message, Opening, Question
from foreword.prediction.deep.process import NetworkProcess
from foreword.prediction.errors import DeepError
from foreword.prediction.model.columns import section
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.text.languages import base_code
from foreword.prediction.tuning import Tuning

# After so long without a question, the process ends. The next question starts it again.
IDLE_SECONDS = 300.0
_SECONDS_BETWEEN_LOOKS = 0.02
_CLOSED = "Deep suggestions have been turned off"


@dataclass(eq=False)
class _Place:
    """The word being typed: its distribution by the n-grams, and how far the network has come."""

    plain: NextWordDistribution
    own: OwnWords
    question: Question
    letters: Letters
    asked: Future[None] | None = None
    asked_about: Letters | None = None
    answer: Rescoring | None = None  # the latest, which the network's thread sets
    taken: Rescoring | None = None
    refined: NextWordDistribution | None = None


class DeepSuggestions:
    """A client of the network's process, with the questions and answers for the current word.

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
        self._waits, self._is_open, self._is_closed = waits, False, False
        self._process: NetworkProcess | None = None
        self._thread = ThreadPoolExecutor(1)
        self._place: _Place | None = None
        # Only `_thread` uses these: the word that the process is at, and the own words that it has.
        self._sent_place: weakref.ref[_Place] | None = None
        self._sent_words: tuple[weakref.ref[OwnWords] | None, int] = None, 0
        self._last_used = 0.0
        self._idle_timer: threading.Timer | None = None
        words = (section(name, model.columns) for name in ("vocabulary", "rare"))
        self._opening = Opening(
            folder, next(words), next(words), model.rare_shares, model.frequencies, tuning
        )
        self.opened = self._thread.submit(self._open)
        if waits:
            self.opened.result()

    @classmethod
    def start(cls, model: Model, tuning: Tuning, *, waits: bool) -> Self | None:
        """None if the network does not serve the model's language. Raises a DeepError."""
        is_served = base_code(model.language) in deep_setup.PUBLISHED.languages
        return cls(model, tuning, waits=waits) if is_served else None

    @property
    def is_refined(self) -> bool:
        return bool(self._place and self._place.refined)

    def refined(
        self, plain: NextWordDistribution, own: OwnWords, question: Question, letters: Letters
    ) -> NextWordDistribution:
        """The best distribution so far."""
        place = self._place
        if not (place and place.plain is plain and place.question.text == question.text):
            if place and place.asked:
                if self._is_open:
                    self.words_behind = 0 if place.answer else self.words_behind + 1
                place.asked.cancel()
            place = self._place = _Place(plain, own, question, letters)
        place.letters = letters
        if self._waits and (asked := self.ask()):
            asked.result()
            self.take()
        return place.refined or plain

    def ask(self) -> Future[None] | None:
        """About the current word as far as it is typed, unless that has been done."""
        place = self._place
        if not place or place.asked_about == place.letters:
            return None
        if place.asked:
            place.asked.cancel()
        place.asked_about = place.letters
        with suppress(RuntimeError):  # This has been closed.
            place.asked = self._thread.submit(self._exchange, place, place.letters, len(place.own))
        return place.asked

    def take(self) -> bool:
        """From now on, uses the latest answer for this word. False if there is no new one."""
        place = self._place
        if not (place and (answer := place.answer)) or answer is place.taken:
            return False
        place.taken, place.refined = answer, place.plain.rescored(answer)
        return True

    def compare(
        self, wordings: Sequence[str], give_way: Callable[[], object]
    ) -> list[float] | None:
        """The log-probability of each, or None. Any thread may ask, and waits for the answer."""
        give_way()
        try:
            asked = self._thread.submit(self._send, Comparison(tuple(wordings)))
        except RuntimeError as error:
            raise DeepError(_CLOSED) from error
        # The process may have to start first, and the caller may lose interest meanwhile.
        while not asked.done():
            wait([asked], _SECONDS_BETWEEN_LOOKS)
            give_way()
        if asked.cancelled():
            raise DeepError(_CLOSED)
        return cast(list[float] | None, asked.result())

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.stop()
        if timer := self._idle_timer:
            timer.cancel()

    def _open(self) -> NetworkProcess:
        if not (process := self._process):
            process = self._process = NetworkProcess()
            if self._is_closed:  # `close` came too early to stop it.
                process.stop()
            process.ask(self._opening)
            self._is_open, self._last_used = True, time.monotonic()
            self._wait_for_idleness(IDLE_SECONDS)
        return process

    def _wait_for_idleness(self, seconds: float) -> None:
        client = weakref.ref(self)

        def wake() -> None:
            if living := client():
                with suppress(RuntimeError):
                    living._thread.submit(living._stop_if_idle)

        timer = self._idle_timer = threading.Timer(seconds, wake)
        timer.daemon = True
        timer.start()

    def _stop_if_idle(self) -> None:
        if (left := self._last_used + IDLE_SECONDS - time.monotonic()) > 0:
            self._wait_for_idleness(left)
            return
        if self._process:
            self._process.stop()
        self._process, self._is_open = None, False
        self._sent_place, self._sent_words = None, (None, 0)

    def _send(self, message: Message) -> object:
        answer = self._open().ask(message)
        self._last_used = time.monotonic()
        return answer

    def _exchange(self, place: _Place, letters: Letters, count: int) -> None:
        message: Message = letters
        if not (self._sent_place and self._sent_place() is place):
            earlier, kept = self._sent_words
            kept = kept if earlier and earlier() is place.own else 0
            self._sent_place, self._sent_words = weakref.ref(place), (weakref.ref(place.own), count)
            new = tuple(place.own.forms[kept:count])
            message = place.question._replace(
                letters=letters, own_words_kept=kept, new_own_words=new
            )
        place.answer = cast(Rescoring | None, self._send(message)) or place.answer
