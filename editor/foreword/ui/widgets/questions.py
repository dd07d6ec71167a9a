"""Questions and errors, always as plain text."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Answer = QMessageBox.ButtonRole
_ALL_FILES = "All files (*)"


def ask(
    parent: QWidget,
    question: str,
    answers: Mapping[str, Answer],
    way_out: QMessageBox.StandardButton = QMessageBox.StandardButton.Cancel,
) -> str | None:
    """The label chosen, or None. The first answer is the default, unless it destroys."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = [box.addButton(label, role) for label, role in answers.items()]
    cancel = box.addButton(way_out)
    box.setEscapeButton(cancel)
    box.setDefaultButton(
        cancel if box.buttonRole(buttons[0]) == Answer.DestructiveRole else buttons[0]
    )
    box.exec()
    chosen = zip(answers, buttons, strict=True)
    answer = next((label for label, button in chosen if button is box.clickedButton()), None)
    box.deleteLater()
    return answer


def show_error(parent: QWidget | None, message: str) -> None:
    tell(parent, message, QMessageBox.Icon.Warning)


def tell(
    parent: QWidget | None, message: str, icon: QMessageBox.Icon = QMessageBox.Icon.Information
) -> None:
    box = _box(parent, icon, message)
    box.exec()
    box.deleteLater()


def ask_where_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """`kind` is like "Text (*.txt)". A new name without a suffix gets that of its kind."""
    name, chosen_kind = QFileDialog.getSaveFileName(
        parent, title, str(suggested), f"{kind};;{_ALL_FILES}"
    )
    if not name:
        return None
    path = Path(name)
    if chosen_kind == _ALL_FILES or re.search(r"\.\w+$", path.name) or path.is_file():
        return path
    path = Path(name.rstrip(".") + re.findall(r"\*(\.\w+)", kind)[0])
    # The dialog has asked only about the name as it was typed.
    replacing = {"&Replace It": Answer.DestructiveRole}
    return None if path.exists() and not ask(parent, f"{path.name} exists.", replacing) else path


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Foreword", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
