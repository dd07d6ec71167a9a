"""The main window: puts the parts together, and applies the settings to them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QSessionManager,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from foreword.settings import Settings
from foreword.storage.folders import data_folder
from foreword.storage.records import RecordFile
from foreword.ui.editing.keymap import Keymap
from foreword.ui.editing.text_view import dropped_files
from foreword.ui.services.speech import Speech
from foreword.ui.widgets.parts import without, without_mnemonic
from foreword.ui.widgets.questions import show_error
from foreword.ui.widgets.theme import Theme, theme_named
from foreword.ui.window.commands import COMMANDS, build_menus
from foreword.ui.window.deep_status import DeepStatus
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.handlers import Handlers
from foreword.ui.window.status import Status
from foreword.ui.window.status_bar import StatusBar
from foreword.ui.workspace.session import Session
from foreword_assets import FOLDER

# For so long after a logout began, closing the window is taken to be part of it.
_LOGOUT_MS = 60_000


class Window(QMainWindow):
    """The main window."""

    def __init__(self) -> None:
        super().__init__()
        self._theme: Theme | None = None
        self.area = area = EditorArea()
        self.tabs, self.service = area.tabs, area.service
        self.session, self.status_bar = Session(self.tabs), StatusBar()
        self.speech = Speech(self, lambda: self.tabs.current.paragraph_language)
        self.status = Status(self.status_bar, area, self.session)
        self._settings_file = RecordFile(Settings, data_folder() / "settings.json", area.notice.add)
        self._handlers = Handlers(self, area, self.speech)
        self._handlers.setting_changed.connect(self.change_setting)
        self.setCentralWidget(area)
        self.setStatusBar(self.status_bar)
        self.setWindowIcon(QIcon(str(FOLDER / "foreword.svg")))
        self.setAcceptDrops(True)
        self._build_menus()

        self.session.problem.connect(area.notice.add)
        self.speech.problem.connect(area.notice.say)
        area.word_finished.connect(self.speech.echo)
        area.choice_highlighted.connect(self.speech.mention)
        area.keys_saved.connect(self._count_keys)
        self.tabs.added.connect(lambda document: document.view.zoomed.connect(self._handlers.zoom))
        self.tabs.current_changed.connect(self._show_title)
        self.service.changed.connect(self._show_pause)
        # A draft says which of its text is still to be learned.
        self.service.changed.connect(self.session.write_soon)
        DeepStatus(self.status_bar, area.service.deep_control, self._handlers.deep_setup)
        self.status_bar.deep.clicked.connect(lambda: self._handlers.show_preferences(on_deep=True))
        self.status_bar.paused.clicked.connect(self._handlers.toggle_pause)
        self.status_bar.style_button.chosen.connect(area.declare_style)
        self.status_bar.language.chosen.connect(area.declare_language)
        self.status.languages.varieties_chosen.connect(partial(self.change_setting, "varieties"))
        self.status_bar.encoding.clicked.connect(self.commands["reopen"].trigger)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._logout = QTimer(self, singleShot=True, interval=_LOGOUT_MS)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.commitDataRequest.connect(self.prepare_for_logout)

        self.session.read()
        self._apply(self._settings_file.read())
        self.tabs.new()
        self.resize(920, 660)
        self.restoreGeometry(self.session.geometry)

    def start(self, files: list[Path], model: str | Path) -> None:
        self.session.restore()
        self.service.start(model)
        self.tabs.open_paths(files)

    def present(self, files: list[Path]) -> None:
        """For a second start."""
        self.setWindowState(without(self.windowState(), Qt.WindowState.WindowMinimized))
        self.raise_()
        self.activateWindow()
        self.tabs.open_paths(files)

    def change_setting(self, name: str, value: Any) -> None:
        settings = replace(self.area.settings, **{name: value})
        self._apply(settings)
        self._settings_file.write(settings)

    def leave(self) -> None:
        """Quits without a question. Unsaved text comes back as drafts."""
        QApplication.processEvents()  # The last keys may still be waiting.
        self._logout.start()
        if self.close():
            QApplication.exit()  # This also ends any open dialog.

    def prepare_for_logout(self, manager: QSessionManager) -> None:
        """The process may be ended at any moment after this, or the logout may be called off."""
        self._logout.start()
        self.area.learning.learn_all()
        self.service.wait()
        cause = self.session.why_not_kept(self.tabs.documents)
        if cause and manager.allowsInteraction():
            manager.cancel()
            self._logout.stop()
            self.area.notice.add(f"{cause} Save the text before you log out.")

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        discarded = [] if self._logout.isActive() else self.tabs.settle_all()
        if discarded is None:
            return
        kept = [d for d in self.tabs.documents if d.has_unsaved_text and d not in discarded]
        if cause := self.session.why_not_kept(kept):
            self._logout.stop()
            show_error(self, f"{cause} Foreword stays open, so that you can save it elsewhere.")
            return
        event.accept()
        for document in discarded:
            document.discard_changes()
        self.area.learning.learn_all()
        if not self.isFullScreen():
            self.session.geometry = bytes(self.saveGeometry().data())
        self.session.close()
        self.area.stop_checking()
        self._handlers.reading.stop()
        self.speech.close()
        self._handlers.deep_setup.cancel()
        self.service.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.tabs.check_disk()
            self.service.refresh()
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
        menus, self.commands = build_menus(self._handlers)
        self.recent = QMenu("Open &Recent", self)
        self.recent.aboutToShow.connect(self._list_recent)
        after_open = menus["&File"].actions()[2]
        menus["&File"].insertMenu(after_open, self.recent)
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
        self.area.apply(settings, Keymap(COMMANDS, settings.keys))
        if settings.echo_words or settings.say_highlight:
            self.speech.prepare()
        self.commands["wrap"].setChecked(settings.wrap)
        self.commands["pointer_row"].setChecked(settings.pointer_row)
        for name, action in self.commands.items():
            action.setShortcuts(self.area.keymap.keys[name])

    def _apply_theme(self) -> None:
        self._apply(self.area.settings)

    def _count_keys(self, saved: int) -> None:
        self.session.keys_saved += saved

    def _show_title(self) -> None:
        document = self.tabs.current
        # Qt reads [*] as the place of the modified mark, and a doubled one as text.
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] — Foreword")
        self.setWindowModified(document.has_unsaved_text)
        key = self.area.keymap.label("accept")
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

    def _show_pause(self) -> None:
        self.commands["pause"].setChecked(self.service.is_paused)
