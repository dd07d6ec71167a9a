"""Starts and stops deep suggestions for the engine's predictors, and says how they are doing."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from foreword.prediction import Predictor
    from foreword.prediction.deep.suggestions import DeepSuggestions

_WORDS_BEHIND = 30
_BEHIND = "Deep suggestions are not keeping up. The usual suggestions stand in for them."


class DeepControl(QObject):
    """The owner of the network's process in the editor."""

    state_changed = Signal()
    answered = Signal()
    problem = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_wanted = False
        self.state = ""

    def switch(self, predictors: Iterable[Predictor], wanted: bool) -> None:
        self._set_state("")
        for predictor in predictors:
            self.start(predictor) if wanted else predictor.stop_deep()

    def start(self, predictor: Predictor) -> None:
        from foreword.prediction import DeepError

        try:
            predictor.deepen(waits=False)
        except DeepError as error:
            self._set_state(f"{error}.", is_problem=True)
        if deep := predictor.deep:
            self._set_state("Starting…")
            deep.opened.add_done_callback(partial(self._hear, predictor, deep))

    def ask(self, predictor: Predictor) -> None:
        """About the word that `predictor` last made suggestions for."""
        if (deep := predictor.deep) and (asked := deep.ask()):
            asked.add_done_callback(partial(self._hear, predictor, deep))
            if deep.words_behind == _WORDS_BEHIND and self.state != _BEHIND:
                self._set_state(_BEHIND, is_problem=True)

    def _hear(self, predictor: Predictor, deep: DeepSuggestions, reply: Future[Any]) -> None:
        if reply.cancelled() or predictor.deep is not deep:
            return
        if error := reply.exception():
            predictor.stop_deep()
            self._set_state(f"{error}. The usual suggestions go on.", is_problem=True)
        elif reply is deep.opened:
            self._set_state("Deep suggestions are on.")
        else:
            self.answered.emit()

    def _set_state(self, state: str, is_problem: bool = False) -> None:
        self.state = state
        self.state_changed.emit()
        if is_problem:
            self.problem.emit(state)
