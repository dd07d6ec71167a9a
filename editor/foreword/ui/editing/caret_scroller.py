"""Scrolls for the keyboard: to leave room below the caret, or to keep it at eye level."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QPlainTextEdit

from foreword.ui.editing.spaced_layout import SpacedLayout

_LINES_BELOW = 2
_EYE_LEVEL = 0.4  # of the height, from the top
_MOST_STEPS = 500


class CaretScroller(QObject):
    """The keeper of the caret's height in a view. The pointer and the wheel never call on it."""

    headroom_changed = Signal()

    def __init__(self, view: QPlainTextEdit, layout: SpacedLayout) -> None:
        super().__init__(view)
        self._view, self._layout, self._bar = view, layout, view.verticalScrollBar()
        self.holds_eye_level = False
        # Qt cannot scroll to above the first line, so the view adds this to its top margin.
        self.headroom = 0
        self._settled: tuple[int, int, int] | None = None
        self._bar.valueChanged.connect(self._follow_scrolling)

    def fit(self) -> None:
        """For a new size, font or mode. It lets the last line rise as far as it must."""
        height = self._view.height()
        if self.holds_eye_level:
            self._layout.set_room_below(round(height * (1 - _EYE_LEVEL)))
        else:
            self._layout.set_room_below(min(_LINES_BELOW * self._pitch(), height // 4))
            self._set_headroom(0)
        self._settled = None

    def follow_caret(self) -> None:
        if self._place() == self._settled:  # as after most keys
            return
        view = self._view
        if self.holds_eye_level:
            self._set_headroom(0)
            level = round(view.height() * _EYE_LEVEL) - view.viewport().y()
            self._lower_caret_to(level)
            self._raise_caret_to(level)
            if not self._bar.value():
                self._set_headroom(max(0, level - view.cursorRect().top()))
        else:
            self._raise_caret_to(view.viewport().height() - self._layout.room_below - self._pitch())
        self._settled = self._place()

    def scroll_headroom(self, lines: float) -> bool:
        """The wheel uses it up before it scrolls the text. Says whether there was any."""
        if not self.headroom or lines <= 0:
            return False
        self._set_headroom(max(0, self.headroom - round(lines * self._pitch())))
        return True

    # A step at a time, since Qt knows how many lines a paragraph has only once it is in sight.
    def _lower_caret_to(self, level: int) -> None:
        for _ in range(_MOST_STEPS):
            if self._view.cursorRect().top() + self._pitch() <= level and self._bar.value():
                self._bar.setValue(self._bar.value() - 1)
            else:
                break

    def _raise_caret_to(self, level: int) -> None:
        for _ in range(_MOST_STEPS):
            is_low = self._view.cursorRect().top() > max(level, self._pitch())
            if is_low and self._bar.value() < self._bar.maximum():
                self._bar.setValue(self._bar.value() + 1)
            else:
                break

    def _place(self) -> tuple[int, int, int]:
        cursor = self._view.textCursor()
        paragraph = cursor.block()
        line = paragraph.layout().lineForTextPosition(cursor.positionInBlock())
        number = paragraph.firstLineNumber() + (line.lineNumber() if line.isValid() else 0)
        return number, self._bar.value(), self.headroom

    def _pitch(self) -> int:
        return self._view.fontMetrics().lineSpacing() + self._layout.gap

    def _follow_scrolling(self, top_line: int) -> None:
        if top_line:
            self._set_headroom(0)

    def _set_headroom(self, headroom: int) -> None:
        if headroom != self.headroom:
            self.headroom = headroom
            self.headroom_changed.emit()
