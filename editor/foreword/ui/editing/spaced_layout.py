"""Line spacing and room after the last line, which Qt's plain text layout lacks."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    """A plain text layout with a gap below each line."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.gap = 0  # in pixels, below each line
        self.room_below = 0  # in pixels, that can be scrolled to after the last line

    def set_room_below(self, room: int) -> None:
        if room != self.room_below:
            self.room_below = room
            self.documentSizeChanged.emit(self.documentSize())

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        """Qt asks this before it draws or hit-tests a block, so the lines can be moved here."""
        rectangle = super().blockBoundingRect(block)
        if not (height := rectangle.height()):
            return rectangle
        layout = block.layout()
        count = layout.lineCount() if self.gap else 0
        if count > 1 and layout.lineAt(1).y() < layout.lineAt(0).height() + self.gap:
            for number in range(1, count):
                line = layout.lineAt(number)
                line.setPosition(line.position() + QPointF(0, number * self.gap))
            height = super().blockBoundingRect(block).height()
        rectangle.setHeight(height + self.gap + (0 if block.next().isValid() else self.room_below))
        return rectangle
