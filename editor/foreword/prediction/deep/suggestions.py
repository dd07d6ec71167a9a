"""The predictor's side of deep suggestions: one question for each word, and its answer."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import cast

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.lexicon import OwnWords
from foreword.prediction.deep import setup as deep_setup
from foreword.prediction.deep.messages import Opening, Question
from foreword.prediction.deep.process import NetworkProcess
from foreword.prediction.errors import DeepError
from foreword.prediction.model.columns import section
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.tuning import Tuning


class DeepSuggestions:
    """A client of the network's process, with the question and answer for the current word.

    Unless it `waits`, its owner calls `ask` after each suggestion, and `take` for the answer.
    """

    def __init__(self, model: Model, own: OwnWords, tuning: Tuning, *, waits: bool) -> None:
        if not deep_setup.has_libraries():
            raise DeepError(deep_setup.NEEDS_EXTRA)
        folder = deep_setup.network_folder()
        if not deep_setup.has_network():
            raise DeepError(
                f"Deep suggestions have no network in {folder}. Get it in the editor's "
                "Preferences, or with: foreword-models deep"
            )
        self.words_behind = 0  # in a row, that were over before their answer came
        self._own, self._own_sent, self._waits = own, 0, waits
        self._process = NetworkProcess()
        self._thread = ThreadPoolExecutor(1)
        self._plain: NextWordDistribution | None = None
        self._question: Question | None = None
        self._asked: Future[NextWordDistribution] | None = None
        self._refined: NextWordDistribution | None = None
        words = (section(name, model.columns) for name in ("vocabulary", "rare"))
        opening = Opening(
            folder, next(words), next(words), model.rare_shares, model.frequencies, tuning
        )
        self.opened = self._thread.submit(self._process.ask, opening)
        if waits:
            self.opened.result()

    @property
    def is_refined(self) -> bool:
        return self._refined is not None

    def refined(
        self, plain: NextWordDistribution, before: str, cases: tuple[bool, bool]
    ) -> NextWordDistribution:
        """The best odds so far for the word that follows `before`."""
        if plain is not self._plain or not self._question or before != self._question.text:
            if self._asked and self.opened.done():
                self.words_behind = 0 if self._asked.done() else self.words_behind + 1
            if self._asked:
                self._asked.cancel()
            self._plain, self._asked, self._refined = plain, None, None
            self._question = Question(before, plain.words, *cases)
        if self._waits and not self._refined:
            self.ask()
            self._refined = cast(Future[NextWordDistribution], self._asked).result()
        return self._refined or plain

    def ask(self) -> Future[NextWordDistribution] | None:
        """Sends the current word's question, unless that has been done."""
        if self._asked or not self._question:
            return None
        # Ranking writes to the probabilities as it goes, so the other thread gets its own.
        question = self._question._replace(probabilities=self._question.probabilities.copy())
        with suppress(RuntimeError):  # Another thread has just closed this.
            self._asked = self._thread.submit(self._exchange, question, len(self._own))
        return self._asked

    def take(self) -> bool:
        """From now on, uses the answer for the current word. False if there is no new one."""
        asked = self._asked
        if self._refined or not asked or not asked.done() or asked.cancelled() or asked.exception():
            return False
        self._refined = asked.result()
        return True

    def close(self) -> None:
        self._process.stop()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _exchange(self, question: Question, own_count: int) -> NextWordDistribution:
        new = tuple(map(self._own.form, range(self._own_sent, own_count)))
        self._own_sent = own_count
        return cast(NextWordDistribution, self._process.ask(question._replace(new_own_words=new)))
