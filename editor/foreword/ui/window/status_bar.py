"""The status bar. What it lets the user choose is also in the menus."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QActionGroup, QResizeEvent
from PySide6.QtWidgets import QLabel, QMenu, QStatusBar, QToolButton

from foreword.prediction import STYLES
from foreword.ui.widgets.parts import without_mnemonic

AUTOMATIC = ""


class StatusButton(QToolButton):
    """A flat button in the status bar."""

    def __init__(self, tip: str) -> None:
        super().__init__(autoRaise=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip(tip)


class ChoiceButton(StatusButton):
    """A status button that shows a value, and opens a menu of the others."""

    chosen = Signal(str)

    def __init__(self, name: str, labels: Mapping[str, str]) -> None:
        super().__init__(name.replace("&", ""))
        self.choices = QMenu(name, self)
        self.clicked.connect(self._pop_up)
        self._group = QActionGroup(self)
        self._group.triggered.connect(lambda action: self.chosen.emit(action.data()))
        self._shown = ("", "")
        self.offer(labels)

    def offer(self, labels: Mapping[str, str]) -> None:
        if list(labels) == [action.data() for action in self._group.actions()]:
            return
        for old in self._group.actions():
            self._group.removeAction(old)
            self.choices.removeAction(old)
        for value, label in labels.items():
            action = self._group.addAction(self.choices.addAction(without_mnemonic(label)))
            action.setCheckable(True)
            action.setData(value)

    def show_value(self, value: str, label: str) -> None:
        checked = self._group.checkedAction()
        if (value, label) != self._shown or not checked or checked.data() != value:
            self._shown = value, label
            for action in self._group.actions():
                action.setChecked(action.data() == value)
            self.setText(without_mnemonic(label))
            self.setAccessibleName(f"{self.toolTip()}: {label}")

    def _pop_up(self) -> None:
        corner = self.mapToGlobal(self.rect().topLeft())
        corner.setY(corner.y() - self.choices.sizeHint().height())
        self.choices.popup(corner)


class StatusBar(QStatusBar):
    """The strip of counts and choices at the foot of the window."""

    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setAccessibleName("Status")
        self.words, self.place, self.keys_saved, self.time, self.line_ends = (
            QLabel(
                textFormat=Qt.TextFormat.PlainText,
                indent=6,
                alignment=Qt.AlignmentFlag.AlignVCenter,
            )
            for _ in range(5)
        )
        self.paused = StatusButton("Click to resume")
        self.deep = StatusButton("Deep suggestions. Click for their preferences")
        self.style_button = ChoiceButton("&Kind of Text", {AUTOMATIC: "Automatic", **STYLES})
        self.topic = ChoiceButton("&Topic", {})
        self.language = ChoiceButton("Lang&uage", {})
        self.encoding = StatusButton("Reopen with another encoding")
        for part in (self.words, self.place, self.keys_saved, self.time):
            self.addWidget(part)
        for last in (
            self.paused,
            self.deep,
            self.topic,
            self.style_button,
            self.language,
            self.encoding,
            self.line_ends,
        ):
            self.addPermanentWidget(last)
        self.setContentsMargins(4, 0, 8, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def fit(self) -> None:
        """In a narrow window the lesser parts go, so that none is cut."""
        room = self.width() - 24
        by_worth: tuple[QLabel | QToolButton, ...] = (
            self.paused, self.time, self.words, self.place, self.keys_saved,
            self.language, self.topic, self.deep, self.style_button, self.encoding, self.line_ends,
        )  # fmt: skip
        for part in by_worth:
            room -= part.sizeHint().width() + 8 if part.text() else 0
            if part.isHidden() == (shown := bool(part.text()) and room >= 0):
                part.setVisible(shown)
