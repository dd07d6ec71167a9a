"""Short ways to put dialogs together."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLayout, QPushButton, QVBoxLayout, QWidget

# None is a stretch.
Part = QWidget | QLayout | None
_Box = TypeVar("_Box", QHBoxLayout, QVBoxLayout)


def row(*parts: Part) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts)


def button(label: str, clicked: Callable[[], object]) -> QPushButton:
    made = QPushButton(label, autoDefault=False)
    made.clicked.connect(lambda: clicked())
    return made


def plain_label(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def without_mnemonic(text: str) -> str:
    """For the user's own text in a menu, a tab or a button."""
    return text.replace("&", "&&")


def _filled(box: _Box, parts: tuple[Part, ...]) -> _Box:
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
