"""Learn from My Files: shows what a folder holds, and learns what the user chooses of it."""

import threading
from collections import Counter
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from foreword.documents.prose.members import Member
from foreword.prediction import is_secret_name
from foreword.ui.services import importing
from foreword.ui.services.model_library import ModelLibrary
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.fitting import resize_within_screen
from foreword.ui.widgets.parts import button, column, plain_label, row
from foreword.ui.widgets.worker import Worker, call_soon

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_CHOOSE = (
    "Tick only what you wrote yourself, and Foreword learns it once, as if you had typed it. For "
    "texts that change or that others wrote, use Models."
)


def learn_from_files(parent: QWidget, service: PredictorService) -> None:
    if service.profile and (
        name := QFileDialog.getExistingDirectory(parent, "A Folder of Your Own Writing")
    ):
        LearnFiles(parent, service, Path(name)).open()


class LearnFiles(QDialog):
    """The dialog that lists a folder's files and authors, and then learns the ticked ones."""

    def __init__(self, parent: QWidget, service: PredictorService, folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Learn from My Files")
        self._service, self._folder = service, folder
        self._found = importing.Findings()
        self._files: dict[Member, QTreeWidgetItem] = {}
        self._authors: dict[str, QTreeWidgetItem] = {}
        self._count = 0
        self._stopped = threading.Event()
        self.message = plain_label("Looking through your files…")
        self.list = QTreeWidget()
        self.list.setHeaderHidden(True)
        self.list.setAccessibleName("Files and authors")
        self._progress = QProgressBar(maximum=0)
        self._progress.setAccessibleName("Progress")
        self.learn = button("&Learn", self._learn)
        self.learn.setEnabled(False)
        self.learn.setDefault(True)
        self._close = button("Cancel", self.reject)
        self.setLayout(
            column(self.message, self.list, self._progress, row(None, self.learn, self._close))
        )
        resize_within_screen(self, 620, 480)
        self.finished.connect(self._stopped.set)
        self.list.itemChanged.connect(self._enable_learn)
        self._looker = Worker(self, "looking through your files")
        self._looker.failed.connect(self.message.setText)
        self._looker.submit(lambda: importing.look_through(folder, self._advance), self._offer)

    def _advance(self, done: int, total: int) -> bool:
        """Called on a background thread."""
        call_soon(self, self._show_progress, done, total)
        return not self._stopped.is_set()

    def _show_progress(self, done: int, total: int) -> None:
        self._progress.setMaximum(total)
        self._progress.setValue(done)

    def _offer(self, found: importing.Findings) -> None:
        self._found = found
        authors = sum(found.conversations.values(), Counter[str]())
        self._authors = self._group(
            "Mail and chat: which of these are you?",
            {
                name: (f"{name or 'No sender'} ({count:,} message{'s' * (count != 1)})", False)
                for name, count in authors.most_common()
            },
        )
        self._files = self._group(
            "Files",
            {
                member: (self._shortened(str(member)), not is_secret_name(member.name))
                for member in found.files
            },
        )
        self._list_left_out(found.left_out)
        self._progress.hide()
        self.message.setText(_CHOOSE if authors or found.files else "There is nothing to learn.")
        self._enable_learn()

    def _group(self, title: str, rows: dict[Any, tuple[str, bool]]) -> dict[Any, QTreeWidgetItem]:
        if not rows:
            return {}
        group, items = QTreeWidgetItem([title]), {}
        group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        for key, (label, is_ticked) in rows.items():
            items[key] = QTreeWidgetItem([label])
            items[key].setCheckState(0, _TICKED if is_ticked else _UNTICKED)
        group.addChildren(list(items.values()))
        self.list.addTopLevelItem(group)
        group.setExpanded(True)
        return items

    def _list_left_out(self, reasons: list[str]) -> None:
        if reasons:
            group = QTreeWidgetItem(self.list, ["Left out"])
            group.addChildren([QTreeWidgetItem([self._shortened(reason)]) for reason in reasons])
            group.setExpanded(True)

    def _shortened(self, text: str) -> str:
        return text.replace(str(self._folder / "x")[:-1], "")

    def _enable_learn(self) -> None:
        items = (*self._files.values(), *self._authors.values())
        self.learn.setEnabled(any(item.checkState(0) == _TICKED for item in items))

    def _learn(self) -> None:
        authors = {name for name, item in self._authors.items() if item.checkState(0) == _TICKED}
        members = [member for member, item in self._files.items() if item.checkState(0) == _TICKED]
        members += [m for m, theirs in self._found.conversations.items() if authors & theirs.keys()]
        language = self._service.state.usual_language
        self._count = len(members)
        self.learn.setEnabled(False)
        self.learn.hide()
        self.list.setEnabled(False)
        self._progress.show()
        self.message.setText("Learning…")

        def job(library: ModelLibrary) -> None:
            problems = importing.learn_members(library, members, authors, language, self._advance)
            call_soon(self, self._finish, problems)

        self._service.run(job)

    def _finish(self, problems: list[str]) -> None:
        self._files, self._authors = {}, {}
        self.list.clear()
        self.list.setEnabled(True)
        self._list_left_out(problems)
        self._progress.hide()
        self._close.setText("Close")
        self._close.setDefault(True)
        count = self._count - len(problems)
        self.message.setText(
            f"Learned from {count:,} file{'s' * (count != 1)}. My Words can take this back."
        )
