"""The writing area: a readable column of plain text."""

import sys
import unicodedata
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, QSize, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShowEvent,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QPlainTextEdit, QTextEdit, QWidget

from foreword.documents.errors import DocumentError
from foreword.settings import Settings
from foreword.ui.editing.caret_scroller import CaretScroller
from foreword.ui.editing.keymap import Keymap
from foreword.ui.editing.markdown_highlighter import MarkdownHighlighter
from foreword.ui.editing.paragraph_dimmer import ParagraphDimmer
from foreword.ui.editing.text_buffer import BYTE_ORDER_MARKS, TextBuffer, one_undo_step
from foreword.ui.widgets.theme import Role, theme_of

_COLUMN_LETTERS = 70
_LEAST_MARGIN, _LEAST_HEIGHT = 16, 60
_SETTLING_MS = 60
_BEYOND_SIGHT = 2000
_MOST_IN_SIGHT = 20_000
_WHEEL_STEP = 120
_LONG_RUN = 5000
_DIMMED = "dimmed"
_FAMILIES = ["Atkinson Hyperlegible", "Inter", "Noto Sans", "Segoe UI", "Helvetica Neue"]
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_KEY_EVENTS = {QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.InputMethod}
_FOCUS_EVENTS = {QEvent.Type.FocusIn, QEvent.Type.FocusOut}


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


def writing_font(settings: Settings) -> QFont:
    font = QApplication.font()
    font.setFamilies([settings.font] if settings.font else [*_FAMILIES, font.family()])
    font.setPointSizeF(max(13.0, font.pointSizeF() * 1.3) * settings.zoom / 100)
    return font


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class TextView(QPlainTextEdit):
    """The widget in which the user writes."""

    composing_changed = Signal()
    focused = Signal()
    focus_changed = Signal()
    sight_changed = Signal()  # a moment after the text in sight, or the caret, has
    menu_opening = Signal(QMenu, int)
    files_dropped = Signal(list)
    copying = Signal()  # the selection, just before it goes to the clipboard
    paste_refused = Signal(str)
    zoomed = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.buffer = TextBuffer()
        self.buffer.setParent(self)
        self.setDocument(self.buffer)
        self.is_composing = False
        # As event filters, the last first. Real ones would also be called for each of the many
        # other events that a key causes.
        self.key_filters: list[Callable[[QEvent], bool]] = []
        self.is_markdown = self._wraps = True
        self.setFrameShape(QFrame.Shape.NoFrame)
        # The margins beside the column are part of the page.
        self.setBackgroundRole(Role.Base)
        self.setAutoFillBackground(True)
        self.setCursorWidth(2)
        self.setAccessibleName("Document")
        self._keymap = Keymap((), {})
        self._marks: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self._wheel = 0
        self._fitted_size = QSize()
        self._corners = [self.textCursor()] * 2
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self.sight_changed)
        self.textChanged.connect(self._settling.start)
        self.cursorPositionChanged.connect(self._settling.start)
        self.verticalScrollBar().valueChanged.connect(lambda _: self._settling.start())
        self._highlighter = MarkdownHighlighter(self, self.buffer)
        self.scroller = CaretScroller(self, self.buffer.spacing)
        self.scroller.headroom_changed.connect(self._fit_column)
        self._dimmer = ParagraphDimmer(self, self._dim)

    def apply(self, settings: Settings, keymap: Keymap) -> None:
        self._keymap = keymap
        had_caret = self._shows_caret(self.viewport().height())
        font = writing_font(settings)
        gap = round(QFontMetrics(font).height() * (settings.line_spacing - 100) / 100)
        if (font, gap) != (self.font(), self.buffer.spacing.gap):
            self.buffer.spacing.gap = gap
            self.setFont(font)
            self.buffer.setDefaultFont(font)
            # This also lays every line out again.
            self.setTabStopDistance(self.fontMetrics().horizontalAdvance("0") * 4 + gap / 100)
        self.is_markdown, self._wraps = settings.markdown, settings.wrap
        self._highlighter.set_theme(theme_of(self) if settings.markdown else None)
        self._arrange()
        if had_caret:
            self.ensureCursorVisible()

    def set_focus_mode(self, on: bool) -> None:
        """Dims all but the caret's paragraph, and keeps the caret's line at eye level."""
        self.scroller.holds_eye_level = on
        self._arrange()

    def _arrange(self) -> None:
        is_focused = self.scroller.holds_eye_level
        wraps = self._wraps or is_focused
        self.setLineWrapMode(self.LineWrapMode.WidgetWidth if wraps else self.LineWrapMode.NoWrap)
        self._dimmer.switch(is_focused)
        self._fit_column()
        self._fit_height()

    def prepare_for(self, text: str) -> None:
        """Qt's search for a place to wrap takes minutes in a very long run without spaces."""
        samples = (text[at : at + _LONG_RUN] for at in range(0, len(text) - _LONG_RUN, _LONG_RUN))
        if any(" " not in sample and "\n" not in sample for sample in samples):
            self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)

    def move_caret(self, position: int) -> None:
        self.setTextCursor(self.buffer.span(position, position))
        self.centerCursor()
        self.scroller.follow_caret()

    def text_in_sight(self) -> tuple[int, str]:
        """Where it starts, and the text."""
        start, stop = self.range_in_sight()
        return start, self.buffer.between(start, stop)

    def range_in_sight(self) -> tuple[int, int]:
        """In whole lines, unless those are very long."""
        # Qt would count an input method's unfinished text, and overshoot the document.
        if not self.is_composing:
            corners = QPoint(0, 0), self.viewport().rect().bottomRight()
            self._corners = list(map(self.cursorForPosition, corners))
        top, bottom = self._corners
        start = max(top.block().position(), top.position() - _BEYOND_SIGHT)
        stop = min(
            bottom.block().position() + bottom.block().length(), bottom.position() + _BEYOND_SIGHT
        )
        return start, min(stop, start + _MOST_IN_SIGHT)

    def mark(self, layer: str, spans: list[tuple[int, int]], look: QTextCharFormat) -> None:
        """Marks are drawn over the text, and are no part of it."""
        marks = []
        for span in spans:
            marks.append(QTextEdit.ExtraSelection())
            cursor = self.buffer.span(*span)
            cursor.setKeepPositionOnInsert(True)  # Or it would grow over what is typed after it.
            marks[-1].cursor, marks[-1].format = cursor, look
        if marks or self._marks.get(layer):
            self._marks[layer] = marks
            self.setExtraSelections([mark for marks in self._marks.values() for mark in marks])

    def highlight(self, layer: str, spans: list[tuple[int, int]]) -> None:
        """Marks them as with a highlighter pen, beneath the other marks."""
        look = QTextCharFormat()
        # Quieter inks would not stand out from it.
        look.setForeground(self.palette().color(Role.Text))
        look.setBackground(self.palette().color(Role.LinkVisited))
        self._marks = {_DIMMED: [], layer: [], **self._marks}
        self.mark(layer, spans, look)

    def _dim(self, spans: list[tuple[int, int]]) -> None:
        look = QTextCharFormat()
        look.setForeground(QColor(theme_of(self).dim_text))
        self._marks = {_DIMMED: [], **self._marks}
        self.mark(_DIMMED, spans, look)

    def marked(self, layer: str) -> list[QTextCursor]:
        return [QTextCursor(mark.cursor) for mark in self._marks.get(layer, ())]

    def replace_selection(self, text: str) -> None:
        self.prepare_for(text)
        cursor = self.textCursor()
        with one_undo_step(cursor):
            self.buffer.insert(cursor, text)
        self.write_on_at(cursor)

    def write_on_at(self, cursor: QTextCursor) -> None:
        """Puts the caret there after an edit, and scrolls as for typing."""
        self.setTextCursor(cursor)
        self.scroller.follow_caret()

    def copy_selection(self) -> None:
        self.copying.emit()
        self.copy()

    def cut_selection(self) -> None:
        self.copying.emit()
        self.cut()

    def indent(self) -> None:
        """Never replaces a selection: its lines move in."""
        if not self.textCursor().hasSelection():
            self.replace_selection("\t")
            return
        with one_undo_step(line := self.textCursor()):
            for start in self._starts_of_selected_lines():
                line.setPosition(start)
                line.insertText("\t", QTextCharFormat())

    def unindent(self) -> None:
        starts = self._starts_of_selected_lines()
        if indented := [start for start in starts if self.buffer.characterAt(start) == "\t"]:
            with one_undo_step(line := self.textCursor()):
                for start in indented:
                    line.setPosition(start)
                    line.deleteChar()

    def _starts_of_selected_lines(self) -> list[int]:
        """The last first. Not cursors, since Qt adjusts every cursor at every edit."""
        cursor = self.textCursor()
        line = self.buffer.findBlock(cursor.selectionEnd() - cursor.hasSelection())
        starts = [line.position()]
        while starts[-1] > cursor.selectionStart():
            starts.append((line := line.previous()).position())
        return starts

    def _undo_step_for(self, text: str) -> AbstractContextManager[None]:
        """Qt would undo all that was typed in a row at once. Each word gets a step of its own."""
        cursor = self.textCursor()
        previous = self.buffer.characterAt(cursor.position() - 1).strip("\0") or " "
        # Chinese and Japanese have no spaces, and their characters are wide.
        follows_word = previous.isspace() or unicodedata.east_asian_width(previous[-1]) in "WF"
        return one_undo_step(cursor) if follows_word and text.strip() else nullcontext()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER_KEYS:
            # Qt would make Shift+Enter a U+2028, and copy an odd line end to the new line.
            self.replace_selection("\n")
        elif event.key() == Qt.Key.Key_Tab:
            self.indent()
        elif event.key() == Qt.Key.Key_Backtab:
            self.unindent()
        elif (text := typed_text(event)) and text.isprintable():
            cursor = self.textCursor()
            with self._undo_step_for(text):
                cursor.insertText(text, self.buffer.typed.mark(cursor))
            self.write_on_at(cursor)
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy_selection()
        elif event.matches(QKeySequence.StandardKey.Cut):
            self.cut_selection()
        else:
            was = self.textCursor().position()
            super().keyPressEvent(event)
            # Not for Shift alone, or for Select All.
            if self.textCursor().position() != was and not self.textCursor().hasSelection():
                self.scroller.follow_caret()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.is_composing = bool(event.preeditString())
        if event.commitString() and not self.textCursor().hasSelection():
            self.setCurrentCharFormat(self.buffer.typed.mark(self.textCursor()))
        with self._undo_step_for(event.commitString()):
            super().inputMethodEvent(event)
        self._highlighter.refresh()  # Qt has put the input method's formats in place of ours.
        if event.commitString():
            self.scroller.follow_caret()
        self.composing_changed.emit()

    def createMimeDataFromSelection(self) -> QMimeData:
        # The clipboard outlives Python, and deleting an object that Python made would then crash.
        # A model is the one way to have Qt make a plain one.
        model = QStringListModel([""])
        data = model.mimeData([model.index(0)])
        data.clear()
        text = self.buffer.copied_text(self.textCursor())
        if text.startswith(BYTE_ORDER_MARKS):
            data.setData("text/plain", text.encode())
        else:
            data.setText(text)
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if not source.hasText():
            return
        try:
            self.buffer.check_insertion(self.textCursor(), text := source.text())
        except DocumentError as error:
            self.paste_refused.emit(f"Nothing was pasted. {error}")
        else:
            self.replace_selection(text)

    def event(self, event: QEvent) -> bool:
        if (kind := event.type()) in _KEY_EVENTS:
            if any(take(event) for take in reversed(self.key_filters)):
                return True
            # Qt keeps some keys for its own editing commands, such as Ctrl+D and Ctrl+K on Linux.
            is_offer = kind == QEvent.Type.ShortcutOverride
            if is_offer and isinstance(event, QKeyEvent) and self._keymap.is_menu_key(event):
                event.ignore()
                return False
        elif kind in _FOCUS_EVENTS:
            self.focus_changed.emit()
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        own = {"edit-copy": self.copy_selection, "edit-cut": self.cut_selection}
        for action in menu.actions():
            if action.objectName() in own:
                ours = QAction(action.icon(), action.text(), menu, enabled=action.isEnabled())
                ours.triggered.connect(own[action.objectName()])
                menu.insertAction(action, ours)
                menu.removeAction(action)
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        cursor = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        self.menu_opening.emit(menu, cursor.position())
        menu.popup(event.globalPos())

    def dropEvent(self, event: QDropEvent) -> None:
        if files := dropped_files(event.mimeData()):
            # As a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.dragLeaveEvent(QDragLeaveEvent())
            self.files_dropped.emit(files)
        else:
            super().dropEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel += event.angleDelta().y()
            if steps := int(self._wheel / _WHEEL_STEP):
                self._wheel = 0
                self.zoomed.emit(steps)
        elif not self.scroller.scroll_headroom(
            -event.angleDelta().y() / _WHEEL_STEP * QApplication.wheelScrollLines()
        ):
            super().wheelEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._settling.start()

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), _LEAST_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        had_caret = self.size() != self._fitted_size and self._shows_caret(event.oldSize().height())
        self._fit_column()
        super().resizeEvent(event)
        # The viewport's own changes of size come here too.
        if self.size() != self._fitted_size:
            self._fit_height()
        if had_caret:
            self.ensureCursorVisible()

    def _shows_caret(self, height: int) -> bool:
        """It should go on doing so when a bar takes some of the page, or the text grows."""
        return self.isVisible() and 0 <= self.cursorRect().top() < height

    def _fit_height(self) -> None:
        self._fitted_size = self.size()
        self._highlighter.refresh()
        self.scroller.fit()
        if self.scroller.holds_eye_level:
            self.ensureCursorVisible()
            self.scroller.follow_caret()

    def _fit_column(self) -> None:
        column = self.fontMetrics().horizontalAdvance("n" * _COLUMN_LETTERS) * 9 // 10
        wraps = self.lineWrapMode() != self.LineWrapMode.NoWrap
        # From the outer width, so that the text stays put when the scroll bar appears.
        side = max(_LEAST_MARGIN, (self.width() - column) // 2 * wraps)
        bar = self.verticalScrollBar()
        right = max(0, side - bar.sizeHint().width() * bar.isVisible())
        top = min(32, side, self.height() // 8)
        self.setViewportMargins(side, top + self.scroller.headroom, right, 8)
        self._settling.start()
