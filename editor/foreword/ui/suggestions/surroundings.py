"""The text on both sides of the caret, without copying all of it out of Qt on every key."""

from PySide6.QtCore import QObject

from foreword.ui.editing.text_buffer import TextBuffer

# The text before starts at a multiple of this, so that typing only appends to it.
_STEP = 30_000
_CHARACTERS_AFTER = 20_000


class Surroundings(QObject):
    """A cache of the text above and below the caret's line."""

    def __init__(self, buffer: TextBuffer) -> None:
        super().__init__(buffer)
        self._buffer = buffer
        # The lines above and below the caret's, and where they were when they were read.
        self._above = self._below = ""
        self._read_at: tuple[int, int, int] | None = None
        buffer.contentsChange.connect(self._note_change)

    def at(self, caret: int) -> tuple[str, str]:
        buffer = self._buffer
        line = buffer.findBlock(caret)
        first = max(0, (caret // _STEP - 1) * _STEP)
        start = max(first, line.position())
        stop = min(line.position() + line.length() - 1, caret + _CHARACTERS_AFTER)
        if self._read_at != (first, start, buffer.length - stop):
            self._read_at = first, start, buffer.length - stop
            self._above = buffer.between(first, start)
            self._below = buffer.between(stop, stop + _CHARACTERS_AFTER)
        return self._above + buffer.between(start, caret), buffer.between(caret, stop) + self._below

    def _note_change(self, position: int, _removed: int, added: int) -> None:
        # Qt counts a line's own end in a change of its format.
        if self._read_at and not (
            self._read_at[1] <= position
            and position + added <= self._buffer.length - self._read_at[2] + 1
        ):
            self._read_at = None
