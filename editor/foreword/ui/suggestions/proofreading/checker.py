"""Proofreads one document in the background: the page in sight first, then the rest."""

import operator
from collections.abc import Collection, Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from foreword import prediction
from foreword.ui.editing.text_view import TextView
from foreword.ui.suggestions.predictors import Predictors
from foreword.ui.suggestions.proofreading.excerpt import Excerpt, reach
from foreword.ui.suggestions.proofreading.ignored import Ignored
from foreword.ui.suggestions.proofreading.stretches import Doubt, Stretch, Stretches
from foreword.ui.widgets.right_of_way import RightOfWay
from foreword.ui.widgets.worker import Worker

# The network is asked only in a pause, and about text out of sight only in a document this short.
_SECONDS_OF_PAUSE = 0.5
_LONGEST_JUDGED_WHOLE = 100_000


class _AbandonedError(Exception):
    """Ends a job whose result nobody wants any more."""


class _Outcome(NamedTuple):
    """What a job found, or else the languages whose models it must have first."""

    found: list[Doubt] | None = None
    unopened: Collection[str] = ()


class Checker(QObject):
    """The scheduler of one document's proofreading, a stretch at a time.

    Text out of sight is checked once. If its findings are only outdated, by an edit nearby or by
    learning, it waits until it comes into sight or the walk needs it. When nothing else is due,
    the network goes over the findings again.
    """

    found = Signal()  # `stretches` has news
    failed = Signal(str)

    def __init__(
        self,
        view: TextView,
        predictors: Predictors,
        right_of_way: RightOfWay,
    ) -> None:
        super().__init__(view)
        self._view, self._predictors, self._right_of_way = view, predictors, right_of_way
        self.stretches, self.ignored = Stretches(view.buffer.length), Ignored(view.buffer)
        self.is_wanted = True
        self.walk_at: int | None = None
        self._is_closed = False
        self._job: tuple[Stretch, int] | None = None  # with its edition
        self._job_is_deep = False
        self._judges: tuple[object, ...] = ()
        self._knowledge: dict[str, tuple[object, ...]] = {}  # by language
        self._awaited: set[str] = set()  # languages whose models are being opened
        self._worker = Worker(self, "proofreading")
        self._worker.failed.connect(self._give_up)
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._check_next)
        view.buffer.lines_replaced.connect(self._follow_edit)
        view.sight_changed.connect(self._check_next)
        predictors.service.deep_control.state_changed.connect(self.resume)

    def resume(self) -> None:
        """For a change of the model, the language, the profile or the settings."""
        if self._view.isVisible():
            self._next.start()

    def catch_up(self, start: int, stop: int) -> None:
        """Checks this much before it returns, for a command that cannot do without."""
        self._follow_knowledge()
        for stretch in self.stretches.between(start, stop):
            if not stretch.is_fresh:
                self._right_of_way.release()
                self._submit(stretch)
                self._worker.wait()

    def ignore(self, doubt: Doubt) -> None:
        self.ignored.add(doubt)
        self.stretches.drop(self.ignored.has)
        self.found.emit()

    def close(self) -> None:
        self._is_closed, self._job = True, None

    def _follow_edit(self, start: int, stop: int, growth: int, moves_fences: bool) -> None:
        buffer = self._view.buffer
        self.stretches.follow_edit(start, stop, growth)
        last = buffer.length if moves_fences else stop + growth + reach(buffer)
        self.stretches.outdate(start - reach(buffer), last)

    def _follow_knowledge(self) -> None:
        predictors, state = self._predictors, self._predictors.service.state
        opened, length = predictors.opened(), self._view.buffer.length
        judges = state.detector, predictors.document.declared_language, state.models
        if judges != self._judges:
            self._judges, self._knowledge = judges, {}
            self.stretches.forget()
            self.stretches.outdate(0, length)
        self._awaited = set(filter(predictors.service.has_model, self._awaited - opened.keys()))
        for language, predictor in opened.items():
            profile = predictor.profile
            choices = predictor.variety, predictor.topic, predictor.engine.topics
            now = predictor, profile.dictionary, profile.ngrams(language), *choices
            # Nothing has been checked without a model that it needed.
            was, self._knowledge[language] = self._knowledge.get(language, now), now
            if not all(map(operator.is_, was, now, strict=True)):
                if was[0] is not predictor:
                    self.stretches.forget()
                self.ignored.hand_over(profile.dictionary.added_in_lower_case)
                self.stretches.outdate(0, length)

    def _check_next(self) -> None:
        is_wanted = self.is_wanted or self.walk_at is not None
        if not (is_wanted and self._view.isVisible()) or (self._job and not self._job_is_deep):
            return
        self._follow_knowledge()
        if self._awaited:
            return
        if stretch := next(iter(self._due()), None):
            self._submit(stretch)
        elif not self._job and (stretch := next(iter(self._due_for_network()), None)):
            self._submit(stretch, is_deep=True)

    def _due_for_network(self) -> Iterable[Stretch]:
        stretches, length = self.stretches, self._view.buffer.length
        if not self._predictors.service.deep_control.is_on:
            return ()
        if self.walk_at is not None:  # The finding in the writer's hand must not change.
            due = stretches.between(self.walk_at, self.walk_at + _LONGEST_JUDGED_WHOLE)[1:]
        else:
            due = stretches.between(*self._view.range_in_sight())
            due += stretches.all if length <= _LONGEST_JUDGED_WHOLE else []
        return (stretch for stretch in due if stretch.is_fresh and not stretch.is_deep)

    def _due(self) -> Iterable[Stretch]:
        stretches, length = self.stretches, self._view.buffer.length
        start, stop = self._view.range_in_sight()
        urgent = stretches.between(start, stop)
        if self.walk_at is not None:
            urgent += stretches.between(self.walk_at, length) + stretches.all
        return chain(
            (stretch for stretch in urgent if not stretch.is_fresh),
            (s for s in stretches.between(stop, length) + stretches.all if not s.is_placed),
        )

    def _submit(self, stretch: Stretch, is_deep: bool = False) -> None:
        """Any earlier job is abandoned."""
        service, declared = self._predictors.service, self._predictors.document.declared_language
        state, opened = service.state, self._predictors.opened()
        if self._is_closed or not (detector := state.detector):
            return
        unopened = set(filter(service.has_model, state.models.keys() - opened.keys()))
        excerpt = Excerpt(self._view.buffer, stretch.start, stretch.stop)
        job = self._job = stretch, stretch.edition
        self._job_is_deep, kept = is_deep, stretch.found

        def give_way() -> None:
            self._right_of_way.give_way(_SECONDS_OF_PAUSE * (is_deep and self._job is job))
            if self._job is not job or stretch.edition != job[1]:
                raise _AbandonedError

        def work() -> _Outcome:
            try:
                give_way()
                if declared in state.models:
                    runs = excerpt.all_in(declared)
                else:
                    runs = excerpt.detect(detector, state.usual_language, give_way)
                languages = excerpt.own_languages(runs)
                if languages & unopened:
                    return _Outcome(unopened=languages & unopened)
                own = {language: opened[language] for language in languages & opened.keys()}
                return _Outcome(excerpt.proofread(own, runs, give_way, quick=not is_deep))
            except prediction.DeepError:  # The bar reports that.
                return _Outcome(kept)
            except _AbandonedError:
                return _Outcome()

        self._worker.submit(work, partial(self._take, job))

    def _take(self, job: tuple[Stretch, int], outcome: _Outcome) -> None:
        if job is not self._job:
            return
        (stretch, edition), self._job = job, None
        self._awaited |= {code for code in outcome.unopened if not self._predictors.of(code)}
        self._next.start()
        is_in_hand = self.walk_at is not None and stretch.start <= self.walk_at <= stretch.stop
        if self._job_is_deep and is_in_hand:
            return
        if (found := outcome.found) is not None and stretch.edition == edition:
            stretch.is_deep = self._job_is_deep
            stretch.found = [d for d in found if not self.ignored.has(stretch.start + d.start, d)]
            stretch.is_placed = stretch.is_fresh = True
            self.found.emit()

    def _give_up(self, problem: str) -> None:
        """On that stretch, or it would be tried for ever."""
        self.failed.emit(problem)
        if self._job:
            self._take(self._job, _Outcome([]))
