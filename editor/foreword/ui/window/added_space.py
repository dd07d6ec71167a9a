"""Knows whether a space at the end of the text came with a pick. Such a space is not sent."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputMethodEvent, QKeyEvent

from foreword.ui.editing.text_view import TextView


class AddedSpace(QObject):
    """A note of who last put a space at the end: a pick, or the writer."""

    def __init__(self, view: TextView) -> None:
        super().__init__(view)
        self._view = view
        self._is_from_pick = False
        view.key_filters.append(self._note_key)

    @property
    def is_dangling(self) -> bool:
        buffer = self._view.buffer
        return self._is_from_pick and buffer.characterAt(buffer.length - 1) == " "

    def note_pick(self) -> None:
        self._is_from_pick |= self._view.textCursor().atEnd()

    def reset(self) -> None:
        self._is_from_pick = False

    def _note_key(self, event: QEvent) -> bool:
        typed = ""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            typed = event.text()
        elif isinstance(event, QInputMethodEvent):
            typed = event.commitString()
        if typed.endswith(" ") and self._view.textCursor().atEnd():
            self.reset()
        return False
