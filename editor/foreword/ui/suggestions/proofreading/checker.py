"""Proofreads one document in the background: the page in sight first, then the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, QTimer, Signal

from foreword import prediction
from foreword.ui.editing.text_view import TextView
from foreword.ui.suggestions.proofreading.excerpt import Excerpt, reach
from foreword.ui.suggestions.proofreading.ignored import Ignored
from foreword.ui.suggestions.proofreading.stretches import Doubt, Stretch, Stretches
from foreword.ui.widgets.right_of_way import RightOfWay
from foreword.ui.widgets.worker import Worker


class _AbandonedError(Exception):
    """Ends a job whose result nobody wants any more."""


class Checker(QObject):
    """The scheduler of one document's proofreading, a stretch at a time.

    Text out of sight is checked once. If its findings are only outdated, by an edit nearby or by
    learning, it waits until it comes into sight or the walk needs it.
    """

    found = Signal()  # `stretches` has news
    failed = Signal(str)

    def __init__(
        self,
        view: TextView,
        predictor: Callable[[], prediction.Predictor | None],
        right_of_way: RightOfWay,
    ) -> None:
        super().__init__(view)
        self._view, self._predictor, self._right_of_way = view, predictor, right_of_way
        self.stretches, self.ignored = Stretches(view.buffer.length), Ignored(view.buffer)
        self.is_wanted = True
        self.walk_at: int | None = None
        self._is_closed = False
        self._job: tuple[Stretch, int] | None = None  # with its edition
        self._knowledge: tuple[object, ...] = ()
        self._worker = Worker(self, "proofreading")
        self._worker.failed.connect(self._give_up)
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._check_next)
        view.buffer.lines_replaced.connect(self._follow_edit)
        view.sight_changed.connect(self._check_next)

    def predictor_at(self, _position: int) -> prediction.Predictor | None:
        """The one place that says which predictor judges a part of the text."""
        return self._predictor()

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
        if not (predictor := self.predictor_at(0)):
            return
        profile = predictor.profile
        now = predictor, profile.dictionary, profile.ngrams(predictor.engine.language)
        if list(map(id, now)) != list(map(id, self._knowledge)):
            if self._knowledge[:1] != now[:1]:
                self.stretches.forget()
            self._knowledge = now
            self.ignored.hand_over(profile.dictionary.added_in_lower_case)
            self.stretches.outdate(0, self._view.buffer.length)

    def _check_next(self) -> None:
        is_wanted = self.is_wanted or self.walk_at is not None
        if not (is_wanted and self._view.isVisible()) or self._job:
            return
        self._follow_knowledge()
        if stretch := next(iter(self._due()), None):
            self._submit(stretch)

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

    def _submit(self, stretch: Stretch) -> None:
        """Any earlier job is abandoned."""
        if self._is_closed or not (predictor := self.predictor_at(stretch.start)):
            return
        excerpt = Excerpt(self._view.buffer, stretch.start, stretch.stop)
        job = self._job = stretch, stretch.edition

        def give_way() -> None:
            self._right_of_way.give_way()
            if self._job is not job or stretch.edition != job[1]:
                raise _AbandonedError

        def work() -> list[Doubt] | None:
            try:
                give_way()
                return excerpt.proofread(predictor, give_way)
            except _AbandonedError:
                return None

        self._worker.submit(work, partial(self._take, job))

    def _take(self, job: tuple[Stretch, int], found: list[Doubt] | None) -> None:
        if job is not self._job:
            return
        (stretch, edition), self._job = job, None
        self._next.start()
        if found is not None and stretch.edition == edition:
            stretch.found = [d for d in found if not self.ignored.has(stretch.start + d.start, d)]
            stretch.is_placed = stretch.is_fresh = True
            self.found.emit()

    def _give_up(self, problem: str) -> None:
        """On that stretch, or it would be tried for ever."""
        self.failed.emit(problem)
        if self._job:
            self._take(self._job, [])
