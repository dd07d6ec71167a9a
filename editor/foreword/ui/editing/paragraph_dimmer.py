"""Focus mode's dimming of all but the paragraph that is being written."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QPlainTextEdit


class ParagraphDimmer(QObject):
    """The follower of the caret's paragraph, or of all those that the selection touches."""

    def __init__(self, view: QPlainTextEdit, dim: Callable[[list[tuple[int, int]]], None]) -> None:
        super().__init__(view)
        self._view, self._dim = view, dim
        self._is_on = False
        # The lit text's distance from each end, which typing inside it does not change.
        self._lit: tuple[int, int] | None = None

    def switch(self, on: bool) -> None:
        view = self._view
        if on != self._is_on:  # Connected only while on, so that a key otherwise costs nothing.
            for signal, slot in (
                (view.document().contentsChange, self._note_edit),
                (view.textChanged, self._follow_caret),
                (view.cursorPositionChanged, self._follow_caret),
                (view.selectionChanged, self._follow_caret),
            ):
                (signal.connect if on else signal.disconnect)(slot)
        self._is_on, self._lit = on, None
        if on:
            self._follow_caret()
        else:
            self._dim([])

    def _note_edit(self, position: int, _removed: int, added: int) -> None:
        """One that reaches outside the lit text may have taken the dimming with it."""
        after = self._view.document().characterCount() - position - added
        if self._lit and (position < self._lit[0] or after < self._lit[1]):
            self._lit = None

    def _follow_caret(self) -> None:
        cursor, document = self._view.textCursor(), self._view.document()
        last, end = document.findBlock(cursor.selectionEnd()), document.characterCount()
        start = document.findBlock(cursor.selectionStart()).position()
        stop = last.position() + last.length()
        if self._lit != (start, end - stop):
            self._lit = start, end - stop
            self._dim([(a, b) for a, b in ((0, start - 1), (stop, end - 1)) if a < b])
