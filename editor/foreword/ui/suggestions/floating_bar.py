"""Places the bar that follows the caret, so that it never covers any text."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QMoveEvent
from PySide6.QtWidgets import QWidget

from foreword.ui.editing.text_view import TextView
from foreword.ui.suggestions.suggestion_bar import SuggestionBar
from foreword.ui.widgets.theme import Role

_LEFT_OF_CARET, _BELOW_TEXT = 24, 6


class FloatingBar(QWidget):
    """The strip that is kept free for the bar. The bar rises from it as far as the last line."""

    moved = Signal()

    def __init__(self, bar: SuggestionBar) -> None:
        super().__init__()
        self._bar = bar
        self.setBackgroundRole(Role.Base)
        self.setAutoFillBackground(True)

    def moveEvent(self, event: QMoveEvent) -> None:
        self.moved.emit()

    def follow(self, view: TextView) -> None:
        bar, page, area = self._bar, view.viewport(), self.parentWidget()
        assert area
        width = min(area.width(), bar.sizeHint().width())
        bar.resize(width, bar.height())  # Its height follows from its rows.
        self.setFixedHeight(bar.height())
        caret = view.cursorRect()
        bar.setVisible(bool(bar.words) and page.rect().intersects(caret))
        end = view.cursorRect(view.buffer.span(view.buffer.length, view.buffer.length))
        corner = page.mapTo(area, QPoint(caret.left() - _LEFT_OF_CARET, end.bottom() + _BELOW_TEXT))
        bar.move(max(0, min(corner.x(), area.width() - width)), min(corner.y(), self.y()))
        bar.raise_()
