"""Keeps windows within a small screen, such as a laptop's at 200%."""

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

# A window's frame is not known until it shows.
_FRAME = QMargins(4, 32, 4, 4)
_MOST_FOR_A_BUTTON = 0.1  # of the screen's height
_LEAST_LINES = 3


def room_on_screen(window: QWidget) -> QSize:
    return window.screen().availableGeometry().size().shrunkBy(_FRAME)


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(room_on_screen(window)))


def button_height(button: QWidget, wanted: float) -> int:
    """Rows of large buttons must leave room for the text."""
    return round(min(wanted, room_on_screen(button).height() * _MOST_FOR_A_BUTTON))


def let_shrink(*lists: QWidget) -> None:
    """A list gives up its height before the page around it scrolls."""
    for one in lists:
        one.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        one.setMinimumHeight(_LEAST_LINES * one.fontMetrics().height())


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """It scrolls only where it does not fit, and then follows the focus."""
    if isinstance(content, QLayout):
        holder = QWidget()
        holder.setLayout(content)
        content = holder
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area
