"""Gives documents their models, and does the slow work (opening, learning) in the background."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from foreword import prediction
from foreword.storage.folders import languages_folder, profile_folder, topics_folder
from foreword.ui.services.deep_control import DeepControl
from foreword.ui.services.model_library import ModelLibrary, Snapshot
from foreword.ui.widgets.worker import Worker


class PredictorService(QObject):
    """The typing thread's side of the model library: it sends jobs, and keeps the last snapshot."""

    changed = Signal()  # a model, or the profile
    problem = Signal(str)
    # For those who hold typed text that is not yet learned.
    forgetting = Signal(str)
    erasing = Signal()

    def __init__(self, parent: QObject) -> None:
        # Without a parent, Python's collector could destroy it on whichever thread runs next.
        super().__init__(parent)
        self.state = Snapshot()
        self._chosen: Mapping[str, str] = {}
        self._asked_for: set[str] = set()
        self._has_started = False
        self.deep_control = DeepControl(self)
        self.deep_control.problem.connect(self.problem)
        # One thread, so that changes to the profile keep their order.
        self._worker = Worker(self, "opening a model or changing your words")
        self._worker.failed.connect(self.problem)
        # Folders, since a rebuilt model or a changed profile takes the place of the file.
        self._folders = QFileSystemWatcher(self)
        self._folders.directoryChanged.connect(self._follow_folder)

    @cached_property
    def _library(self) -> ModelLibrary:
        """Only jobs use it. Making it imports NumPy, which takes longer than showing the window."""
        return ModelLibrary()

    @property
    def profile(self) -> prediction.Profile | None:
        """To read. Changes go through `change`."""
        return self.state.profile

    @property
    def is_paused(self) -> bool:
        return bool(self.profile and self.profile.dictionary.paused)

    @property
    def is_learning(self) -> bool:
        """Not before the profile is open, which may say that learning is paused."""
        return bool(self.state.engines) and not self.is_paused

    def start(self, model: str | Path) -> None:
        self._has_started, chosen = True, self._chosen
        self.run(lambda library: library.start(model, chosen))

    def engine(self, language: str) -> prediction.LanguageEngine | None:
        """None until it is open. Asking has it opened."""
        engine = self.state.engines.get(language)
        if not engine and language in self.state.models and language not in self._asked_for:
            self._asked_for.add(language)
            self.run(lambda library: library.engine(language))
        return engine

    def has_model(self, language: str) -> bool:
        """Whether one is open, or may yet be."""
        return language in self.state.models and language not in self.state.broken

    def choose_models(self, chosen: Mapping[str, str]) -> None:
        self._chosen = chosen
        if self._has_started:
            self.run(lambda library: library.choose(chosen))

    def refresh(self) -> None:
        if self.state.models:
            self.run(ModelLibrary.refresh)

    def change(self, change: Callable[[prediction.Profile], object]) -> None:
        self.run(lambda library: change(library.profile))

    def forget(self, words: Iterable[str]) -> None:
        for word in (words := list(words)):
            self.forgetting.emit(word)
        self.change(lambda profile: list(map(profile.forget, words)))

    def erase(self) -> None:
        self.erasing.emit()
        self.change(prediction.Profile.erase)

    def learn(self, learn: Callable[[ModelLibrary], object]) -> None:
        """Runs it, unless learning is paused or another process has erased meanwhile."""
        erasures = self.state.outside_erasures

        def job(library: ModelLibrary) -> None:
            profile = library.profile
            profile.sync()
            if profile.outside_erasures == erasures and not profile.dictionary.paused:
                learn(library)

        self.run(job)

    def run(self, job: Callable[[ModelLibrary], object]) -> None:
        def work() -> Snapshot:
            try:
                job(self._library)
            except prediction.ProfileError as error:
                self._library.report(str(error))
            return self._library.snapshot()

        self._worker.submit(work, self._take)

    def wait(self) -> None:
        self._worker.wait()

    def close(self) -> None:
        if self._has_started:
            self.change(lambda profile: profile.sync())
        self.wait()
        self.deep_control.switch(False)

    def _take(self, state: Snapshot) -> None:
        earlier, self.state = self.state, state
        self._asked_for &= state.models.keys()  # A removed language may be added again.
        if state.outside_erasures != earlier.outside_erasures:
            self.erasing.emit()
        for language, engine in state.engines.items():
            if engine is not earlier.engines.get(language):
                self._worker.submit(engine.prepare_corrections)
        self.deep_control.follow(state.engines)
        folders = {path.absolute().parent for path in state.models.values()} | {
            profile_folder(),
            languages_folder(),
            topics_folder(),
        }
        for folder in folders - set(map(Path, self._folders.directories())):
            if folder.is_dir():
                self._folders.addPath(str(folder))
        for problem in state.problems:
            self.problem.emit(problem)
        self.changed.emit()

    def _follow_folder(self, folder: str) -> None:
        if Path(folder) != profile_folder() or (self.profile and self.profile.is_stale):
            self.refresh()
