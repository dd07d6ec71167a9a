"""A document that gives back exactly the text it was given, which Qt's own does not.

Qt turns every kind of line end into one separator. The commonest kind is remembered for the whole
document, and any other in the format of its own separator, so that it moves with edits and undo.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from operator import eq

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from foreword.documents.lines import SEPARATOR, Edit, Lines, TypedSpans
from foreword.documents.text_file import LARGEST_FILE, check_line, check_size
from foreword.ui.editing.fence_lines import FenceLines
from foreword.ui.editing.positions import KEEP, qt_length, qt_spans
from foreword.ui.editing.spaced_layout import SpacedLayout
from foreword.ui.editing.typed_text import TypedText

# Qt also starts a new block at the last three.
_BREAKS = "\r\n\u2029\ufdd0\ufdd1"
_LINE_END = re.compile(f"(\r\n|[{_BREAKS}])")
_NEWLINES = ("\n", "\r\n", "\r")
_ODD_END = QTextFormat.Property.UserProperty + 1
_USUAL_END = QTextFormat.Property.UserProperty + 3
# At the start of a string that passes to Qt, one is dropped and the other garbles the rest.
BYTE_ORDER_MARKS = ("\ufeff", "\ufffe")
_MOST_BYTES_PER_UNIT = 4
_MOST_EDITED_LINES = 50
# A span, and the text for it.
type Change = tuple[tuple[int, int], str]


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
    """A Qt document that keeps every line end and character of its text."""

    # Their start and their old end, how much longer they are, and whether a fence line changed.
    lines_replaced = Signal(int, int, int, bool)

    def __init__(self) -> None:
        super().__init__()
        self.spacing = SpacedLayout(self)
        self.setDocumentLayout(self.spacing)
        self._edits: list[Edit] = []
        self._edited: QTextCursor | None = None  # selects all that those edits touched
        self.has_surrogate_pairs = False
        self._line_count, self._length = 1, 0
        self.fence_lines = FenceLines()
        self._searchable: str | None = None
        self._foreseen: str | None = None  # the same, for the edit that is about to be announced
        self.contentsChange.connect(self._note_edit)
        self.typed = TypedText(self, self.fence_lines)
        self.has_odd_line_ends = False

    @property
    def line_end(self) -> str:
        return self.rootFrame().frameFormat().stringProperty(_USUAL_END) or "\n"

    def load(self, text: str, typed: Iterable[TypedSpans] = ()) -> None:
        self.has_odd_line_ends = False
        self.setUndoRedoEnabled(False)
        self.reload(text)
        self.typed.restore(typed)
        self.setUndoRedoEnabled(True)
        self.setModified(False)

    def reload(self, text: str) -> None:
        """Becomes `text`, in one step that can be undone."""
        line_end = _commonest_line_end(text)
        cursor = self.span(0, self.length)
        with one_undo_step(cursor):
            if line_end != self.line_end:
                # In a format, so that undo brings the old kind back with the old text.
                whole = self.rootFrame().frameFormat()
                whole.setProperty(_USUAL_END, line_end)
                self.rootFrame().setFrameFormat(whole)
            elif self.length and self.isUndoRedoEnabled():
                # Else a log that grows would leave a copy of itself in the undo list each time.
                head, text, tail = _changed_lines(self.exact_text(), text)
                cursor = self.span(_loaded_length(head), self.length - _loaded_length(tail))
            self._insert(cursor, text, line_end, QTextCharFormat())
        self.setModified(False)

    def insert(self, cursor: QTextCursor, text: str, *, typed: bool = False) -> None:
        """Replace the cursor's selection. New lines end as the document's do."""
        plain = self.typed.mark(cursor) if typed else QTextCharFormat()
        self._insert(cursor, text.replace("\r\n", "\n").replace("\r", "\n"), "\n", plain)

    def replace_all(self, caret: QTextCursor, changes: Sequence[Change]) -> None:
        """In one undo step. The changes are in order, and count in `searchable_text`."""
        old = self.searchable_text()
        spans = qt_spans(old, (span for span, _ in changes))
        cursor, plain = QTextCursor(self), QTextCharFormat()
        with one_undo_step(caret):
            for (start, stop), (_, text) in zip(reversed(spans), reversed(changes), strict=True):
                cursor.setPosition(start)
                cursor.setPosition(stop, KEEP)
                if text and text.isprintable():  # It has no line end or mark to look after.
                    cursor.insertText(text, plain)
                else:
                    self.insert(cursor, text)
            # To read a long text back from Qt would take longer than all of this.
            is_wide = 2 * (spans[-1][1] - spans[0][0]) > self.length
            if is_wide and all(text.isprintable() for _, text in changes):
                self._foreseen = _changed(old, changes)
        self._foreseen = None

    def check_insertion(self, cursor: QTextCursor, text: str) -> None:
        """Raises a DocumentError if `text` in place of the selection would pass a limit."""
        start, stop = cursor.selectionStart(), cursor.selectionEnd()
        if (self.length + len(text)) * _MOST_BYTES_PER_UNIT > LARGEST_FILE:
            parts = self.between(0, start), text, self.between(stop, self.length)
            check_size(sum(len(part.encode(errors="replace")) for part in parts), "That would make")
        last = self.findBlock(stop)
        before = self.between(self.findBlock(start).position(), start)
        after = self.between(stop, last.position() + last.length() - 1)
        check_line(before + text + after, "That would make")

    @property
    def length(self) -> int:
        return self.characterCount() - 1

    def span(self, start: int, stop: int) -> QTextCursor:
        cursor = QTextCursor(self)
        cursor.setPosition(max(0, min(start, self.length)))
        cursor.setPosition(min(stop, self.length), KEEP)
        return cursor

    def character_start(self, position: int) -> int:
        """The nearest position that is in the text, and not inside a surrogate pair."""
        position = max(0, min(position, self.length))
        if position and self.has_surrogate_pairs:
            pair = self.between(position - 1, position + 1)
            return position - (len(pair) == 1 and qt_length(pair) == 2)
        return position

    def between(self, start: int, stop: int) -> str:
        """The text with a line feed at each line end, so that positions count as Qt's do."""
        return self.span(start, stop).selectedText().replace(SEPARATOR, "\n")

    def searchable_text(self) -> str:
        """The whole text, as `between` gives it."""
        if self._searchable is None:
            self._searchable = self.toRawText().replace(SEPARATOR, "\n")
        return self._searchable

    def index_of(self, position: int) -> int:
        """Into `searchable_text`."""
        return len(self.between(0, position)) if self.has_surrogate_pairs else position

    def exact_text(self) -> str:
        """What to save."""
        raw = self.toRawText()
        return _with_line_ends(raw, self.line_end, self._odd_ends(0, raw))

    def copied_text(self, cursor: QTextCursor) -> str:
        """What to put on the clipboard, where Qt converts line feeds for the platform."""
        raw = cursor.selectedText()
        odd_ends = self._odd_ends(cursor.selectionStart(), raw)
        return _with_line_ends(raw, "\n", [odd for odd in odd_ends if odd[1] not in _NEWLINES])

    def take_edits(self) -> list[Edit | TypedSpans]:
        """Since the last time, for a copy of the text to follow."""
        edits, self._edits, edited, self._edited = self._edits, [], self._edited, None
        ends = (edited.selectionStart(), edited.selectionEnd()) if edited else ()
        numbers = [self.findBlock(end).blockNumber() for end in ends] or [0, -1]
        lines = range(numbers[0], numbers[1] + 1)
        few = map(self.findBlockByNumber, lines) if len(lines) <= _MOST_EDITED_LINES else None
        return [*edits, *self.typed.take_spans(few)]

    def _note_edit(self, position: int, _removed: int, added: int) -> None:
        # By whole lines, since Qt's counts of characters may overshoot.
        self._searchable = self._foreseen
        if self._foreseen is not None:
            position, added = 0, self.length
        first = self.findBlock(min(position, self.length))
        last = self.findBlock(min(position + added, self.length))
        lines = last.blockNumber() - first.blockNumber() + 1
        start, stop = first.position(), last.position() + last.length() - 1
        if self._foreseen is not None:
            raw = self._foreseen.replace("\n", SEPARATOR)
        elif lines == self.blockCount():
            raw = self.toRawText()  # It is quicker than a selection of all.
        else:
            raw = self.span(start, stop).selectedText()
        self.has_surrogate_pairs |= len(raw) < stop - start
        earlier = self._edited
        self._edited = self.span(
            min(start, earlier.selectionStart()) if earlier else start,
            max(stop, earlier.selectionEnd()) if earlier else stop,
        )
        replaced = lines + self._line_count - self.blockCount()
        self._line_count = self.blockCount()
        edit = Edit(first.blockNumber(), replaced, raw, self._odd_ends(start, raw))
        previous = self._edits[-1] if self._edits else None
        if (
            previous
            and (previous.first, replaced) == (edit.first, 1)
            and SEPARATOR not in previous.text
        ):
            edit = edit._replace(replaced=self._edits.pop().replaced)
        self._edits.append(edit)
        moves_fences = self.fence_lines.replace(edit.first, replaced, lines, raw)
        growth, self._length = self.length - self._length, self.length
        self.lines_replaced.emit(start, stop - growth, growth, moves_fences)

    def _odd_ends(self, start: int, raw: str) -> list[tuple[int, str]]:
        found = []
        block = self.findBlock(start)
        for line in range(raw.count(SEPARATOR) if self.has_odd_line_ends else 0):
            block = block.next()
            if odd := block.charFormat().stringProperty(_ODD_END):
                found.append((line, odd))
        return found

    def _insert(self, cursor: QTextCursor, text: str, usual: str, plain: QTextCharFormat) -> None:
        cursor.removeSelectedText()
        rest = text.replace(usual, "") if len(usual) > 1 else text
        runs = [text]
        if any(mark in rest for mark in _BREAKS if mark != usual):
            runs = _split_at_odd_ends(text, usual)
            self.has_odd_line_ends = True
        _insert_text(cursor, runs[0], plain)
        for line_end, run in zip(runs[1::2], runs[2::2], strict=True):
            marked = QTextCharFormat()
            marked.setProperty(_ODD_END, line_end)
            cursor.insertBlock(cursor.blockFormat(), marked)
            _insert_text(cursor, run, plain)


def _changed(text: str, changes: Sequence[Change]) -> str:
    parts, done = list[str](), 0
    for (start, stop), new in changes:
        parts += text[done:start], new
        done = stop
    return "".join([*parts, text[done:]])


def _commonest_line_end(text: str) -> str:
    if "\r" not in text:
        return "\n"
    pairs = text.count("\r\n")
    counts = (text.count("\n") - pairs, pairs, text.count("\r") - pairs)
    return _NEWLINES[counts.index(max(counts))]


def _changed_lines(old: str, new: str) -> tuple[str, str, str]:
    """`new` in three parts, of which the first and the last are whole lines of `old` too."""
    was, now = old.splitlines(keepends=True), new.splitlines(keepends=True)
    head = len(list(takewhile(bool, map(eq, was, now, strict=False))))
    tail = len(
        list(takewhile(bool, map(eq, reversed(was[head:]), reversed(now[head:]), strict=False)))
    )
    stop = len(now) - tail
    return "".join(now[:head]), "".join(now[head:stop]), "".join(now[stop:])


def _loaded_length(text: str) -> int:
    return qt_length(text) - text.count("\r\n")


def _insert_text(cursor: QTextCursor, text: str, look: QTextCharFormat) -> None:
    if text.startswith(BYTE_ORDER_MARKS):
        start = cursor.position()
        cursor.insertText(f" {text}", look)
        padding = QTextCursor(cursor)
        padding.setPosition(start)
        padding.setPosition(start + 1, KEEP)
        padding.removeSelectedText()
    else:
        cursor.insertText(text, look)


def _with_line_ends(raw: str, usual: str, odd_ends: list[tuple[int, str]]) -> str:
    if not odd_ends:
        return raw.replace(SEPARATOR, usual)
    lines = Lines()
    lines.apply(Edit(0, 1, raw, odd_ends))
    return lines.text(usual)


def _split_at_odd_ends(text: str, usual: str) -> list[str]:
    """Text, odd line end, text, and so on."""
    runs = []
    start = 0
    for end in _LINE_END.finditer(text):
        if end[0] != usual:
            runs += [text[start : end.start()], end[0]]
            start = end.end()
    return [*runs, text[start:]]
