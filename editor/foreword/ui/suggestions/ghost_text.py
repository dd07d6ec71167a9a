"""The highlighted suggestion in grey at the caret. It floats over the page, outside the text."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from foreword.ui.editing.text_view import TextView
from foreword.ui.widgets.theme import Role, theme_of

_RAISED_SIZE = 0.8


class GhostText(QWidget):
    """The grey text at the caret."""

    def __init__(self, view: TextView) -> None:
        # A child of the view and not of its viewport, so that it can run on into the margin.
        super().__init__(view)
        self._view = view
        self.text = ""
        self.may_rise = self._is_raised = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # Typing brings a new offer. These are for scrolling, and for a new size or font.
        view.updateRequest.connect(self._follow_page)
        view.sight_changed.connect(self._follow_caret)
        self.hide()

    def offer(self, text: str, may_rise: bool) -> None:
        self.text, self.may_rise = text, may_rise
        self._follow_caret()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font = self.palette(), self._view.font()
        with QPainter(self) as painter:
            if self._is_raised:
                font.setPointSizeF(font.pointSizeF() * _RAISED_SIZE)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(colours.color(Role.Accent))
                painter.setBrush(colours.color(Role.AlternateBase))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setFont(font)
            if self._is_raised:
                painter.setPen(colours.color(Role.Text))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)
            else:
                painter.setPen(QColor(theme_of(self).ghost_text))
                painter.drawText(QPointF(0, QFontMetricsF(font).ascent()), self.text)

    def _follow_page(self, changed: QRect, scrolled: int) -> None:
        if self.text and (scrolled or changed.height() >= self._view.viewport().height()):
            self._follow_caret()

    def _follow_caret(self) -> None:
        view = self._view
        cursor = view.textCursor()
        # Inside a line it would cover the writer's next words, so there it stands above them.
        self._is_raised = not cursor.atBlockEnd()
        shown = bool(self.text) and (self.may_rise or not self._is_raised)
        shown = shown and view.viewport().rect().contains((caret := view.cursorRect()).topLeft())
        if shown:
            corner = view.viewport().mapToParent(caret.topLeft())
            width, height = view.fontMetrics().horizontalAdvance(self.text) + 2, caret.height()
            if self._is_raised:
                width, height = round(width * _RAISED_SIZE) + 10, round(height * _RAISED_SIZE) + 2
                corner.setY(max(0, corner.y() - height + 2))
            self.setGeometry(corner.x() + 1, corner.y(), width, height)
        self.setVisible(shown)
