"""Short ways to put dialogs together."""

import html
from collections.abc import Callable
from enum import Flag

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

# None is a stretch.
Part = QWidget | QLayout | None


def row(*parts: Part) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts)


def column(*parts: Part, tight: bool = False) -> QVBoxLayout:
    box = QVBoxLayout()
    if tight:
        box.setContentsMargins(0, 0, 0, 0)
        box.setSpacing(0)
    return _filled(box, parts)


def close_button(dialog: QDialog) -> QHBoxLayout:
    return row(None, button("Close", dialog.reject))


def button(label: str, clicked: Callable[[], object]) -> QPushButton:
    made = QPushButton(label, autoDefault=False)
    made.clicked.connect(lambda: clicked())
    return made


def plain_label(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def without[Flags: Flag](flags: Flags, unwanted: Flags) -> Flags:
    """In PySide's wheel for Windows, `flags & ~unwanted` clears other flags too."""
    return (flags | unwanted) ^ unwanted


def without_mnemonic(text: str) -> str:
    """For the user's own text in a menu, a tab or a button."""
    return text.replace("&", "&&")


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so it is made markup for certain."""
    return f"<nobr>{html.escape(text)}</nobr>"


def _filled[Box: (QHBoxLayout, QVBoxLayout)](box: Box, parts: tuple[Part, ...]) -> Box:
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
