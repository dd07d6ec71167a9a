"""Starts and stops deep suggestions, and says how they are doing."""

from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from foreword import prediction
from foreword.ui.widgets.worker import call_soon

_WORDS_BEHIND = 30
_STARTING, _ON = "Starting…", "Deep suggestions are on."
_BEHIND = "Deep suggestions are not keeping up. The usual suggestions stand in for them."


class DeepControl(QObject):
    """The owner of the network's process in the editor. All documents of a language share it."""

    state_changed = Signal()
    answered = Signal()
    problem = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.state = ""
        self._is_wanted = False
        self._engines: Mapping[str, prediction.LanguageEngine] = {}
        # None for an engine that the network does not serve, or has failed.
        self._running: dict[prediction.LanguageEngine, prediction.DeepSuggestions | None] = {}

    @property
    def is_starting(self) -> bool:
        return self.state == _STARTING

    @property
    def is_on(self) -> bool:
        return self.state in (_ON, _BEHIND)

    def of(self, engine: prediction.LanguageEngine) -> prediction.DeepSuggestions | None:
        return self._running.get(engine)

    def switch(self, wanted: bool) -> None:
        if wanted != self._is_wanted:
            self._is_wanted = wanted
            self._set_state("")
            self.follow(self._engines)

    def follow(self, engines: Mapping[str, prediction.LanguageEngine]) -> None:
        self._engines = engines
        wanted = set(engines.values()) if self._is_wanted else set()
        for engine in self._running.keys() - wanted:
            if deep := self._running.pop(engine):
                deep.close()
        for engine in wanted - self._running.keys():
            self._start(engine)

    def ask(self, deep: prediction.DeepSuggestions) -> None:
        """About the word that it last saw."""
        if asked := deep.ask():
            asked.add_done_callback(partial(call_soon, self, self._hear, deep))
            if deep.words_behind == _WORDS_BEHIND and self.state != _BEHIND:
                self._set_state(_BEHIND, is_problem=True)

    def _start(self, engine: prediction.LanguageEngine) -> None:
        self._running[engine] = None
        try:
            deep = prediction.DeepSuggestions.start(engine.model, engine.tuning, waits=False)
        except prediction.DeepError as error:
            self._set_state(f"{error}.", is_problem=True)
            return
        if deep:
            self._running[engine] = deep
            self._set_state(_STARTING)
            deep.opened.add_done_callback(partial(call_soon, self, self._hear, deep))

    def _hear(self, deep: prediction.DeepSuggestions, reply: Future[Any]) -> None:
        if reply.cancelled() or deep not in self._running.values():
            return
        if error := reply.exception():
            self._running = {e: None if d is deep else d for e, d in self._running.items()}
            deep.close()
            self._set_state(f"{error}. The usual suggestions go on.", is_problem=True)
        elif reply is deep.opened:
            self._set_state(_ON)
        else:
            self.answered.emit()

    def _set_state(self, state: str, is_problem: bool = False) -> None:
        self.state = state
        self.state_changed.emit()
        if is_problem:
            self.problem.emit(state)
