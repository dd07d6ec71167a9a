"""A row of keys for those who write with a pointer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QPushButton, QWidget

from foreword.ui.widgets.parts import button, row

MARKS_SHOWN = 6
# In the order in which they show, so that the commonest keep their places.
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
_ALWAYS = (".", ",", "?")


class PointerRow(QWidget):
    """Buttons for the likeliest marks, Enter and Undo. Like the bar, it never takes the focus."""

    pressed = Signal(str)
    undone = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Punctuation")
        self._marks = [button("", partial(self._press, at)) for at in range(MARKS_SHOWN)]
        self.buttons: list[QPushButton] = [
            *self._marks,
            button("Enter", lambda: self.pressed.emit("\n")),
            button("Undo", self.undone.emit),
        ]
        for each in self.buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(layout := row(None, *self.buttons, None))
        layout.setContentsMargins(6, 0, 6, 6)
        self.show_marks(())

    def arrange(self, font: QFont, large: bool) -> None:
        height = round(QFontMetrics(font).height() * (2.4 if large else 1.6))
        for each in self.buttons:
            each.setFont(font)
            each.setMinimumSize(height, height)

    def show_marks(self, likeliest: Sequence[str]) -> None:
        chosen = list(dict.fromkeys([*_ALWAYS, *likeliest, *_NAMES]))[:MARKS_SHOWN]
        for each, mark in zip(self._marks, (m for m in _NAMES if m in chosen), strict=True):
            if each.text() != mark:
                each.setText(mark)
                each.setAccessibleName(_NAMES[mark])

    def _press(self, at: int) -> None:
        self.pressed.emit(self._marks[at].text())
