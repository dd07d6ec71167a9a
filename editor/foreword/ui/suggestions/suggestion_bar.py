"""The row of suggestions. Its slots keep their places, and it never takes the focus."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPalette,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from foreword.settings import MOST_SUGGESTIONS
from foreword.ui.widgets.fitting import room_on_screen
from foreword.ui.widgets.theme import Role

_PADDING = 6
_MARGIN = 6
_UNDERLINE = 3  # its distance below the letters
_LARGEST_POINTS, _LEAST_SHRUNK_POINTS = 20, 13
_MOST_OF_SCREEN = 0.3  # of its height
# In heights of a line.
_NARROWEST_SLOT = 4
_WIDEST_SLOT = 9
_EMPTY = "No suggestion"
_BELOW = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
_KINDS = {"correction": "spelling", "snippet": "snippet"}


@dataclass(frozen=True)
class Offer:
    """What a slot shows."""

    text: str = ""
    typed: int = 0  # how many of its first characters are typed already
    key: str = ""
    highlighted: bool = False
    kind: str = "word"
    example: str = ""  # a few words of typical use

    @property
    def caption(self) -> str:
        note = f"“{self.example}”" if self.example else _KINDS.get(self.kind)
        return f"{self.key} · {note}" if note else self.key


class Slot(QAbstractButton):
    """A button for one suggestion. It paints its own text, so that none is read as markup."""

    def __init__(self, parent: QWidget, has_example_line: bool) -> None:
        super().__init__(parent)
        self._has_example_line = has_example_line
        self.offer, self._backdrop = Offer(), QPixmap()
        self.arrange(self.font(), _PADDING)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # So the bar is not painted too.
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setAccessibleName(_EMPTY)
        self.setEnabled(False)

    def show_offer(self, offer: Offer) -> None:
        if offer == self.offer:
            return
        former, self.offer = self.offer, offer
        self.setAccessibleName(offer.text or _EMPTY)
        if self._backdrop_of(offer) == self._backdrop_of(former):
            self.update(0, self._padding, self.width(), round(self._metrics.height()) + _UNDERLINE)
        else:
            self.setEnabled(bool(offer.text))
            self.setAccessibleDescription(offer.caption)
            self.update()

    def arrange(self, font: QFont, padding: int) -> None:
        # Worked out once, since every key paints every slot.
        self._font, self._metrics, self._padding = QFont(font), QFontMetricsF(font), padding
        self._look: tuple[object, ...] = ()
        self._key_font = QFont(font)
        self._key_font.setPointSizeF(max(8.0, font.pointSizeF() * 0.65))
        self._example_font = QFont(font)
        self._example_font.setPointSizeF(font.pointSizeF() * 0.85)

    def sizeHint(self) -> QSize:
        height = self._metrics.height() + QFontMetricsF(self._key_font).height()
        height += QFontMetricsF(self._example_font).height() * self._has_example_line
        return QSize(0, round(height) + 2 * self._padding)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self.palette()
        # Most keys change only the word, so all the rest is kept as a picture.
        look = self._backdrop_of(self.offer), self.underMouse(), self.size(), colours.cacheKey()
        if look != self._look or self._backdrop.devicePixelRatio() != self.devicePixelRatio():
            self._look, self._backdrop = look, self._painted_backdrop(colours)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            if self.offer.text:
                self._paint_word(painter, colours, self.width())

    @staticmethod
    def _backdrop_of(offer: Offer) -> tuple[object, ...]:
        return bool(offer.text), offer.highlighted, offer.caption

    def _painted_backdrop(self, colours: QPalette) -> QPixmap:
        offer, area = self.offer, self.rect()
        backdrop = QPixmap(self.size() * self.devicePixelRatio())
        backdrop.setDevicePixelRatio(self.devicePixelRatio())
        backdrop.fill(colours.color(Role.Window))
        if not offer.text:
            return backdrop
        with QPainter(backdrop) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if offer.highlighted or self.underMouse():
                painter.setPen(colours.color(Role.Accent if offer.highlighted else Role.Mid))
                painter.setBrush(
                    colours.color(Role.AlternateBase if offer.highlighted else Role.Base)
                )
                painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            area.adjust(0, 0, 0, -self._padding)
            if offer.example:
                self._paint_example(painter, area)
            else:
                self._paint_caption(painter, area, offer.caption)
        return backdrop

    def _paint_caption(self, painter: QPainter, area: QRect, caption: str) -> None:
        painter.setFont(self._key_font)
        painter.setPen(self.palette().color(Role.PlaceholderText))
        painter.drawText(area, _BELOW, caption)

    def _paint_example(self, painter: QPainter, area: QRect) -> None:
        """On a line of its own, or beside the key, or in the place of a key that would not fit."""
        offer, room, font = self.offer, area.width() - _PADDING, self._key_font
        metrics, text = QFontMetricsF(font), f"“{offer.example}”"
        if self._has_example_line:
            self._paint_caption(painter, area, offer.key)
            area, font = area.adjusted(0, 0, 0, -round(metrics.height())), self._example_font
        elif metrics.horizontalAdvance(offer.caption) <= room:
            text = offer.caption
        font, text = _fitted(font, text, room)
        painter.setFont(font)
        painter.setPen(self.palette().color(Role.Text))
        painter.drawText(area, _BELOW, text)

    def _paint_word(self, painter: QPainter, colours: QPalette, slot_width: int) -> None:
        font, metrics, text = self._font, self._metrics, self.offer.text.replace("\n", " ¶ ")
        width, room = metrics.horizontalAdvance(text), slot_width - 2 * _PADDING
        if width > room:
            font, text = _fitted(font, text, room)
            metrics = QFontMetricsF(font)
            width = metrics.horizontalAdvance(text)
        left, baseline = (slot_width - width) / 2, self._padding + round(self._metrics.ascent())
        painter.setFont(font)
        if typed := text[: self.offer.typed]:
            right = left + metrics.horizontalAdvance(typed)
            painter.setPen(colours.color(Role.Accent))
            painter.drawText(QPointF(left, baseline), typed)
            # Colour alone does not reach everyone.
            painter.drawLine(QLineF(left, baseline, right, baseline).translated(0, _UNDERLINE - 1))
            left = right
        painter.setPen(colours.color(Role.Text))
        painter.drawText(QPointF(left, baseline), text[len(typed) :])


def _fitted(font: QFont, text: str, room: int) -> tuple[QFont, str]:
    """Long text shrinks before it is cut."""
    font, width = QFont(font), QFontMetricsF(font).horizontalAdvance(text)
    font.setPointSizeF(font.pointSizeF() * min(1, max(0.65, 0.93 * room / max(1, width))))
    return font, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room)


class SuggestionBar(QWidget):
    """The row of slots."""

    picked = Signal(int)
    menu_wanted = Signal(Offer, QPoint)

    def __init__(self, *, has_example_line: bool = False) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setAutoFillBackground(True)
        self._all = [Slot(self, has_example_line) for _ in range(MOST_SUGGESTIONS)]
        self.slots: list[Slot] = []
        self._floats, self._padding = False, _PADDING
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
        self._padding = 3 * _PADDING if large else _PADDING
        for slot in self._all:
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
        room, most = self.width() - 2 * _MARGIN, room_on_screen(self).height() * _MOST_OF_SCREEN
        for font, padding in self._looks():
            for slot in self.slots:
                slot.arrange(font, padding)
            line, height = QFontMetrics(font).height(), self.slots[0].sizeHint().height()
            rows = math.ceil(len(self.slots) / max(1, int(room / (_NARROWEST_SLOT * line))))
            if rows * height <= most:
                break
        columns = math.ceil(len(self.slots) / rows)
        width = min(room // columns, _WIDEST_SLOT * line)
        left = (self.width() - columns * width) // 2
        for number, slot in enumerate(self.slots):
            row, column = divmod(number, columns)
            slot.update()
            slot.setGeometry(left + column * width + 2, _MARGIN + row * height, width - 4, height)
        self.setFixedHeight(rows * height + 2 * _MARGIN)

    def _looks(self) -> Iterator[tuple[QFont, int]]:
        """The wanted font and padding, then smaller ones for a small screen."""
        font, padding = QFont(self.font()), self._padding
        yield font, padding
        while font.pointSizeF() > _LEAST_SHRUNK_POINTS or padding > _PADDING:
            if font.pointSizeF() > _LEAST_SHRUNK_POINTS:
                font.setPointSizeF(max(_LEAST_SHRUNK_POINTS, font.pointSizeF() - 1))
            padding = max(_PADDING, padding - 2)
            yield font, padding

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
