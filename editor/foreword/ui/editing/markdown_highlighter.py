"""Highlights the Markdown in sight.

The formats go on each line's layout, as a QSyntaxHighlighter's do, so the document does not change.
That class itself would read the whole text at each opening, paste or new fence.
"""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QTextBlock, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QPlainTextEdit

from foreword.prediction import Markup, MarkupSpan, markup_in_line
from foreword.ui.editing.fence_lines import with_neighbours
from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.text_buffer import TextBuffer
from foreword.ui.widgets.theme import Theme

_LONGEST_LINE = 5000  # Qt is slow to lay out a line with very many formats.
# Bold text may wrap anew, which is better done before it comes into sight.
_LINES_BEYOND_SIGHT = 5
_Range = tuple[int, int, QTextCharFormat]  # with its start and length


class MarkdownHighlighter(QObject):
    """The keeper of the formats of the lines in sight."""

    _outdated = Signal()

    def __init__(self, view: QPlainTextEdit, buffer: TextBuffer) -> None:
        super().__init__(view)
        self._view, self._buffer = view, buffer
        self._theme: Theme | None = None
        self._looks: dict[Markup, QTextCharFormat] = {}
        self._is_due = False
        self._line_count = 1
        # Unlike a timer, a queued call comes before the next paint.
        self._outdated.connect(self._format_sight, Qt.ConnectionType.QueuedConnection)
        buffer.lines_replaced.connect(self._follow_edit)
        view.verticalScrollBar().valueChanged.connect(self.refresh)

    def set_theme(self, theme: Theme | None) -> None:
        """None turns highlighting off."""
        if theme is not self._theme:
            self._theme, self._looks = theme, _looks(theme) if theme else {}
        self.refresh()

    def refresh(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._outdated.emit()

    def _follow_edit(self, start: int, stop: int, growth: int, moves_fences: bool) -> None:
        line, count = self._buffer.findBlock(start), self._buffer.blockCount()
        if moves_fences or count != self._line_count or stop + growth >= start + line.length():
            self._line_count = count
            self.refresh()
        elif self._format(line):
            # Its neighbours may be code because of it.
            self._format(line.previous())
            self._format(line.next())

    def _format_sight(self) -> None:
        self._is_due = False
        view = self._view
        first = max(0, view.firstVisibleBlock().blockNumber() - _LINES_BEYOND_SIGHT)
        most_in_sight = view.height() // view.fontMetrics().height()
        line = self._buffer.findBlockByNumber(first)
        for _ in range(most_in_sight + 2 * _LINES_BEYOND_SIGHT):
            if not line.isValid():
                break
            self._format(line)
            line = line.next()

    def _format(self, line: QTextBlock) -> bool:
        """Says whether anything changed."""
        if not line.isValid():
            return False
        layout, wanted = line.layout(), self._ranges(line)
        present = layout.formats()
        if not (wanted or present):
            return False
        shown = [(each.start, each.length, each.format) for each in present]
        if unfinished := layout.preeditAreaText():
            wanted = _around_preedit(wanted, shown, layout.preeditAreaPosition(), unfinished)
        if wanted == shown:
            return False
        layout.setFormats([_format_range(*each) for each in wanted])
        self._buffer.markContentsDirty(line.position(), line.length())
        return True

    def _ranges(self, line: QTextBlock) -> list[_Range]:
        if not self._looks or line.length() > _LONGEST_LINE:
            return []
        text, above, below = with_neighbours(line)
        if self._buffer.fence_lines.is_fenced(line):
            spans = [MarkupSpan(0, len(text), Markup.CODE)]
        else:
            spans = markup_in_line(text, above, below)
        return [
            (qt_length(text[:start]), qt_length(text[start:end]), self._looks[kind])
            for start, end, kind in spans
            if start < end
        ]


def _around_preedit(wanted: list[_Range], shown: list[_Range], at: int, text: str) -> list[_Range]:
    """An input method's unfinished text is in the layout too, with formats of its own."""
    added = qt_length(text)
    moved = []
    for start, length, look in wanted:
        if start >= at:
            moved.append((start + added, length, look))
        elif start + length > at:
            moved.append((start, length + added, look))
        else:
            moved.append((start, length, look))
    return moved + [each for each in shown if at <= each[0] and each[0] + each[1] <= at + added]


def _format_range(start: int, length: int, look: QTextCharFormat) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = start, length, look
    return made


def _looks(theme: Theme) -> dict[Markup, QTextCharFormat]:
    """No size or family changes, so that every line keeps its height."""
    looks = {kind: QTextCharFormat() for kind in Markup}
    looks[Markup.HEADING].setFontWeight(QFont.Weight.Bold)
    looks[Markup.STRONG].setFontWeight(QFont.Weight.Bold)
    looks[Markup.EMPHASIS].setFontItalic(True)
    looks[Markup.STRUCK].setFontStrikeOut(True)
    looks[Markup.QUOTE].setForeground(QColor(theme.quiet_text))
    looks[Markup.MARK].setForeground(QColor(theme.quiet_text))
    looks[Markup.LINK].setForeground(QColor(theme.accent))
    looks[Markup.CODE].setForeground(QColor(theme.code))
    return looks
