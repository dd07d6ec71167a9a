"""Finds sentences in a document, to be spoken."""

from PySide6.QtCore import QTextBoundaryFinder

from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.text_buffer import TextBuffer
from foreword.ui.editing.text_view import TextView

_REACH = 2000
_SENTENCE = QTextBoundaryFinder.BoundaryType.Sentence


def sentence_at_caret(view: TextView) -> str:
    """The selection, or else the sentence that the caret is in or has just ended."""
    cursor, buffer = view.textCursor(), view.buffer
    if cursor.hasSelection():
        return buffer.between(cursor.selectionStart(), cursor.selectionEnd())
    start = max(0, cursor.position() - _REACH)
    finder = QTextBoundaryFinder(_SENTENCE, buffer.between(start, cursor.position() + _REACH))
    finder.setPosition(qt_length(buffer.between(start, cursor.position()).rstrip()))
    first = max(0, finder.toPreviousBoundary())
    return buffer.between(start + first, sentence_end(buffer, start + first)).strip()


def sentence_end(buffer: TextBuffer, start: int) -> int:
    """With the white space after it."""
    text = buffer.between(start, buffer.character_start(start + _REACH))
    return start + max(0, QTextBoundaryFinder(_SENTENCE, text).toNextBoundary())
