"""The main window: puts the parts together and connects the commands to them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QInputDialog, QMainWindow, QMenu

from foreword.folders import data_folder
from foreword.records import RecordFile
from foreword.settings import Settings
from foreword.ui.actions import build_menus
from foreword.ui.builder_process import BuilderProcess
from foreword.ui.deep_page import DeepPage
from foreword.ui.desk import Desk
from foreword.ui.learn_files import learn_from_files
from foreword.ui.my_words import MyWords
from foreword.ui.parts import without_mnemonic
from foreword.ui.preferences import Preferences
from foreword.ui.session import Session
from foreword.ui.speech import Speech, sentence_at_caret
from foreword.ui.status import Status
from foreword.ui.status_bar import StatusBar
from foreword.ui.text_view import dropped_files
from foreword.ui.theme import Theme, theme_named
from foreword_assets import FOLDER


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._theme: Theme | None = None
        self.desk = desk = Desk()
        self.tabs, self.engine = desk.tabs, desk.engine
        self.session, self.speech, self.status_bar = Session(self.tabs), Speech(self), StatusBar()
        self.status = Status(self.status_bar, desk, self.session)
        self._settings_file = RecordFile(Settings, data_folder() / "settings.json", desk.notice.say)
        # Here, so that a download goes on once Preferences is closed.
        self._deep_setup = BuilderProcess(self)
        self._deep_setup.ended.connect(self._finish_deep_setup)
        self.setCentralWidget(desk)
        self.setStatusBar(self.status_bar)
        self.setWindowIcon(QIcon(str(FOLDER / "foreword.svg")))
        self.setAcceptDrops(True)
        self._build_menus()

        self.session.problem.connect(desk.notice.say)
        self.speech.problem.connect(desk.notice.say)
        desk.keys_saved.connect(self._count_keys)
        self.tabs.added.connect(lambda document: document.view.zoomed.connect(self._zoom))
        self.tabs.current_changed.connect(self._show_title)
        self.engine.changed.connect(self._show_pause)
        self.status_bar.paused.clicked.connect(self._toggle_pause)
        self.status_bar.style_button.chosen.connect(desk.declare_style)
        self.status_bar.language.chosen.connect(desk.declare_language)
        self.status_bar.encoding.chosen.connect(self.tabs.reopen)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

        self.session.read()
        self._apply(self._settings_file.read())
        self.tabs.new()
        self.resize(920, 660)
        self.restoreGeometry(self.session.geometry)

    def start(self, files: list[Path], model: str | Path) -> None:
        self.session.restore()
        self.engine.start(model)
        self.tabs.open_paths(files)

    def present(self, files: list[Path]) -> None:
        """For a second start."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.tabs.open_paths(files)

    def change_setting(self, name: str, value: Any) -> None:
        settings = replace(self.desk.settings, **{name: value})
        self._apply(settings)
        self._settings_file.write(settings)

    def closeEvent(self, event: QCloseEvent) -> None:
        discarded = self.tabs.settle_all()
        event.setAccepted(discarded is not None)
        if discarded is None:
            return
        for document in discarded:
            document.buffer.setModified(False)
        for document in self.tabs.documents:
            self.desk.learn(document)
        if not self.isFullScreen():
            self.session.geometry = bytes(self.saveGeometry().data())
        self.session.close()
        self.speech.stop()
        self._deep_setup.cancel()
        self.engine.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.tabs.check_disk()
            self.engine.refresh()
        elif event.type() == QEvent.Type.WindowStateChange:
            self.commands["focus_mode"].setChecked(self.isFullScreen())
            for part in (self.menuBar(), self.status_bar):
                part.setVisible(not self.isFullScreen())
            self.tabs.tabBar().setVisible(self.tabs.count() > 1 and not self.isFullScreen())
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        self.tabs.open_paths(dropped_files(event.mimeData()))

    def _build_menus(self) -> None:
        desk, tabs = self.desk, self.tabs

        def late(module: str) -> Any:
            """These are slow to import and seldom used."""
            return import_module(f"foreword.ui.{module}")

        handlers: dict[str, Callable[[], object]] = {
            "new": tabs.new,
            "open": tabs.choose_and_open,
            "save": lambda: tabs.save(tabs.current),
            "save_as": lambda: tabs.save_as(tabs.current),
            "print": lambda: late("printing").print_document(tabs.current),
            "export_pdf": lambda: late("printing").export_pdf(tabs.current),
            "close": lambda: tabs.close_document(tabs.current),
            "quit": self.close,
            "undo": lambda: desk.view.undo(),
            "redo": lambda: desk.view.redo(),
            "cut": lambda: desk.view.cut(),
            "copy": lambda: desk.view.copy(),
            "paste": lambda: desk.view.paste(),
            "select_all": lambda: desk.view.selectAll(),
            "find": lambda: desk.find_bar.open(replacing=False),
            "find_next": desk.find_bar.find_next,
            "find_previous": lambda: desk.find_bar.find_next(-1),
            "replace": lambda: desk.find_bar.open(replacing=True),
            "go_to_line": self._go_to_line,
            "preferences": self._show_preferences,
            "zoom_in": lambda: self._zoom(1),
            "zoom_out": lambda: self._zoom(-1),
            "zoom_reset": lambda: self.change_setting("zoom", 100),
            "wrap": lambda: self.change_setting("wrap", not desk.settings.wrap),
            "focus_mode": lambda: self.setWindowState(
                self.windowState() ^ Qt.WindowState.WindowFullScreen
            ),
            "next_tab": lambda: tabs.switch(1),
            "previous_tab": lambda: tabs.switch(-1),
            "leave_text": self._leave_text,
            "summon": lambda: desk.assistant.summon(),
            "correct": lambda: desk.spelling.correct_previous(),
            "speak_suggestion": lambda: self.speech.say(desk.assistant.highlighted_text),
            "speak_sentence": lambda: self.speech.say(sentence_at_caret(desk.view)),
            "my_words": self._show_my_words,
            "add_word": lambda: desk.assistant.add_word_at_caret(),
            "learn_files": lambda: learn_from_files(self, self.engine),
            "models": self._show_models,
            "pause": self._toggle_pause,
            "shortcuts": lambda: _show(late("help_dialogs").shortcuts_sheet(self, desk.keymap)),
            "about": lambda: _show(
                late("help_dialogs").about_box(
                    self, self.engine.predictor and self.engine.predictor.model.header
                )
            ),
        }
        menus, self.commands = build_menus(self, handlers)
        self.recent = QMenu("Open &Recent", self)
        self.recent.aboutToShow.connect(self._list_recent)
        after_open = menus["&File"].actions()[2]
        menus["&File"].insertMenu(after_open, self.recent)
        menus["&File"].insertMenu(after_open, self.status_bar.encoding.choices)
        menus["&Words"].addSeparator()
        menus["&Words"].addMenu(self.status_bar.style_button.choices)
        menus["&Words"].addMenu(self.status_bar.language.choices)

    def _apply(self, settings: Settings) -> None:
        theme = theme_named(settings.theme)
        if theme is not self._theme:
            self._theme = theme
            # Under a style sheet, widgets keep the palette that they had when it was set.
            self.setStyleSheet("")
            QApplication.setPalette(theme.palette())
            QApplication.sendPostedEvents(None, QEvent.Type.ApplicationPaletteChange)
            self.setStyleSheet(theme.style_sheet)
        self.desk.apply(settings)
        self.commands["wrap"].setChecked(settings.wrap)
        for name, action in self.commands.items():
            action.setShortcuts(self.desk.keymap.keys[name])

    def _apply_theme(self) -> None:
        self._apply(self.desk.settings)

    def _zoom(self, steps: int) -> None:
        zoom = max(50, min(400, self.desk.settings.zoom + 10 * steps))
        self.change_setting("zoom", zoom)

    def _count_keys(self, saved: int) -> None:
        self.session.keys_saved += saved

    def _show_title(self) -> None:
        document = self.tabs.current
        # Qt reads [*] as the place of the modified mark, and a doubled one as text.
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] — Foreword")
        self.setWindowModified(document.has_unsaved_text)
        key = self.desk.keymap.label("accept")
        hint = f"Start typing. When the grey word is the one you want, press {key}."
        document.view.setPlaceholderText("" if self.session.keys_saved else hint)

    def _list_recent(self) -> None:
        self.recent.clear()
        for name in self.session.recent:
            if Path(name).is_file():
                self.recent.addAction(
                    without_mnemonic(name), partial(self.tabs.open_paths, [Path(name)])
                )
        self.recent.addSeparator()
        self.recent.addAction("&Clear the List", self.session.forget_recent)

    def _go_to_line(self) -> None:
        view = self.desk.view
        here, last = view.textCursor().blockNumber() + 1, view.blockCount()
        line, agreed = QInputDialog.getInt(
            self, "Go to Line", f"&Line (1 to {last:,}):", here, 1, last
        )
        if agreed:
            view.move_caret(view.buffer.findBlockByNumber(line - 1).position())

    def _leave_text(self) -> None:
        """To whatever waits for an answer, or else to the menus; and back."""
        desk = self.desk
        waiting = [
            part
            for part in (self.tabs.current.notice, desk.notice, desk.find_bar)
            if part.isVisible()
        ]
        if not desk.view.hasFocus():
            desk.view.setFocus()
        elif waiting:
            waiting[0].setFocus()
        else:
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
            self.menuBar().setActiveAction(self.menuBar().actions()[0])

    def _show_preferences(self) -> None:
        settings = self.desk.settings
        deep = DeepPage(settings.deep, self.engine.deep_control, self._deep_setup)
        preferences = Preferences(self, settings, deep)
        preferences.changed.connect(self.change_setting)
        _show(preferences)

    def _finish_deep_setup(self, succeeded: bool, said: str) -> None:
        if succeeded:
            self.engine.use_deep(False)  # It may have the earlier network open.
            self.change_setting("deep", True)
        elif not self.findChild(DeepPage):
            self.desk.notice.say(said)

    def _show_my_words(self) -> None:
        if self.engine.predictor:
            self.desk.learn(self.tabs.current)
            _show(MyWords(self, self.engine))

    def _show_models(self) -> None:
        from foreword.ui.models_dialog import ModelsDialog  # It needs NumPy.

        def choose(language: str, path: str) -> None:
            models = {**self.desk.settings.models, language: path}
            self.change_setting("models", {k: v for k, v in models.items() if v})

        dialog = ModelsDialog(self, self.engine)
        dialog.chosen.connect(choose)
        _show(dialog)

    def _toggle_pause(self) -> None:
        self.engine.change(lambda profile: profile.set_paused(not profile.choices.paused))

    def _show_pause(self) -> None:
        self.commands["pause"].setChecked(self.engine.is_paused)


def _show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
