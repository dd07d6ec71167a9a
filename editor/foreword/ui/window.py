"""The main window: one document, its file commands and the suggestion bar."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMainWindow, QVBoxLayout, QWidget

from foreword.documents.errors import DocumentError, DoesNotFitError
from foreword.documents.saving import save_bytes
from foreword.documents.text_file import Encoding, TextFile, decode, read_bytes
from foreword.ui.actions import Keymap, build_menus
from foreword.ui.assistant import Assistant
from foreword.ui.dialogs import Answer, ask, show_error
from foreword.ui.engine import Engine
from foreword.ui.learn_files import learn_from_files
from foreword.ui.my_words import MyWords
from foreword.ui.status_bar import StatusBar
from foreword.ui.suggestion_bar import SuggestionBar
from foreword.ui.text_view import TextView
from foreword.ui.theme import system_theme

_SUGGESTIONS = 5


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.path: Path | None = None
        self._encoding = Encoding()
        self.view = view = TextView()
        self.bar = SuggestionBar(_SUGGESTIONS)
        self.bar.setFont(view.font())
        self.notice = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=10)
        self.notice.hide()
        keymap = Keymap()
        self.engine = Engine()
        self.assistant = Assistant(view, self.bar, keymap, self.engine)
        self.engine.problem.connect(self._report)
        self.status = StatusBar(self._toggle_pause)
        self.setStatusBar(self.status)
        self.status.style_button.chosen.connect(self._declare_style)
        self.assistant.refreshed.connect(self._show_status)

        page = QWidget()
        self.setCentralWidget(page)
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (self.notice, view, self.bar):
            column.addWidget(part)
        handlers = {
            "new": self._new,
            "open": self._open,
            "save": self.save,
            "save_as": self._save_as,
            "quit": self.close,
            "undo": view.undo,
            "redo": view.redo,
            "cut": view.cut,
            "copy": view.copy,
            "paste": view.paste,
            "select_all": view.selectAll,
            "my_words": lambda: MyWords(self, self.engine).open(),
            "add_word": self.assistant.add_word_at_caret,
            "learn_files": lambda: learn_from_files(self, self.engine),
            "pause": self._toggle_pause,
            "leave_text": lambda: self.menuBar().setActiveAction(self.menuBar().actions()[0]),
        }
        self.commands = build_menus(self, keymap, handlers)

        view.modificationChanged.connect(self.setWindowModified)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._apply_theme()
        self._show_title()
        self.resize(900, 640)
        view.setFocus()

    def load_model(self, model: str | Path) -> None:
        self.engine.load(model)

    def open_path(self, path: Path) -> None:
        """A path that does not exist yet starts an empty document of that name."""
        try:
            data = read_bytes(path) if path.exists() else b""
            self._show_file(decode(data, path.name), path.absolute())
        except (DocumentError, OSError) as error:
            show_error(self, str(error))

    def save(self) -> bool:
        return self._save_to(self.path) if self.path else self._save_as()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_discard())
        if event.isAccepted():
            self._learn()
            self.engine.close()

    def _learn(self) -> None:
        self.engine.learn(self.view.buffer.typed.take(self.view.textCursor().position()))

    def _toggle_pause(self) -> None:
        self._learn()
        self.engine.change(lambda profile: profile.set_paused(not profile.choices.paused))

    def _declare_style(self, style: str) -> None:
        self.assistant.style = style or None
        self.assistant.refresh()

    def _show_status(self) -> None:
        self.status.paused.setVisible(not self.engine.is_learning)
        self.commands["pause"].setChecked(not self.engine.is_learning)
        if self.engine.predictor:
            self.status.show_style(self.assistant.style, self.engine.predictor.style_in_use)

    def _new(self) -> None:
        if self._may_discard():
            self._show_file(TextFile("", Encoding()), None)

    def _open(self) -> None:
        if self._may_discard() and (name := QFileDialog.getOpenFileName(self, "Open")[0]):
            self.open_path(Path(name))

    def _save_as(self) -> bool:
        name = QFileDialog.getSaveFileName(self, "Save As", str(self.path or "Untitled.txt"))[0]
        return bool(name) and self._save_to(Path(name))

    def _save_to(self, path: Path) -> bool:
        try:
            save_bytes(path, self._encoding.encode(self.view.buffer.exact_text()))
        except DoesNotFitError as error:
            if not ask(self, str(error), {"Save as &UTF-8": Answer.AcceptRole}):
                return False
            self._encoding = Encoding()
            return self._save_to(path)
        except DocumentError as error:
            show_error(self, str(error))
            return False
        self.path = path
        self._learn()
        self.view.buffer.setModified(False)
        self._show_title()
        return True

    def _may_discard(self) -> bool:
        if not self.view.buffer.isModified():
            return True
        answers = {"&Save": Answer.AcceptRole, "&Discard": Answer.DestructiveRole}
        answer = ask(self, f"Save the changes to {self._name}?", answers)
        return answer == "&Discard" or (answer == "&Save" and self.save())

    def _show_file(self, file: TextFile, path: Path | None) -> None:
        self._learn()
        self.path, self._encoding = path, file.encoding
        self.view.buffer.load(file.text)
        self.view.moveCursor(QTextCursor.MoveOperation.Start)
        self._show_title()

    @property
    def _name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def _show_title(self) -> None:
        # Qt reads [*] as the place of the modified mark, and a doubled one as text.
        self.setWindowTitle(f"{self._name.replace('[*]', '[*][*]')} [*]— Foreword")

    def _report(self, reason: str) -> None:
        self.notice.setText(reason)
        self.notice.show()

    def _apply_theme(self) -> None:
        QApplication.setPalette(system_theme().palette())
