"""Questions and errors, always as plain text."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Answer = QMessageBox.ButtonRole


def ask(parent: QWidget, question: str, answers: Mapping[str, Answer]) -> str | None:
    """The label chosen, or None for Cancel. The first answer is the default, unless it destroys."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = [box.addButton(label, role) for label, role in answers.items()]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(
        cancel if box.buttonRole(buttons[0]) == Answer.DestructiveRole else buttons[0]
    )
    box.exec()
    chosen = zip(answers, buttons, strict=True)
    answer = next((label for label, button in chosen if button is box.clickedButton()), None)
    box.deleteLater()
    return answer


def show_error(parent: QWidget, message: str) -> None:
    tell(parent, message, QMessageBox.Icon.Warning)


def tell(
    parent: QWidget, message: str, icon: QMessageBox.Icon = QMessageBox.Icon.Information
) -> None:
    box = _box(parent, icon, message)
    box.exec()
    box.deleteLater()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Foreword", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
