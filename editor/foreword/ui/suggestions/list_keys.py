"""Applies the rules for lists, quotes and indents to the keys that the writer presses."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from foreword import prediction
from foreword.ui.editing.text_view import TextView, typed_text


class ListKeys:
    """The supplier of each new line's marker, and the memory of the last that it supplied."""

    def __init__(self, view: TextView, apply: Callable[[prediction.Change], None]) -> None:
        self._view, self._apply = view, apply
        self._supplied = ""
        self._supplied_at = 0  # where its line starts

    def take(self, event: QKeyEvent) -> bool:
        """Says whether it has used the key, which is then not to be typed."""
        key = event.key()
        mends_marker = self._supplied and (key == Qt.Key.Key_Backspace or event.text() == " ")
        if not (mends_marker or key == Qt.Key.Key_Tab or _is_plain_enter(event)):
            return False
        change = self._change_for(event) if self._view.is_markdown else None
        self._supplied = ""
        if change:
            self._apply(change)
        return bool(change)

    def follow(self, event: QKeyEvent) -> None:
        """After the key is typed. The marker is an undo step of its own, apart from the line."""
        if not (self._view.is_markdown and _is_plain_enter(event)):
            return
        line = self._view.textCursor().block()
        ended = line.previous()
        is_code = self._view.buffer.fence_lines.is_fenced(ended)
        change = prediction.continue_list(
            ended.text(), ended.previous().text(), line.text(), is_code=is_code
        )
        self._apply(change)
        self._supplied, self._supplied_at = change.text, line.position()

    def _change_for(self, event: QKeyEvent) -> prediction.Change | None:
        cursor, buffer = self._view.textCursor(), self._view.buffer
        line = cursor.block()
        if cursor.hasSelection():
            return None
        before = buffer.between(line.position(), cursor.position())
        if event.key() == Qt.Key.Key_Tab or _is_plain_enter(event):
            if not cursor.atBlockEnd() or buffer.fence_lines.is_fenced(line):
                return None
            if event.key() == Qt.Key.Key_Tab:
                return prediction.nest_item(before)
            return prediction.end_list(before, line.previous().text())
        if line.position() != self._supplied_at or not before.startswith(self._supplied):
            return None
        typed = before.removeprefix(self._supplied)
        if event.key() == Qt.Key.Key_Backspace:
            return None if typed else prediction.Change(len(before), "")
        return prediction.drop_repeated_marker(self._supplied, typed)


def _is_plain_enter(event: QKeyEvent) -> bool:
    return typed_text(event) == "\n" and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
