"""The highlighted suggestion in grey at the caret. It floats over the page, outside the text."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from foreword.ui.editing.text_view import TextView
from foreword.ui.widgets.theme import Role


class GhostText(QWidget):
    """The grey text at the caret."""

    def __init__(self, view: TextView) -> None:
        # A child of the view and not of its viewport, so that it can run on into the margin.
        super().__init__(view)
        self._view = view
        self.text = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # Typing brings a new offer. These are for scrolling, and for a new size or font.
        view.updateRequest.connect(self._follow_page)
        view.sight_changed.connect(self._follow_caret)
        self.hide()

    def offer(self, text: str) -> None:
        self.text = text
        self._follow_caret()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self._view.font()
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.palette().color(QPalette.ColorGroup.Disabled, Role.Text))
            painter.drawText(QPointF(0, QFontMetricsF(font).ascent()), self.text)

    def _follow_page(self, changed: QRect, scrolled: int) -> None:
        if scrolled or changed.height() >= self._view.viewport().height():
            self._follow_caret()

    def _follow_caret(self) -> None:
        view = self._view
        # Inside a line it would cover the writer's own words.
        shown = bool(self.text) and view.textCursor().atBlockEnd()
        shown = shown and view.viewport().rect().contains((caret := view.cursorRect()).topLeft())
        if shown:
            corner = view.viewport().mapToParent(caret.topLeft())
            width = view.fontMetrics().horizontalAdvance(self.text) + 2
            self.setGeometry(corner.x() + 1, corner.y(), width, caret.height())
        self.setVisible(shown)
