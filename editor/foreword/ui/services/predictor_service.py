"""Owns the predictors, and does their slow work (opening, learning) off the typing thread."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from foreword.storage.files import stamp
from foreword.storage.folders import profile_folder
from foreword.ui.services.deep_control import DeepControl

if TYPE_CHECKING:
    from foreword.prediction import Predictor
    from foreword.prediction.deep.suggestions import DeepSuggestions
    from foreword.prediction.profile.user_profile import Profile

_SAMPLE = 1500


class PredictorService(QObject):
    changed = Signal()  # a predictor, or what it has learned
    problem = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Of the current document, and of one that does not show its language.
        self.language = self.usual_language = "en"
        self.models: dict[str, Path] = {}  # by language; empty until the first has been opened
        self._chosen: dict[str, Path] = {}
        self._given: dict[str, Path] = {}
        self._predictors: dict[str, Predictor] = {}
        self._opened: dict[str, object] = {}  # each language's file, as it was when last tried
        self.deep_control = DeepControl(self)
        self.deep_control.problem.connect(self.problem)
        # One thread, so that changes to the profile keep their order.
        self._worker = ThreadPoolExecutor(1)

    @property
    def predictor(self) -> Predictor | None:
        return self._predictors.get(self.language)

    @property
    def deep(self) -> DeepSuggestions | None:
        return predictor.deep if (predictor := self.predictor) else None

    @property
    def is_paused(self) -> bool:
        return bool(self.predictor and self.predictor.profile.choices.paused)

    @property
    def is_learning(self) -> bool:
        """Not before the profile is open, which may say that learning is paused."""
        return bool(self.predictor) and not self.is_paused

    def start(self, model: str | Path) -> None:
        """With a language code or a model file."""
        self._submit(self._start, model)

    def choose_models(self, chosen: Mapping[str, str]) -> None:
        self._chosen = {language: Path(name) for language, name in chosen.items()}
        self.refresh()

    def use(self, language: str) -> None:
        if language != self.language:
            self.language = language
            self.refresh()

    def refresh(self) -> None:
        """Takes up a rebuilt model, and what has been learned through another."""
        if self.models:
            self._submit(self._refresh)

    def use_deep(self, wanted: bool) -> None:
        if wanted != self.deep_control.is_wanted:
            self.deep_control.is_wanted = wanted
            self._submit(self._switch_deep, wanted)

    def ask_deep(self) -> None:
        if predictor := self.predictor:
            self.deep_control.ask(predictor)

    def detect(self, text: str, usual: str) -> str:
        if not self.models:
            return usual
        from foreword.prediction.text.languages import detect_language

        found = detect_language(text[-_SAMPLE:], usual)
        return found if found in self.models else usual

    def change(self, change: Callable[[Profile], object], language: str | None = None) -> None:
        self._submit(self._change, change, language)

    def learn(self, passages: list[str], language: str) -> None:
        if passages:
            self.change(lambda profile: profile.learn(passages), language)

    def profile_for(self, language: str) -> Profile | None:
        """Only from within a change, since it may open a model."""
        self._open(language)
        return self._predictors[language].profile if language in self._predictors else None

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        for predictor in list(self._predictors.values()):
            self._submit(predictor.close)
        self.wait()

    def _submit(self, work: Callable[..., object], *arguments: object) -> None:
        self._worker.submit(work, *arguments).add_done_callback(Future.result)

    def _start(self, name: str | Path) -> None:
        # Importing NumPy takes longer than showing the window, so it is done here.
        from foreword.prediction import ModelError
        from foreword.prediction.model.ngram_model import open_model, shipped_models
        from foreword.prediction.text.languages import base_code

        language = str(name)
        if language not in shipped_models():
            try:
                language = base_code(open_model(name).language)
            except ModelError as error:
                self.problem.emit(f"Suggestions are off. {error}.")
                return
            self._given = {language: Path(name)}
        self.language = self.usual_language = language
        self._refresh()

    def _refresh(self) -> None:
        from foreword.prediction.model.ngram_model import shipped_models

        chosen = {language: path for language, path in self._chosen.items() if stamp(path)}
        self.models = shipped_models() | chosen | self._given
        self._change(lambda profile: profile.sync(), None)

    def _open(self, language: str) -> None:
        from foreword.prediction import ModelError, open_predictor

        path = self.models.get(language)
        if path is None or self._opened.get(language) == (state := (path, stamp(path))):
            return
        self._opened[language] = state
        old = self._predictors.get(language)
        if old:
            old.profile.sync()
        try:
            predictor = open_predictor(path, profile_folder())
        except ModelError as error:
            self.problem.emit(
                f"{'The old model stays in use' if old else 'Suggestions are off'}. {error}."
            )
            return
        predictor.suggest("a")
        self._predictors[language] = predictor
        self._submit(predictor.prepare_corrections)
        if old:
            old.close()
        if self.deep_control.is_wanted:
            self.deep_control.start(predictor)

    def _switch_deep(self, wanted: bool) -> None:
        self.deep_control.switch(self._predictors.values(), wanted)
        self.changed.emit()

    def _change(self, change: Callable[[Profile], object], language: str | None) -> None:
        from foreword.prediction import ProfileError

        if profile := self.profile_for(language or self.language):
            try:
                change(profile)
            except ProfileError as error:
                self.problem.emit(str(error))
            while profile.problems:
                self.problem.emit(profile.problems.pop(0))
        self.changed.emit()
