"""The small window of `foreword --compose`, for text that goes to another program."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent

from foreword.storage.folders import data_folder
from foreword.system.foreground import note_foreground
from foreword.ui.window.commands import COMPOSE_COMMANDS
from foreword.ui.window.shared_state import SharedState
from foreword.ui.window.writing_window import WritingWindow
from foreword.ui.workspace.document import Document

_BUTTONS = (("deliver", "mail"), ("recent_texts", "proofread"), ("close",))


class ComposeWindow(WritingWindow):
    """A window of one page. Closing only hides it, and its text is kept as a draft.

    It has no parent, or the main window would come forward with it.
    """

    def __init__(self, shared: SharedState) -> None:
        super().__init__(shared, data_folder() / "compose", COMPOSE_COMMANDS, _BUTTONS)
        self._give_focus_back: Callable[[], object] = lambda: None
        self._has_sent = False
        self.setWindowTitle("Compose — Foreword")
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, self.toolbar)
        self._handlers.delivery.done.connect(self._put_away_sent)
        self.tabs.current_changed.connect(self._show_hint)
        self.service.erasing.connect(self._forget_undo)
        self.service.forgetting.connect(self._forget_undo)
        self._open_page(660, 540 if shared.settings.large_targets else 340)

    def present(self) -> None:
        if not self.isActiveWindow():
            self._give_focus_back = note_foreground()
        super().present()
        self.area.view.setFocus()

    def can_keep_text(self) -> bool:
        """If not, it shows the text and says why."""
        unsent = [document for document in self.tabs.documents if document.has_unsaved_text]
        if cause := self.session.why_not_kept(unsent):
            self.present()
            self.area.notice.add(f"{cause} Copy or delete the text before you quit.")
        return not cause

    def closeEvent(self, event: QCloseEvent) -> None:
        self._handlers.reading.stop()
        self.area.end_walk()
        self._note_geometry()
        self.session.write()
        if self.isActiveWindow():
            self._give_focus_back()
        event.accept()

    def _take_escape(self, event: QEvent) -> bool:
        """Esc hides the window at once. Suggestions nearly always show, and would take it first."""
        is_escape = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Escape
        )
        if is_escape and not (self.area.view.is_composing or self.area.find_bar.isVisible()):
            return self.close()
        return False

    def _follow_document(self, document: Document) -> None:
        super()._follow_document(document)
        document.view.key_filters.append(self._take_escape)

    def _apply_settings(self) -> None:
        super()._apply_settings()
        self._show_hint()

    def _put_away_sent(self) -> None:
        self._has_sent = True
        self.tabs.current.notice.hide()
        self.close()

    def _show_hint(self) -> None:
        keys = " or ".join(self.area.keymap.all_labels("deliver")[:2]) or "Copy and Hide"
        for document in self.tabs.documents:
            document.view.setPlaceholderText(f"Write here. {keys} copies the text, for pasting.")

    def _forget_undo(self) -> None:
        """Undo would bring sent texts back."""
        for document in self.tabs.documents if self._has_sent else ():
            document.buffer.clearUndoRedoStacks()
            # Or Qt would take the start of the new undo list for a saved text, with no draft.
            document.buffer.setModified(False)
            document.buffer.setModified(True)
