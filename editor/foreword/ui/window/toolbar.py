"""A slim row of the commonest commands."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from foreword.ui.widgets.fitting import button_height

# A button's least height, in lines of its text.
_LINES, _LINES_IF_LARGE = 1.7, 3.2


class Toolbar(QToolBar):
    """Buttons with words on them. Like the suggestion bar, it never takes the focus."""

    def __init__(self, commands: Mapping[str, QAction], groups: Sequence[Sequence[str]]) -> None:
        super().__init__("Toolbar", movable=False, floatable=False)
        self._is_large = False
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.toggleViewAction().setVisible(False)  # The setting alone shows and hides it.
        for group in groups:
            if self.actions():
                self.addSeparator()
            self.addActions([commands[name] for name in group])
        for button in self.findChildren(QToolButton):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.arrange(self._is_large)

    def arrange(self, large: bool) -> None:
        """Once the commands have their keys. A hidden one waits, since this slows the start."""
        self._is_large = large
        if not self.isVisible():
            return
        side = button_height(
            self, self.fontMetrics().height() * (_LINES_IF_LARGE if large else _LINES)
        )
        for action in self.actions():
            if isinstance(button := self.widgetForAction(action), QToolButton):
                button.setMinimumSize(max(side, button.sizeHint().width()), side)
                keys = [
                    key.toString(QKeySequence.SequenceFormat.NativeText)
                    for key in action.shortcuts()
                ]
                action.setToolTip(" or ".join(keys))
