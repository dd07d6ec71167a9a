"""The writing area: a readable column of plain text."""

import sys

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFont, QInputMethodEvent, QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit, QWidget

from foreword.ui.text_buffer import TextBuffer, one_undo_step
from foreword.ui.theme import Role

_COLUMN_LETTERS = 70
_LEAST_MARGIN = 16
_FAMILIES = ["Atkinson Hyperlegible", "Inter", "Noto Sans", "Segoe UI", "Helvetica Neue"]
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def typed_text(event: QKeyEvent) -> str:
    if event.key() in _ENTER_KEYS:
        return "\n"
    # Windows reports AltGr as Ctrl+Alt, and that types, as does Option on a Mac.
    held = event.modifiers() & (
        Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    )
    return (
        ""
        if held.value.bit_count() == 1
        and not (sys.platform == "darwin" and held & Qt.KeyboardModifier.AltModifier)
        else event.text()
    )


def default_font() -> QFont:
    font = QApplication.font()
    font.setFamilies([*_FAMILIES, font.family()])
    font.setPointSizeF(max(13.0, font.pointSizeF() * 1.3))
    return font


class TextView(QPlainTextEdit):
    composing_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.buffer = TextBuffer()
        self.buffer.setParent(self)
        self.setDocument(self.buffer)
        self.is_composing = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        # The margins beside the column are part of the page.
        self.setBackgroundRole(Role.Base)
        self.setAutoFillBackground(True)
        self.setFont(default_font())
        self.buffer.setDefaultFont(self.font())
        self.setCursorWidth(2)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance("0") * 4)
        self.setAccessibleName("Document")

    def replace_selection(self, text: str) -> None:
        cursor = self.textCursor()
        with one_undo_step(cursor):
            self.buffer.insert(cursor, text)
        self.setTextCursor(cursor)

    def indent(self) -> None:
        """Never replaces a selection: its lines move in."""
        if not self.textCursor().hasSelection():
            self.replace_selection("\t")
            return
        with one_undo_step(self.textCursor()):
            for line in self._selected_lines():
                self.buffer.insert(line, "\t")

    def unindent(self) -> None:
        indented = [line for line in self._selected_lines() if line.block().text()[:1] == "\t"]
        if indented:
            with one_undo_step(self.textCursor()):
                for line in indented:
                    line.deleteChar()

    def _selected_lines(self) -> list[QTextCursor]:
        cursor = self.textCursor()
        first = self.buffer.findBlock(cursor.selectionStart()).blockNumber()
        last = self.buffer.findBlock(cursor.selectionEnd() - cursor.hasSelection()).blockNumber()
        return [QTextCursor(self.buffer.findBlockByNumber(n)) for n in range(first, last + 1)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif event.key() in _ENTER_KEYS:
            # Qt would make Shift+Enter a U+2028, and copy an odd line end to the new line.
            self.replace_selection("\n")
        elif event.key() == Qt.Key.Key_Tab:
            self.indent()
        elif event.key() == Qt.Key.Key_Backtab:
            self.unindent()
        elif (text := typed_text(event)) and text.isprintable():
            cursor = self.textCursor()
            cursor.insertText(text, self.buffer.typed.mark(cursor))
            self.setTextCursor(cursor)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.is_composing = bool(event.preeditString())
        if event.commitString() and not self.textCursor().hasSelection():
            self.setCurrentCharFormat(self.buffer.typed.mark(self.textCursor()))
        super().inputMethodEvent(event)
        self.composing_changed.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.buffer.copied_text(self.textCursor()))
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText() and not self.isReadOnly():
            self.replace_selection(source.text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        column = self.fontMetrics().horizontalAdvance("n" * _COLUMN_LETTERS) * 9 // 10
        # From the outer width, so that the text stays put when the scroll bar appears.
        side = max(_LEAST_MARGIN, (self.width() - column) // 2)
        bar = self.verticalScrollBar()
        right = max(0, side - bar.sizeHint().width() * bar.isVisible())
        self.setViewportMargins(side, min(32, side), right, 8)
        super().resizeEvent(event)
