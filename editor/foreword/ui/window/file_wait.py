"""Tells a `foreword --wait` when the tabs of its files have closed."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from foreword.ui.window.main_window import Window
from foreword.ui.window.single_instance import Caller
from foreword.ui.workspace.document import Document

_WAITING = "Another program is waiting for this file. Close the tab when you are done."


class FileWait(QObject):
    """One caller's wait. It fails if a file is refused, or if the user has not had their say."""

    finished = Signal()  # its last tab was closed

    def __init__(self, window: Window, caller: Caller) -> None:
        super().__init__(window)
        self._window, self._caller = window, caller
        self._documents: set[Document] = set()
        self._has_failed = False

    def open(self, files: Sequence[Path]) -> None:
        tabs = self._window.tabs
        tabs.check_disk()  # A file that is open already may just have been rewritten.
        opened = tabs.open_paths(files, transient=True)
        self._documents, self._has_failed = set(opened), len(opened) < len(files)
        if not (opened and self._caller.is_waiting):
            self._answer()
            return
        for document in opened:
            if document.notice.isHidden():
                self._explain(document)
        tabs.closing.connect(self._count_off)
        self._window.closed.connect(self._end_with_window)
        self._caller.left.connect(self._call_off)

    def _explain(self, document: Document) -> None:
        def finish() -> None:
            tabs = self._window.tabs
            if not document.has_unsaved_text or tabs.save(document):
                tabs.close_document(document)

        document.notice.say(_WAITING, {"Save and &Close": finish})

    def _count_off(self, document: Document) -> None:
        if document in self._documents:
            self._documents.remove(document)
            if not self._documents:
                self._answer()
                self.finished.emit()

    def _end_with_window(self) -> None:
        is_kept_as_draft = any(document.has_unsaved_text for document in self._documents)
        self._has_failed |= is_kept_as_draft or self._window.is_leaving
        self._answer()

    def _call_off(self) -> None:
        for document in self._documents:
            document.notice.say("The other program has stopped waiting for this file.")
        self._answer()

    def _answer(self) -> None:
        self._documents = set()
        self._caller.answer(int(self._has_failed))
        self.deleteLater()
