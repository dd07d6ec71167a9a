"""Tells typed text from opened or pasted text, so that only the writer's own is learned.

Typed characters carry a mark in their format, which follows them through edits and undo.
"""

import itertools
from collections.abc import Iterator

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

_TYPED = QTextFormat.Property.UserProperty + 2
# Stands for text that is not the writer's, so that what follows is not taken to start a line.
_GAP = "… "


class TypedText:
    def __init__(self, document: QTextDocument) -> None:
        self._document = document
        self.enabled = True
        # Only marks of the current round count, so that taking text needs no change to it.
        self._round = 1
        self._lines: list[QTextCursor] = []
        self.taken: list[str] = []  # in all rounds

    def mark(self, cursor: QTextCursor) -> QTextCharFormat:
        """The format for text about to be typed at `cursor`."""
        marked = QTextCharFormat()
        if self.enabled:
            marked.setProperty(_TYPED, self._round)
            line = self._document.findBlock(cursor.selectionStart())
            if not self._lines or self._lines[-1].block() != line:
                self._lines.append(QTextCursor(line))
                self._lines[-1].setKeepPositionOnInsert(True)
        return marked

    def take(self, caret: int) -> list[str]:
        """The passages typed since the last time, in whole words."""
        typed: dict[int, list[str]] = {}
        for cursor in self._lines:
            line = cursor.block()
            # Enter may have carried typed text on to the lines below.
            while line.isValid() and line.blockNumber() not in typed:
                runs = typed[line.blockNumber()] = list(self._typed_runs(line, caret))
                if not runs and line.length() > 1 and line != cursor.block():
                    break
                line = line.next()
        self._round += 1
        self._lines = []

        passages: list[str] = []
        continues = -1
        for number, runs in sorted(typed.items()):
            text = self._document.findBlockByNumber(number).text()
            for run in runs or ([] if text else [""]):
                if number == continues and not run.startswith(_GAP):
                    passages[-1] += f"\n{run}"
                else:
                    passages.append(run if number == 0 or run.startswith(_GAP) else f"…\n{run}")
                continues = number + 1 if text.endswith(run.removeprefix(_GAP)) else -1
        passages = [passage for passage in passages if passage.strip("…\n ")]
        self.taken += passages
        return passages

    def _typed_runs(self, line: QTextBlock, caret: int) -> Iterator[str]:
        units = line.text().encode("utf-16-le", "surrogatepass")

        def between(start: int, stop: int) -> str:
            return units[2 * start : 2 * stop].decode("utf-16-le", "replace")

        formats = line.textFormats()
        for is_typed, group in itertools.groupby(
            formats, lambda r: r.format.intProperty(_TYPED) == self._round
        ):
            ranges = list(group)
            start, stop = ranges[0].start, ranges[-1].start + ranges[-1].length
            if not is_typed:
                continue
            text = between(start, stop)
            # Letters added to someone else's word, or still being typed, are not a word.
            if start and not between(start - 1, start).isspace():
                text = text.partition(" ")[2]
            unfinished = line.position() + stop == caret and text[-1:].isalnum()
            if unfinished or between(stop, stop + 1).strip():
                text = text.rpartition(" ")[0]
            if text.strip():
                yield _GAP * bool(start) + text
