"""Opens the two windows as they are asked for, and decides when Foreword ends."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from foreword.system.hand_over import COMPOSE, NO_WINDOW, WAIT, Request
from foreword.ui.widgets.worker import call_soon
from foreword.ui.window.compose_window import ComposeWindow
from foreword.ui.window.file_wait import FileWait
from foreword.ui.window.main_window import Window
from foreword.ui.window.shared_state import SharedState
from foreword.ui.window.single_instance import Caller

# For the request of the start that made this process.
_PATIENCE_MS = 60_000


class Editor(QObject):
    """The running Foreword. It stays without a window once the small one has been used."""

    ending = Signal()

    def __init__(self, model: str | Path) -> None:
        super().__init__()
        self.shared = SharedState(self, model)
        self.shared.quit_wanted.connect(self.quit)
        self.shared.main_window_wanted.connect(self._show_to_user)
        self.main: Window | None = None
        self.composer: ComposeWindow | None = None
        self.has_ended = False
        QGuiApplication.clipboard().dataChanged.connect(self._follow_clipboard)

    def serve(self, request: Request, caller: Caller | None = None) -> None:
        if self.has_ended:
            return
        if request.option == COMPOSE:
            self.compose()
        elif request.option == WAIT and caller:
            self._open_for(caller, request.files)
        elif request.option == NO_WINDOW:
            QTimer.singleShot(_PATIENCE_MS, self, self._end_if_idle)
        else:
            self._show_to_user(request.files)

    def show_main(self, files: Sequence[Path] = ()) -> Window:
        if window := self.main:
            window.present()
        else:
            window = self.main = Window(self.shared)
            window.closed.connect(self._follow_close)
            window.present()
            window.start()
        window.tabs.open_paths(files)
        return window

    def compose(self) -> ComposeWindow:
        if window := self.composer:
            window.present()
        else:
            window = self.composer = ComposeWindow(self.shared)
            window.present()
            window.start()
        return window

    def quit(self) -> None:
        if self.composer and not self.composer.can_keep_text():
            return
        if self.main and self.composer and self.composer.isActiveWindow():
            self.main.present()  # It may have questions, and be out of sight.
        if not self.main or self.main.close():
            self.end()

    def leave(self) -> None:
        """Quits without a question. Unsaved text comes back as drafts."""
        QApplication.processEvents()  # The last keys may still be waiting.
        if self.main:
            self.main.begin_leaving()
        self.quit()

    def end(self) -> None:
        if not self.has_ended:
            self.has_ended = True
            self.ending.emit()
            for window in filter(None, (self.main, self.composer)):
                window.wind_up()
                window.hide()
            self.shared.close()

    def _show_to_user(self, files: Sequence[Path]) -> None:
        """As opposed to showing it for a program that waits."""
        was_open, window = bool(self.main), self.show_main(files)
        if not was_open:
            window.greet_if_new()

    def _open_for(self, caller: Caller, files: Sequence[Path]) -> None:
        was_open = bool(self.main)
        wait = FileWait(self.show_main(), caller)
        if not was_open:
            wait.finished.connect(lambda: call_soon(self, self._close_if_blank))
        wait.open(files)

    def _close_if_blank(self) -> None:
        """A window that came for one file goes with it, so that the focus is back at the caller."""
        if self.main and all(document.is_blank for document in self.main.tabs.documents):
            self.main.close()

    def _follow_close(self) -> None:
        window, self.main = self.main, None
        if self._is_idle():
            self.end()
        elif window:
            window.deleteLater()

    def _follow_clipboard(self) -> None:
        if self.shared.has_started:
            self._end_if_idle()

    def _end_if_idle(self) -> None:
        if self._is_idle():
            self.end()

    def _is_idle(self) -> bool:
        return not (self.main or self.composer or self.shared.sent.holds_clipboard)
