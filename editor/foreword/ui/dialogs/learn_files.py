""" "Learn from my files": reads a folder of the user's writing, with progress and cancel."""

from __future__ import annotations

import re
import threading
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QWidget

from foreword.documents.errors import DocumentError
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.questions import tell

if TYPE_CHECKING:
    from foreword.prediction.profile.user_profile import Profile

# Each batch rewrites the profile, and a cancel waits for the batch.
_BATCH = 400_000
_PIECE = re.compile(r"(?s:.{1,100000}).*")
_MOST_NAMED = 8


def learn_from_files(parent: QWidget, service: PredictorService) -> None:
    if service.predictor and (
        name := QFileDialog.getExistingDirectory(parent, "A Folder of Your Own Writing")
    ):
        FolderLearning(parent, service, Path(name)).open()


class FolderLearning(QProgressDialog):
    _advanced = Signal(int, int)
    _ended = Signal(str)

    def __init__(self, parent: QWidget, service: PredictorService, folder: Path) -> None:
        super().__init__("Reading your files…", "Cancel", 0, 0, parent)
        self.setWindowTitle("Learn from My Files")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAutoReset(False)
        self._parent, self._service, self._folder = parent, service, folder
        self._batches: defaultdict[str, list[str]] = defaultdict(list)
        self.cancelled = threading.Event()
        self.canceled.connect(self.cancelled.set)
        self._advanced.connect(self._show_progress)
        self._ended.connect(self._finish)
        service.change(self._learn)

    def _learn(self, _current: Profile) -> None:
        from foreword.documents.prose.members import list_members
        from foreword.documents.prose.reading import is_prose, read_prose

        skipped: list[str] = []
        try:
            members = list_members(self._folder, skipped.append)
        except DocumentError as error:
            members, skipped = [], [str(error)]
        done = 0
        for number, member in enumerate(members):
            self._advanced.emit(number, len(members))
            try:
                if not is_prose(member):
                    raise DocumentError(f"{member} is not a kind of text that Foreword reads.")
                for block in read_prose(member):
                    for piece in _PIECE.findall(block):
                        if self.cancelled.is_set():
                            self._ended.emit("")
                            return
                        self._add(piece)
                done += 1
            except DocumentError as error:
                skipped.append(str(error))
        for language in list(self._batches):
            self._learn_batch(language)
        report = [
            f"Learned from {done} {'file' if done == 1 else 'files'}.",
            *skipped[:_MOST_NAMED],
        ]
        if len(skipped) > _MOST_NAMED:
            report.append(f"{len(skipped) - _MOST_NAMED} more were left out.")
        self._ended.emit("\n".join(report))

    def _add(self, piece: str) -> None:
        language = self._service.detect(piece, self._service.language)
        self._batches[language].append(piece)
        if sum(map(len, self._batches[language])) >= _BATCH:
            self._learn_batch(language)

    def _learn_batch(self, language: str) -> None:
        batch = self._batches.pop(language)
        if profile := self._service.profile_for(language):
            profile.learn(batch)

    def _show_progress(self, done: int, total: int) -> None:
        if not self.cancelled.is_set():
            self.setMaximum(total)
            self.setValue(done)

    def _finish(self, report: str) -> None:
        self.reset()
        self.deleteLater()
        if report:
            tell(self._parent, report)
