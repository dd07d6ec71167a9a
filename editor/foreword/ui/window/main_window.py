"""The main window, with its tabs and files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu

from foreword.storage.folders import data_folder
from foreword.ui.editing.text_view import dropped_files
from foreword.ui.widgets.parts import without_mnemonic
from foreword.ui.widgets.questions import show_error
from foreword.ui.window.commands import MAIN_COMMANDS
from foreword.ui.window.shared_state import SharedState
from foreword.ui.window.writing_window import WritingWindow
from foreword.ui.workspace.document import Document

_BUTTONS = (
    ("new", "open", "save"),
    ("undo", "redo", "paste"),
    ("proofread", "read_aloud"),
    ("deliver", "mail"),
)


class Window(WritingWindow):
    """The main window. Once closed, it does not show again."""

    closed = Signal()

    def __init__(self, shared: SharedState) -> None:
        super().__init__(shared, data_folder(), MAIN_COMMANDS, _BUTTONS)
        self.addToolBar(self.toolbar)
        self.setAcceptDrops(True)
        self.recent = QMenu("Open &Recent", self)
        self.recent.aboutToShow.connect(self._list_recent)
        self._menus["&File"].insertMenu(self.commands["reopen"], self.recent)
        self.status_bar.encoding.clicked.connect(self.commands["reopen"].trigger)
        self.tabs.current_changed.connect(self._show_title)
        self.tabs.current_changed.connect(self._show_hint)
        self._open_page(920, 660)

    def greet_if_new(self) -> None:
        if not (self.session.was_stored or self.shared.live_settings.were_stored):
            self._handlers.show_welcome()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        discarded = [] if self.is_leaving else self.tabs.settle_all()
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
        self.wind_up()
        self.closed.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.commands["focus_mode"].setChecked(self.isFullScreen())
            for part in (self.menuBar(), self.status_bar):
                part.setVisible(not self.isFullScreen())
            self.tabs.tabBar().setVisible(self.tabs.count() > 1 and not self.isFullScreen())
            self._show_toolbar()
            self.area.show_bars()
            for document in self.tabs.documents:
                document.view.set_focus_mode(self.isFullScreen())
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        self.tabs.open_paths(dropped_files(event.mimeData()))

    def _follow_document(self, document: Document) -> None:
        super()._follow_document(document)
        if self.isFullScreen():
            document.view.set_focus_mode(True)

    def _apply_settings(self) -> None:
        super()._apply_settings()
        self.commands["toolbar"].setChecked(self.shared.settings.toolbar)
        self._show_toolbar()
        self._show_hint()

    def _show_toolbar(self) -> None:
        self.toolbar.setVisible(self.shared.settings.toolbar and not self.isFullScreen())

    def _show_title(self) -> None:
        document = self.tabs.current
        # Qt reads [*] as the place of the modified mark, and a doubled one as text.
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] — Foreword")
        self.setWindowModified(document.has_unsaved_text)

    def _show_hint(self) -> None:
        key, hint = self.area.keymap.label("accept"), "Start typing."
        if key and self.shared.settings.show == "always":
            hint += f" {key} takes the highlighted word below."
        if self.tabs.count():
            self.area.view.setPlaceholderText("" if self.session.keys_saved else hint)

    def _list_recent(self) -> None:
        self.recent.clear()
        for name in self.session.recent:
            if Path(name).is_file():
                self.recent.addAction(
                    without_mnemonic(name), partial(self.tabs.open_paths, [Path(name)])
                )
        self.recent.addSeparator()
        self.recent.addAction("&Clear the List", self.session.forget_recent)
