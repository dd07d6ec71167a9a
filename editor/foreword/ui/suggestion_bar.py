"""The row of suggestions. Its slots keep their places, and it never takes the focus."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from foreword.settings import MOST_SUGGESTIONS
from foreword.ui.theme import Role

_PADDING = 6
_MARGIN = 6
_LARGEST_POINTS = 20
# In heights of a line.
_NARROWEST_SLOT = 4
_WIDEST_SLOT = 9
_EMPTY = "No suggestion"
_KINDS = {"correction": "spelling", "snippet": "snippet"}


@dataclass(frozen=True)
class Offer:
    """What a slot shows."""

    text: str = ""
    typed: int = 0  # how many of its first characters are typed already
    key: str = ""
    highlighted: bool = False
    kind: str = "word"

    @property
    def caption(self) -> str:
        return f"{self.key} · {_KINDS[self.kind]}" if self.kind in _KINDS else self.key


class Slot(QAbstractButton):
    """Paints its own text, so that nothing in a word is read as markup or as a mnemonic."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.offer = Offer()
        self.padding = _PADDING
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setAccessibleName(_EMPTY)
        self.setEnabled(False)

    def show_offer(self, offer: Offer) -> None:
        if offer != self.offer:
            self.offer = offer
            self.setEnabled(bool(offer.text))
            self.setAccessibleName(offer.text or _EMPTY)
            self.setAccessibleDescription(offer.caption)
            self.update()

    def sizeHint(self) -> QSize:
        height = self.fontMetrics().height() + QFontMetricsF(self._key_font()).height()
        return QSize(0, round(height) + 2 * self.padding)

    def paintEvent(self, event: QPaintEvent) -> None:
        offer, colours = self.offer, self.palette()
        if not offer.text:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if offer.highlighted or self.underMouse():
                painter.setPen(colours.color(Role.Accent if offer.highlighted else Role.Mid))
                painter.setBrush(
                    colours.color(Role.AlternateBase if offer.highlighted else Role.Base)
                )
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            self._paint_word(painter)
            painter.setFont(self._key_font())
            painter.setPen(colours.color(Role.PlaceholderText))
            below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(self.rect().adjusted(0, 0, 0, -self.padding), below, offer.caption)

    def _paint_word(self, painter: QPainter) -> None:
        font, text = self.font(), self.offer.text.replace("\n", " ¶ ")
        room = self.width() - 2 * _PADDING
        # A long word shrinks before it is cut.
        width = QFontMetricsF(font).horizontalAdvance(text)
        if width > room:
            font.setPointSizeF(font.pointSizeF() * max(0.65, 0.97 * room / width))
        metrics = QFontMetricsF(font)
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        left = (self.width() - metrics.horizontalAdvance(shown)) / 2
        baseline = self.padding + self.fontMetrics().ascent()
        typed = shown[: self.offer.typed]
        font.setItalic(self.offer.kind == "correction")
        painter.setFont(font)
        for part, role in ((typed, Role.Accent), (shown[len(typed) :], Role.Text)):
            painter.setPen(self.palette().color(role))
            painter.drawText(QPointF(left, baseline), part)
            advance = metrics.horizontalAdvance(part)
            if role == Role.Accent and part:  # Colour alone does not reach everyone.
                painter.drawLine(
                    QPointF(left, baseline + 2.5), QPointF(left + advance, baseline + 2.5)
                )
            left += advance

    def _key_font(self) -> QFont:
        font = self.font()
        font.setPointSizeF(max(8.0, font.pointSizeF() * 0.65))
        return font


class SuggestionBar(QWidget):
    picked = Signal(int)
    menu_wanted = Signal(Offer, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setAutoFillBackground(True)
        self._all = [Slot(self) for _ in range(MOST_SUGGESTIONS)]
        self.slots: list[Slot] = []
        self._floats = False
        for number, slot in enumerate(self._all):
            slot.clicked.connect(lambda _=False, number=number: self.picked.emit(number))
            slot.customContextMenuRequested.connect(
                lambda at, slot=slot: self.menu_wanted.emit(slot.offer, slot.mapToGlobal(at))
            )

    def arrange(self, count: int, font: QFont, large: bool, floats: bool) -> None:
        # It grows with the text only so far, or it would leave the text no room.
        font.setPointSizeF(min(font.pointSizeF(), _LARGEST_POINTS) * (1.3 if large else 1))
        self.setFont(font)
        self.slots, self._floats = self._all[:count], floats
        for slot in self._all:
            slot.padding = 3 * _PADDING if large else _PADDING
            slot.setVisible(slot in self.slots)
        self._place_slots()

    def sizeHint(self) -> QSize:
        return QSize(len(self.slots) * self.fontMetrics().height() * 5 + 2 * _MARGIN, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_slots()

    def _place_slots(self) -> None:
        """In one row, or in more where one would make them too narrow to read."""
        if not self.slots:
            return
        line, room = self.fontMetrics().height(), self.width() - 2 * _MARGIN
        rows = math.ceil(len(self.slots) / max(1, int(room / (_NARROWEST_SLOT * line))))
        columns = math.ceil(len(self.slots) / rows)
        width, height = min(room // columns, _WIDEST_SLOT * line), self.slots[0].sizeHint().height()
        left = (self.width() - columns * width) // 2
        for number, slot in enumerate(self.slots):
            row, column = divmod(number, columns)
            slot.setGeometry(left + column * width + 2, _MARGIN + row * height, width - 4, height)
        self.setFixedHeight(rows * height + 2 * _MARGIN)

    @property
    def words(self) -> list[str]:
        return [slot.offer.text for slot in self.slots if slot.offer.text]

    def show_offers(self, offers: Sequence[Offer]) -> None:
        for number, slot in enumerate(self.slots):
            slot.show_offer(offers[number] if number < len(offers) else Offer())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(Role.Mid))
            painter.drawLine(0, 0, self.width(), 0)
            if self._floats:
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
