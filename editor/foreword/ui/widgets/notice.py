"""A strip that tells the user something, perhaps with choices, and lets them type on."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from foreword.ui.widgets.parts import button, plain_label, row
from foreword.ui.widgets.theme import Role

_MOST_LINES = 5


def announce(source: QWidget, message: str) -> None:
    """To screen readers."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, message))


class Notice(QFrame):
    """A strip with a message and its buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Notice")
        self.setBackgroundRole(Role.AlternateBase)
        self.setAutoFillBackground(True)
        self.label = plain_label("")
        self._row = row()
        self._row.addWidget(self.label, stretch=1)
        self.setLayout(self._row)
        self._buttons: list[QPushButton] = []
        self.hide()

    def say(self, message: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        for old in self._buttons:
            old.setParent(None)
            old.deleteLater()
        self._buttons = [
            self._button(*choice) for choice in (choices or {"&OK": lambda: None}).items()
        ]
        self.setFocusProxy(self._buttons[-1])
        self.label.setText(message)
        self.show()
        announce(self, message)

    def add(self, message: str) -> None:
        """Says it below what is showing, so that one problem does not hide another."""
        shown = [] if self.isHidden() else self.label.text().split("\n")
        self.say("\n".join(list(dict.fromkeys([*shown, message]))[-_MOST_LINES:]))

    def _button(self, label: str, chosen: Callable[[], object]) -> QPushButton:
        made = button(label, self.hide)
        made.clicked.connect(lambda: chosen())
        self._row.addWidget(made)
        return made
