"""Owns the predictor, and does its slow work (opening, learning, saving) off the typing thread."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from foreword.folders import profile_folder

if TYPE_CHECKING:
    from foreword.prediction import Predictor
    from foreword.prediction.profile import Profile


class Engine(QObject):
    changed = Signal()  # the predictor, or what it has learned
    problem = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.predictor: Predictor | None = None
        # One thread, so that changes to the profile keep their order.
        self._worker = ThreadPoolExecutor(1)

    @property
    def is_learning(self) -> bool:
        return self.predictor is None or not self.predictor.profile.choices.paused

    def load(self, model: str | Path) -> None:
        self._worker.submit(self._load, model).add_done_callback(Future.result)

    def change(self, change: Callable[[Profile], object]) -> None:
        self._worker.submit(self._change, change).add_done_callback(Future.result)

    def learn(self, passages: list[str]) -> None:
        if passages:
            self.change(lambda profile: profile.learn(passages))

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        self.change(lambda profile: profile.sync())
        self.wait()

    def _load(self, model: str | Path) -> None:
        # Importing NumPy takes longer than showing the window, so it is done here.
        from foreword.prediction import ModelError, open_predictor

        try:
            predictor = open_predictor(model, profile_folder())
        except ModelError as error:
            self.problem.emit(f"Suggestions are off. {error}.")
            return
        # The first correction builds its indexes, which would be felt under a key.
        predictor.suggest("a zzxq")
        self.predictor = predictor
        self._change(lambda _: None)

    def _change(self, change: Callable[[Profile], object]) -> None:
        from foreword.prediction import ProfileError

        if self.predictor is None:
            return
        profile = self.predictor.profile
        try:
            change(profile)
        except ProfileError as error:
            self.problem.emit(str(error))
        while profile.problems:
            self.problem.emit(profile.problems.pop(0))
        self.changed.emit()
