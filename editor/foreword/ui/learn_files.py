""" "Learn from my files": reads a folder of the user's writing, with progress and cancel."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from foreword.documents.errors import DocumentError
from foreword.documents.own_writing import find_files, read_prose
from foreword.ui.dialogs import tell
from foreword.ui.engine import Engine

if TYPE_CHECKING:
    from foreword.prediction.profile import Profile

# Each batch rewrites the profile, and a cancel waits for the batch.
_BATCH = 400_000
_MOST_NAMED = 8


def learn_from_files(parent: QWidget, engine: Engine) -> None:
    if engine.predictor and (
        name := QFileDialog.getExistingDirectory(parent, "A Folder of Your Own Writing")
    ):
        FolderLearning(parent, engine, Path(name)).open()


class FolderLearning(QProgressDialog):
    _advanced = Signal(int, int)
    _ended = Signal(str)

    def __init__(self, parent: QWidget, engine: Engine, folder: Path) -> None:
        super().__init__("Reading your files…", "Cancel", 0, 0, parent)
        self.setWindowTitle("Learn from My Files")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAutoReset(False)
        self._parent, self._folder = parent, folder
        self.cancelled = threading.Event()
        self.canceled.connect(self.cancelled.set)
        self._advanced.connect(self._show_progress)
        self._ended.connect(self._finish)
        engine.change(self._learn)

    def _learn(self, profile: Profile) -> None:
        batch: list[str] = []
        done, skipped = 0, []
        try:
            files = find_files(self._folder)
        except OSError as error:
            files, skipped = [], [f"Cannot read {error.filename}: {error.strerror}."]
        for number, path in enumerate(files):
            self._advanced.emit(number, len(files))
            try:
                for piece in read_prose(path):
                    if self.cancelled.is_set():
                        self._ended.emit("")
                        return
                    batch.append(piece)
                    if sum(map(len, batch)) >= _BATCH:
                        profile.learn(batch)
                        batch = []
                done += 1
            except DocumentError as error:
                skipped.append(str(error))
        profile.learn(batch)
        report = [
            f"Learned from {done} {'file' if done == 1 else 'files'}.",
            *skipped[:_MOST_NAMED],
        ]
        if len(skipped) > _MOST_NAMED:
            report.append(f"{len(skipped) - _MOST_NAMED} more could not be read.")
        self._ended.emit("\n".join(report))

    def _show_progress(self, done: int, total: int) -> None:
        if not self.cancelled.is_set():
            self.setMaximum(total)
            self.setValue(done)

    def _finish(self, report: str) -> None:
        self.reset()
        self.deleteLater()
        if report:
            tell(self._parent, report)
