"""The row of suggestions. Its slots keep their places, and it never takes the focus."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QWidget

from foreword.ui.theme import Role

_PADDING = 6
_WIDEST_SLOT = 190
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

    def __init__(self) -> None:
        super().__init__()
        self.offer = Offer()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaximumWidth(_WIDEST_SLOT)
        self.setEnabled(False)

    def show_offer(self, offer: Offer) -> None:
        if offer != self.offer:
            self.offer = offer
            self.setEnabled(bool(offer.text))
            self.setAccessibleName(offer.text)
            self.setAccessibleDescription(offer.caption)
            self.update()

    def sizeHint(self) -> QSize:
        height = self.fontMetrics().height() + QFontMetricsF(self._key_font()).height()
        return QSize(_WIDEST_SLOT, round(height) + 2 * _PADDING)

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
            painter.drawText(self.rect().adjusted(0, 0, 0, -_PADDING), below, offer.caption)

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
        baseline = _PADDING + self.fontMetrics().ascent()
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
    menu_wanted = Signal(int, QPoint)

    def __init__(self, count: int) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.slots = [Slot() for _ in range(count)]
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 8, 8, 8)
        row.setSpacing(4)
        row.addStretch()
        for number, slot in enumerate(self.slots):
            slot.clicked.connect(lambda _=False, number=number: self.picked.emit(number))
            slot.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            slot.customContextMenuRequested.connect(
                lambda at, number=number: self.menu_wanted.emit(
                    number, self.slots[number].mapToGlobal(at)
                )
            )
            row.addWidget(slot, stretch=1)
        row.addStretch()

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
