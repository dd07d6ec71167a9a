"""The status bar: the kind of text, and whether learning is paused."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QStatusBar, QToolButton

from foreword.style_names import STYLES

AUTOMATIC = ""


class ChoiceButton(QToolButton):
    """Shows a value, and opens a menu of the others."""

    chosen = Signal(str)

    def __init__(self, name: str, labels: Mapping[str, str]) -> None:
        super().__init__(autoRaise=True)
        self._name = name
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(name)
        self.choices = QMenu(name, self)
        self.setMenu(self.choices)
        self._group = QActionGroup(self)
        self._group.triggered.connect(lambda action: self.chosen.emit(action.data()))
        for value, label in labels.items():
            action = self._group.addAction(self.choices.addAction(label))
            action.setCheckable(True)
            action.setData(value)

    def show_value(self, value: str, label: str) -> None:
        for action in self._group.actions():
            action.setChecked(action.data() == value)
        self.setText(label)
        self.setAccessibleName(f"{self._name}: {label}")


class StatusBar(QStatusBar):
    def __init__(self, resume: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.paused = QToolButton(autoRaise=True)
        self.paused.setText("Learning paused")
        self.paused.setToolTip("Click to resume")
        self.paused.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.paused.clicked.connect(lambda: resume())
        self.style_button = ChoiceButton("Kind of text", {AUTOMATIC: "Automatic", **STYLES})
        self.addPermanentWidget(self.paused)
        self.addPermanentWidget(self.style_button)
        self.paused.hide()
        self.show_style(None, "general")

    def show_style(self, declared: str | None, in_use: str) -> None:
        label = STYLES[declared] if declared else f"{STYLES[in_use]} (auto)"
        self.style_button.show_value(declared or AUTOMATIC, label)
