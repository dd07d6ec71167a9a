"""The open documents, and the questions that opening, saving and closing them can raise."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QTabBar, QTabWidget, QToolButton

from foreword.documents.errors import DocumentError, DoesNotFitError, NotTextError
from foreword.documents.known_encodings import KnownEncodings
from foreword.documents.text_file import Encoding, read_bytes
from foreword.storage.files import clear_leftovers
from foreword.storage.folders import data_folder
from foreword.ui.widgets.parts import as_tooltip, without_mnemonic
from foreword.ui.widgets.questions import Answer, ask, ask_where_to_save, show_error
from foreword.ui.workspace.document import Document, identity_of

_SAVE, _DISCARD, _KEEP = "&Save", "&Discard", "&Keep as Draft"
_TEXT_FILES = "Text (*.txt *.md)"
# Another program is given this long to finish writing.
_SETTLING_MS = 200


class Tabs(QTabWidget):
    """The open documents, one to a tab."""

    added = Signal(Document)
    closing = Signal(Document)
    saved = Signal(Document)
    used_path = Signal(object)
    problem = Signal(str)
    current_changed = Signal()  # to another document, or in its name or state

    def __init__(self) -> None:
        super().__init__(documentMode=True, movable=True, tabBarAutoHide=True)
        self.encodings = KnownEncodings(data_folder() / "encodings.json", self.problem.emit)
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
        page = self.currentWidget()
        assert isinstance(page, Document)
        return page

    def add(self, documents: Iterable[Document]) -> None:
        """The last becomes current. They take the place of a blank one, unless they are blank."""
        documents = list(documents)
        if not documents:
            return
        replaces_blank = self.count() and self.current.is_blank and not documents[0].is_blank
        blank = self.current if replaces_blank else None
        # While it shows, the bar lays all tabs out again for each new one.
        self.setTabBarAutoHide(False)
        self.tabBar().hide()
        for document in documents:
            self._add_tab(document)
        self.setCurrentWidget(documents[-1])
        if blank:
            self._remove(blank)
        self.setTabBarAutoHide(True)
        self._watch()
        self.current_changed.emit()

    def new(self) -> None:
        self.add([Document(self.encodings)])

    def switch(self, step: int) -> None:
        self.setCurrentIndex((self.currentIndex() + step) % self.count())

    def choose_and_open(self) -> None:
        folder = str(self.current.path.parent) if self.current.path else ""
        self.open_paths(list(map(Path, QFileDialog.getOpenFileNames(self, "Open", folder)[0])))

    def open_paths(self, paths: Sequence[Path], *, transient: bool = False) -> list[Document]:
        """The document of each path that was not refused."""
        clear_leftovers(paths)
        showing = {document.identity: document for document in self.documents}
        new, found = [], []
        for path in map(Path.absolute, paths):
            if (identity := identity_of(path)) not in showing and (document := self._open(path)):
                showing[identity], document.is_transient = document, transient
                new.append(document)
                self._note_use(document, path)
            if identity in showing:
                found.append(showing[identity])
        self.add(new)
        if found:
            self.setCurrentWidget(found[-1])
        return found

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
        path = ask_where_to_save(
            self, "Save As", document.path or Path("Untitled.txt"), _TEXT_FILES
        )
        if not path:
            return False
        identity = identity_of(path)
        others = [d for d in self.documents if d.identity == identity and d is not document]
        if any(other.has_unsaved_text for other in others) and not ask(
            self,
            f"{path.name} is open in another tab, with changes that are not saved.",
            {"&Replace It and Lose Them": Answer.DestructiveRole},
        ):
            return False
        if not self._write(document, path, document.encoding):
            return False
        for other in others:
            other.discard_changes()
            self._remove(other)
        if others:
            document.notice.say(f"This tab takes the place of the one that had {path.name} open.")
        return True

    def reopen(self, document: Document) -> None:
        """With an encoding that the user chooses."""
        if not document.path:
            show_error(self, "A new document is saved as UTF-8. It has no file to read again.")
            return
        question = f"Reading {document.name} again loses your changes."
        try:
            codec = self._choose_encoding(document.path, document.encoding.codec)
            if codec and (
                not document.has_unsaved_text
                or ask(self, question, {_DISCARD: Answer.DestructiveRole})
            ):
                document.reopen(codec)
        except DocumentError as error:
            show_error(self, str(error))

    def close_document(self, document: Document) -> None:
        document.check_disk()
        if answer := self._settle(document, {}):
            if answer == _DISCARD:
                document.discard_changes()
            if self.count() == 1:
                self.new()
            self._remove(document)

    def settle_all(self) -> list[Document] | None:
        """Before quitting. The documents whose changes are to go, or None to stay after all."""
        self.check_disk()
        discarded = []
        for document in self.documents:
            if self.indexOf(document) < 0:  # Another was just saved in its place.
                continue
            answer = self._settle(document, {_KEEP: Answer.ActionRole})
            if answer is None:
                return None
            discarded += [document] * (answer == _DISCARD)
        return discarded

    def check_disk(self) -> None:
        for document in self.documents:
            document.check_disk()
        self._watch()

    def _add_tab(self, document: Document) -> None:
        self.added.emit(document)
        document.changed.connect(lambda: self._follow(document))
        document.encoding_doubted.connect(lambda: self.reopen(document))
        document.view.textChanged.connect(lambda: self._show_name(document))
        index = self.addTab(document, "")
        self._show_name(document)
        # The style's own button is a red alarm.
        closer = QToolButton(self.tabBar(), autoRaise=True)
        closer.setText("×")
        closer.setAccessibleName("Close tab")
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        closer.clicked.connect(lambda: self.close_document(document))
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, closer)

    def _open(self, path: Path) -> Document | None:
        document = Document(self.encodings)
        try:
            try:
                document.open(path)
            except NotTextError as error:
                choice = {"&Choose Encoding…": Answer.AcceptRole}
                wants_list = ask(self, str(error), choice, QMessageBox.StandardButton.Ok)
                if not (codec := wants_list and self._choose_encoding(path, "utf-8")):
                    return None
                document.open(path, codec)
        except DocumentError as error:
            show_error(self, str(error))
            return None
        return document

    def _choose_encoding(self, path: Path, current: str) -> str | None:
        from foreword.ui.workspace.encoding_dialog import choose_encoding  # Seldom needed.

        return choose_encoding(self, path.name, read_bytes(path), current)

    def _settle(self, document: Document, more: dict[str, Answer]) -> str | None:
        if not document.has_unsaved_text:
            return _SAVE
        self.setCurrentWidget(document)
        answers = {_SAVE: Answer.AcceptRole, **more, _DISCARD: Answer.DestructiveRole}
        name = document.name if document.path else f"“{document.label}”"
        answer = ask(self, f"Save the changes to {name}?", answers)
        return None if answer == _SAVE and not self.save(document) else answer

    def _write(self, document: Document, path: Path, encoding: Encoding) -> bool:
        try:
            document.save(path, encoding)
        except DoesNotFitError as error:
            if encoding.is_unicode:
                show_error(self, str(error))
                return False
            question = str(error) + document.is_guessed * (
                " That encoding is a guess. If any letters look wrong, saving as UTF-8 keeps them "
                "so: use File > Reopen with Encoding first."
            )
            agreed = ask(self, question, {"Save as &UTF-8": Answer.AcceptRole})
            return bool(agreed) and self._write(document, path, replace(encoding, codec="utf-8"))
        except DocumentError as error:
            show_error(self, str(error))
            return False
        self.saved.emit(document)
        self._note_use(document, path)
        return True

    def _note_use(self, document: Document, path: Path) -> None:
        if not document.is_transient:
            self.used_path.emit(path)

    def _remove(self, document: Document) -> None:
        self.closing.emit(document)
        self.removeTab(self.indexOf(document))
        document.deleteLater()
        self._watch()

    def _follow(self, document: Document) -> None:
        self._show_name(document)
        self._watch()
        self.current_changed.emit()

    def _show_name(self, document: Document) -> None:
        index = self.indexOf(document)
        text = "• " * document.has_unsaved_text + without_mnemonic(document.label)
        if text != self.tabText(index):  # Setting it lays all tabs out again.
            self.setTabText(index, text)
        self.setTabToolTip(index, as_tooltip(str(document.path or document.label)))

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
