"""A row of keys for those who write with a pointer."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QPushButton, QWidget

from foreword.ui.widgets.fitting import button_height
from foreword.ui.widgets.parts import button, row

_LINES = 1.6  # a button's least height
_NAMES = {
    ".": "Full stop",
    ",": "Comma",
    "?": "Question mark",
    "!": "Exclamation mark",
    "-": "Hyphen",
    '"': "Quotation mark",
    ":": "Colon",
    ";": "Semicolon",
    "(": "Opening bracket",
    ")": "Closing bracket",
}


class PointerRow(QWidget):
    """Buttons for the marks, Enter and Undo. They keep their places, and never take the focus."""

    pressed = Signal(str)
    undone = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Punctuation")
        self._marks = [button(mark, partial(self.pressed.emit, mark)) for mark in _NAMES]
        for each, name in zip(self._marks, _NAMES.values(), strict=True):
            each.setAccessibleName(name)
        self.buttons: list[QPushButton] = [
            *self._marks,
            button("Enter", lambda: self.pressed.emit("\n")),
            button("Undo", self.undone.emit),
        ]
        for each in self.buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(layout := row(None, *self.buttons, None))
        for each in self._marks:
            layout.setStretchFactor(each, 1)
        layout.setContentsMargins(6, 0, 6, 6)

    def arrange(self, font: QFont, large: bool) -> None:
        line = QFontMetrics(font).height()
        height = button_height(self, line * (2.4 if large else _LINES))
        font = QFont(font)
        font.setPointSizeF(font.pointSizeF() * min(1, height / (line * _LINES)))
        for each in self.buttons:
            each.setFont(font)
            each.setMinimumHeight(height)
        for each in self._marks:  # Square, unless the window is too narrow.
            each.setMinimumWidth(height // 3)
            each.setMaximumWidth(height)
