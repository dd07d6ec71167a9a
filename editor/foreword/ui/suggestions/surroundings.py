"""The text on both sides of the caret, without copying all of it out of Qt on every key."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextCursor

from foreword.prediction import context_window
from foreword.ui.editing.text_buffer import TextBuffer

_STEP = context_window.STEP


class Surroundings(QObject):
    """A cache of the text above and below the caret's line: all that the predictor would read."""

    def __init__(self, buffer: TextBuffer) -> None:
        super().__init__(buffer)
        self._buffer = buffer
        # The lines above and below the caret's, and where they were when they were read.
        self._above = self._below = ""
        self._read_at: tuple[int, int, int] | None = None
        # A position as Qt counts, and the same as Python does.
        self._counted = 0, 0
        buffer.contentsChange.connect(self._note_change)

    def at(self, caret: int) -> tuple[str, str]:
        first = context_window.dispensable(caret)
        if not self._buffer.has_surrogate_pairs:
            return self._read(first, caret, context_window.CHARACTERS_AFTER)
        # Qt counts an emoji twice, and the predictor's window goes by characters.
        if not first - 4 * _STEP <= self._counted[0] <= first:
            self._count_to(first)
        while True:
            position, index = self._counted
            before, after = self._read(position, caret, 2 * context_window.CHARACTERS_AFTER)
            if index <= context_window.dispensable(index + len(before)):
                return " " * (index % _STEP) + before, after
            self._count_to(max(0, position - _STEP))

    def _count_to(self, position: int) -> None:
        cursor = self._buffer.span(position, position)
        cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter)  # Not into a pair.
        (known, index), position = self._counted, cursor.position()
        distance = len(self._buffer.between(*sorted((known, position))))
        self._counted = position, index + (distance if position > known else -distance)

    def _read(self, first: int, caret: int, reach: int) -> tuple[str, str]:
        buffer = self._buffer
        line = buffer.findBlock(caret)
        start = max(first, line.position())
        stop = min(line.position() + line.length() - 1, caret + reach)
        if self._read_at != (first, start, buffer.length - stop):
            self._read_at = first, start, buffer.length - stop
            self._above = buffer.between(first, start)
            self._below = buffer.between(stop, stop + reach)
        return self._above + buffer.between(start, caret), buffer.between(caret, stop) + self._below

    def _note_change(self, position: int, _removed: int, added: int) -> None:
        if position < self._counted[0]:
            self._counted = 0, 0
        # Qt counts a line's own end in a change of its format.
        if self._read_at and not (
            self._read_at[1] <= position
            and position + added <= self._buffer.length - self._read_at[2] + 1
        ):
            self._read_at = None
