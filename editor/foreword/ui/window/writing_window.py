"""What both windows are made of: a page, the bar, menus and a status bar."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QIcon, QSessionManager
from PySide6.QtWidgets import QApplication, QMainWindow

from foreword.ui.editing.keymap import Command, Keymap
from foreword.ui.services.speech import Speech
from foreword.ui.widgets.fitting import resize_within_screen
from foreword.ui.widgets.parts import without
from foreword.ui.window.commands import COMMANDS, build_menus
from foreword.ui.window.deep_status import DeepStatus
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.handlers import Handlers
from foreword.ui.window.shared_state import SharedState
from foreword.ui.window.status import Status
from foreword.ui.window.status_bar import StatusBar
from foreword.ui.window.toolbar import Toolbar
from foreword.ui.workspace.document import Document
from foreword.ui.workspace.session import Session
from foreword_assets import FOLDER

# For so long after a logout began, closing the window is taken to be part of it.
_LOGOUT_MS = 60_000


class WritingWindow(QMainWindow):
    """A window to write in. It puts the parts together, and applies the settings to them."""

    def __init__(
        self,
        shared: SharedState,
        folder: Path,
        commands: Sequence[Command[Handlers]],
        buttons: Sequence[Sequence[str]],
    ) -> None:
        """`folder` is for its drafts. `buttons` names the toolbar's commands, in groups."""
        super().__init__()
        self.shared, self.service = shared, shared.service
        self.area = area = EditorArea(shared.service)
        self.tabs = area.tabs
        self.session, self.status_bar = Session(self.tabs, folder), StatusBar()
        self.speech = Speech(self, lambda: self.tabs.current.paragraph_language)
        self._handlers = Handlers(self, area, self.speech, shared)
        self._menus, self.commands = build_menus(self._handlers, commands)
        self._menus["&Words"].addSeparator()
        self._menus["&Words"].addMenu(self.status_bar.style_button.choices)
        self._menus["&Words"].addMenu(self.status_bar.topic.choices)
        self._menus["&Words"].addMenu(self.status_bar.language.choices)
        self.toolbar = Toolbar(self.commands, buttons)
        self.status = Status(self.status_bar, area, self.session, "reopen" in self.commands)
        self._logout = QTimer(self, singleShot=True, interval=_LOGOUT_MS)
        self.setCentralWidget(area)
        self.setStatusBar(self.status_bar)
        self.setWindowIcon(QIcon(str(FOLDER / "foreword.svg")))
        self.setStyleSheet(shared.theme.style_sheet if shared.theme else "")
        self._connect_parts()
        self.session.read()

    @property
    def is_leaving(self) -> bool:
        """Whether the system is ending Foreword, so that nothing may be asked."""
        return self._logout.isActive()

    def start(self) -> None:
        """Once it shows."""
        self.session.restore()
        self.shared.start()

    def present(self) -> None:
        self.setWindowState(without(self.windowState(), Qt.WindowState.WindowMinimized))
        self.show()
        self.raise_()
        self.activateWindow()

    def begin_leaving(self) -> None:
        self._logout.start()

    def prepare_for_logout(self, manager: QSessionManager) -> None:
        """The process may be ended at any moment after this, or the logout may be called off."""
        self.begin_leaving()
        self.area.learning.learn_all()
        self.service.wait()
        cause = self.session.why_not_kept(self.tabs.documents)
        if cause and manager.allowsInteraction():
            manager.cancel()
            self._logout.stop()
            self.area.notice.add(f"{cause} Save the text before you log out.")

    def wind_up(self) -> None:
        """For a window that will not show again. Unsaved text stays as drafts."""
        self.area.learning.learn_all()
        self._note_geometry()
        self.session.close()
        self.area.stop_checking()
        self._handlers.reading.stop()
        self.speech.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.tabs.check_disk()
            self.service.refresh()
        super().changeEvent(event)

    def _open_page(self, width: int, height: int) -> None:
        """The last step in making a window."""
        self._apply_settings()
        self._show_pause()
        self.tabs.new()
        resize_within_screen(self, width, height)
        self.restoreGeometry(self.session.geometry)

    def _connect_parts(self) -> None:
        area, shared, status_bar = self.area, self.shared, self.status_bar
        shared.settings_changed.connect(self._apply_settings)
        shared.style_sheet_changed.connect(self.setStyleSheet)
        shared.problem.connect(area.notice.add)
        self.session.problem.connect(area.notice.add)
        self.speech.problem.connect(area.notice.say)
        area.word_finished.connect(self.speech.echo)
        area.choice_highlighted.connect(self.speech.mention)
        area.keys_saved.connect(self._count_keys)
        self.tabs.added.connect(self._follow_document)
        self.service.changed.connect(self._show_pause)
        # A draft says which of its text is still to be learned.
        self.service.changed.connect(self.session.write_soon)
        DeepStatus(status_bar, self.service.deep_control, shared.deep_setup)
        status_bar.deep.clicked.connect(lambda: self._handlers.show_preferences(on_deep=True))
        status_bar.paused.clicked.connect(self._handlers.toggle_pause)
        status_bar.style_button.chosen.connect(area.declare_style)
        status_bar.language.chosen.connect(area.declare_language)
        self.status.languages.varieties_chosen.connect(partial(shared.change_setting, "varieties"))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.commitDataRequest.connect(self.prepare_for_logout)

    def _follow_document(self, document: Document) -> None:
        document.view.zoomed.connect(self._handlers.zoom)
        document.view.files_dropped.connect(self.shared.main_window_wanted)

    def _apply_settings(self) -> None:
        settings = self.shared.settings
        self.area.apply(settings, Keymap(COMMANDS, settings.keys))
        if settings.echo_words or settings.say_highlight:
            self.speech.prepare()
        self.commands["wrap"].setChecked(settings.wrap)
        self.commands["pointer_row"].setChecked(settings.pointer_row)
        for name, action in self.commands.items():
            action.setShortcuts(self.area.keymap.keys[name])
        self.toolbar.arrange(settings.large_targets)

    def _note_geometry(self) -> None:
        if not self.isFullScreen():
            self.session.geometry = bytes(self.saveGeometry().data())

    def _count_keys(self, saved: int) -> None:
        self.session.keys_saved += saved

    def _show_pause(self) -> None:
        self.commands["pause"].setChecked(self.service.is_paused)
