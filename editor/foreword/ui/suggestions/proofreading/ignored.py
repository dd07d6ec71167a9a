"""What the writer has said is right as it stands, in one document."""

from collections.abc import Set

from PySide6.QtGui import QTextCursor

from foreword.ui.editing.text_buffer import TextBuffer
from foreword.ui.suggestions.proofreading.stretches import Doubt


class Ignored:
    """The ignored findings: a non-word wherever it stands, and a real word only in its place."""

    def __init__(self, buffer: TextBuffer) -> None:
        self._buffer = buffer
        self._words: set[str] = set()
        self._places: dict[str, list[QTextCursor]] = {}

    def add(self, doubt: Doubt) -> None:
        if doubt.is_misspelling:
            self._words.add(doubt.text.lower())
        else:
            self._places.setdefault(doubt.text, []).append(
                self._buffer.span(doubt.start, doubt.end)
            )

    def hand_over(self, added: Set[str]) -> None:
        """My Words answers for these now, so that a word taken out of it is marked again."""
        self._words -= added

    def has(self, start: int, doubt: Doubt) -> bool:
        if doubt.is_misspelling:
            return doubt.text.lower() in self._words
        places = self._places.get(doubt.text, ())
        return any(place.hasSelection() and place.selectionStart() == start for place in places)
