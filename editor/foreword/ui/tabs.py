"""The open documents, and the questions that opening, saving and closing them can raise."""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QTabBar, QTabWidget, QToolButton

from foreword.documents.errors import DocumentError, DoesNotFitError
from foreword.documents.text_file import Encoding
from foreword.ui.dialogs import Answer, ask, show_error
from foreword.ui.document import Document
from foreword.ui.parts import as_tooltip, without_mnemonic

_SAVE, _DISCARD, _KEEP = "&Save", "&Discard", "&Keep as Draft"
# Another program is given this long to finish writing.
_SETTLING_MS = 200


class Tabs(QTabWidget):
    added = Signal(Document)
    closing = Signal(Document)
    saved = Signal(Document)
    used_path = Signal(object)
    current_changed = Signal()  # to another document, or in its name or state

    def __init__(self) -> None:
        super().__init__(documentMode=True, movable=True, tabBarAutoHide=True)
        self.setAccessibleName("Open documents")
        self.tabBar().setAccessibleName("Tabs")
        self.currentChanged.connect(self._focus_current)
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._watcher.fileChanged.connect(lambda _: self._settling.start())
        self._settling.timeout.connect(self.check_disk)

    @property
    def documents(self) -> list[Document]:
        pages = map(self.widget, range(self.count()))
        return [page for page in pages if isinstance(page, Document)]

    @property
    def current(self) -> Document:
        return self.documents[self.currentIndex()]

    def add(self, document: Document) -> None:
        """Takes the place of a blank document, unless it is blank itself."""
        blank = (
            self.current
            if self.count() and self.current.is_blank and not document.is_blank
            else None
        )
        self.added.emit(document)
        document.changed.connect(self._show_names)
        document.view.files_dropped.connect(self.open_paths)
        self.setCurrentIndex(self.addTab(document, ""))
        # The style's own button is a red alarm.
        closer = QToolButton(autoRaise=True)
        closer.setText("×")
        closer.setAccessibleName("Close tab")
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        closer.clicked.connect(lambda: self.close_document(document))
        self.tabBar().setTabButton(self.currentIndex(), QTabBar.ButtonPosition.RightSide, closer)
        if blank:
            self._remove(blank)
        self._show_names()

    def new(self) -> None:
        self.add(Document())

    def switch(self, step: int) -> None:
        self.setCurrentIndex((self.currentIndex() + step) % self.count())

    def choose_and_open(self) -> None:
        folder = str(self.current.path.parent) if self.current.path else ""
        self.open_paths(list(map(Path, QFileDialog.getOpenFileNames(self, "Open", folder)[0])))

    def open_paths(self, paths: list[Path]) -> None:
        for path in paths:
            if already := self.showing(path):
                self.setCurrentWidget(already)
                continue
            document = Document()
            try:
                document.open(path.absolute())
            except DocumentError as error:
                show_error(self, str(error))
                continue
            self.add(document)
            self.used_path.emit(document.path)

    def showing(self, path: Path) -> Document | None:
        real = os.path.realpath(path)
        return next(
            (d for d in self.documents if d.path and os.path.realpath(d.path) == real), None
        )

    def save(self, document: Document) -> bool:
        if not document.path:
            return self.save_as(document)
        question = f"{document.name} was changed by another program since you opened it."
        if document.would_overwrite_others():
            answer = ask(
                self,
                question,
                {"Save &As…": Answer.AcceptRole, "&Overwrite": Answer.DestructiveRole},
            )
            if answer != "&Overwrite":
                return bool(answer) and self.save_as(document)
        return self._write(document, document.path, document.encoding)

    def save_as(self, document: Document) -> bool:
        name = QFileDialog.getSaveFileName(self, "Save As", str(document.path or "Untitled.txt"))[0]
        return bool(name) and self._write(document, Path(name), document.encoding)

    def reopen(self, codec: str) -> None:
        document = self.current
        question = f"Reading {document.name} again loses your changes."
        if not document.path:
            show_error(self, "A new document is saved as UTF-8. It has no file to read again.")
        elif not document.buffer.isModified() or ask(
            self, question, {_DISCARD: Answer.DestructiveRole}
        ):
            document.reload(codec)
        self.current_changed.emit()

    def close_document(self, document: Document) -> None:
        if self._settle(document, {}):
            if self.count() == 1:
                self.new()
            self._remove(document)

    def settle_all(self) -> list[Document] | None:
        """Before quitting. The documents whose changes are to go, or None to stay after all."""
        discarded = []
        for document in self.documents:
            answer = self._settle(document, {_KEEP: Answer.ActionRole})
            if answer is None:
                return None
            discarded += [document] * (answer == _DISCARD)
        return discarded

    def check_disk(self) -> None:
        for document in self.documents:
            document.check_disk()
        self._watch()

    def _settle(self, document: Document, more: dict[str, Answer]) -> str | None:
        if not document.has_unsaved_text:
            return _SAVE
        self.setCurrentWidget(document)
        answers = {_SAVE: Answer.AcceptRole, **more, _DISCARD: Answer.DestructiveRole}
        answer = ask(self, f"Save the changes to {document.name}?", answers)
        return None if answer == _SAVE and not self.save(document) else answer

    def _write(self, document: Document, path: Path, encoding: Encoding) -> bool:
        try:
            document.save(path, encoding)
        except DoesNotFitError as error:
            agreed = encoding != Encoding() and ask(
                self, str(error), {"Save as &UTF-8": Answer.AcceptRole}
            )
            if encoding == Encoding():
                show_error(self, str(error))
            return bool(agreed) and self._write(document, path, Encoding())
        except DocumentError as error:
            show_error(self, str(error))
            return False
        self.saved.emit(document)
        self.used_path.emit(path)
        return True

    def _remove(self, document: Document) -> None:
        self.closing.emit(document)
        self.removeTab(self.indexOf(document))
        document.deleteLater()
        self._watch()

    def _show_names(self) -> None:
        for index, document in enumerate(self.documents):
            self.setTabText(
                index, "• " * document.has_unsaved_text + without_mnemonic(document.name)
            )
            self.setTabToolTip(index, as_tooltip(str(document.path or document.name)))
        self._watch()
        self.current_changed.emit()

    def _focus_current(self) -> None:
        if self.count():
            self.current.setFocus()
            self.current_changed.emit()

    def _watch(self) -> None:
        # Qt stops watching a file that is replaced, as every careful save does.
        wanted = {str(d.path) for d in self.documents if d.path and os.access(d.path, os.R_OK)}
        watched = set(self._watcher.files())
        for path in watched - wanted:
            self._watcher.removePath(path)
        for path in wanted - watched:
            self._watcher.addPath(path)
