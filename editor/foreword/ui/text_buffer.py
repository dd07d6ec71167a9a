"""A document that gives back exactly the text it was given, which Qt's own does not.

Qt turns every kind of line end into one separator. The commonest kind is remembered for the whole
document, and any other in the format of its own separator, so that it moves with edits and undo.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QPlainTextDocumentLayout

from foreword.ui.typed_text import TypedText

_SEPARATOR = "\u2029"
# Qt also starts a new block at the last three.
_BREAKS = "\r\n\u2029\ufdd0\ufdd1"
_LINE_END = re.compile(f"(\r\n|[{_BREAKS}])")
_NEWLINES = ("\n", "\r\n", "\r")
_ODD_END = QTextFormat.Property.UserProperty + 1
KEEP = QTextCursor.MoveMode.KeepAnchor


def qt_length(text: str) -> int:
    """Qt counts UTF-16 units where Python counts characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@contextmanager
def one_undo_step(cursor: QTextCursor) -> Iterator[None]:
    cursor.beginEditBlock()
    # Qt merges a step that starts with an insertion into the typing before it.
    cursor.setBlockFormat(cursor.blockFormat())
    try:
        yield
    finally:
        cursor.endEditBlock()


class TextBuffer(QTextDocument):
    def __init__(self) -> None:
        super().__init__()
        self.setDocumentLayout(QPlainTextDocumentLayout(self))
        self.typed = TypedText(self)
        self.line_end = "\n"
        self.has_odd_line_ends = False

    def load(self, text: str) -> None:
        pairs = text.count("\r\n")
        counts = (text.count("\n") - pairs, pairs, text.count("\r") - pairs)
        self.line_end = _NEWLINES[counts.index(max(counts))]
        self.has_odd_line_ends = False
        self.setUndoRedoEnabled(False)
        cursor = self.span(0, self.length)
        cursor.beginEditBlock()
        self._insert(cursor, text, self.line_end, QTextCharFormat())
        cursor.endEditBlock()
        self.setUndoRedoEnabled(True)
        self.setModified(False)

    def insert(self, cursor: QTextCursor, text: str, *, typed: bool = False) -> None:
        """Replace the cursor's selection. New lines end as the document's do."""
        plain = self.typed.mark(cursor) if typed else QTextCharFormat()
        self._insert(cursor, text.replace("\r\n", "\n").replace("\r", "\n"), "\n", plain)

    @property
    def length(self) -> int:
        return self.characterCount() - 1

    def span(self, start: int, stop: int) -> QTextCursor:
        cursor = QTextCursor(self)
        cursor.setPosition(max(0, start))
        cursor.setPosition(min(stop, self.length), KEEP)
        return cursor

    def between(self, start: int, stop: int) -> str:
        """The text with a line feed at each line end, so that positions count as Qt's do."""
        return self.span(start, stop).selectedText().replace(_SEPARATOR, "\n")

    def exact_text(self) -> str:
        """What to save."""
        return self._with_line_ends(self.toRawText(), 0, self.line_end, keep_newlines=True)

    def copied_text(self, cursor: QTextCursor) -> str:
        """What to put on the clipboard, where Qt converts line feeds for the platform."""
        return self._with_line_ends(
            cursor.selectedText(), cursor.selectionStart(), "\n", keep_newlines=False
        )

    def _with_line_ends(self, raw: str, start: int, usual: str, *, keep_newlines: bool) -> str:
        if not self.has_odd_line_ends:
            return raw.replace(_SEPARATOR, usual)
        first, *lines = raw.split(_SEPARATOR)
        parts = [first]
        block = self.findBlock(start)
        for line in lines:
            block = block.next()
            odd = block.charFormat().stringProperty(_ODD_END)
            parts += [odd if odd and (keep_newlines or odd not in _NEWLINES) else usual, line]
        return "".join(parts)

    def _insert(self, cursor: QTextCursor, text: str, usual: str, plain: QTextCharFormat) -> None:
        cursor.removeSelectedText()
        rest = text.replace(usual, "")
        runs = [text]
        if any(mark in rest for mark in _BREAKS):
            runs = _split_at_odd_ends(text, usual)
            self.has_odd_line_ends = True
        cursor.insertText(runs[0], plain)
        for line_end, run in zip(runs[1::2], runs[2::2], strict=True):
            marked = QTextCharFormat()
            marked.setProperty(_ODD_END, line_end)
            cursor.insertBlock(cursor.blockFormat(), marked)
            cursor.insertText(run, plain)


def _split_at_odd_ends(text: str, usual: str) -> list[str]:
    """Text, odd line end, text, and so on."""
    runs = []
    start = 0
    for end in _LINE_END.finditer(text):
        if end[0] != usual:
            runs += [text[start : end.start()], end[0]]
            start = end.end()
    return [*runs, text[start:]]
