"""Keeps track of the lines that open or close a block of code, from the edits alone."""

from bisect import bisect_left

from PySide6.QtGui import QTextBlock

from foreword.documents.lines import SEPARATOR
from foreword.prediction import FENCE_LINE, INDENTS, fence_after


class FenceLines:
    """The fence lines of one text, by line number."""

    def __init__(self) -> None:
        self._numbers: list[int] = []
        self._lines: list[str] = []
        # The fence that is open before each of them, as far down as anyone has asked.
        self._open = [""]

    def replace(self, first: int, old_count: int, new_count: int, raw: str) -> bool:
        """For lines that became `raw`. Says whether the text below may now be read otherwise."""
        numbers, lines = [], []
        if "```" in raw or "~~~" in raw:
            text, number, done = raw.replace(SEPARATOR, "\n"), first, 0
            for line in FENCE_LINE.finditer(text):
                number, done = number + text.count("\n", done, line.start()), line.start()
                numbers.append(number)
                lines.append(line[0])
        start, stop = (bisect_left(self._numbers, n) for n in (first, first + old_count))
        if differs := lines != self._lines[start:stop]:
            del self._open[start + 1 :]
        self._lines[start:stop] = lines
        if growth := new_count - old_count:
            self._numbers[stop:] = [number + growth for number in self._numbers[stop:]]
        self._numbers[start:stop] = numbers
        return differs

    def open_above(self, number: int) -> str:
        """The fence that is open where that line starts, with a line end, or nothing."""
        count = bisect_left(self._numbers, number)
        for line in self._lines[len(self._open) - 1 : count]:
            self._open.append(fence_after(self._open[-1], line))
        return self._open[count] and f"{self._open[count]}\n"

    def is_fenced(self, line: QTextBlock) -> bool:
        """Whether it is in a block of code, or is one of its fences."""
        if not self._numbers:
            return False
        number = line.blockNumber()
        return bool(self.open_above(number) or self.open_above(number + 1))


def with_neighbours(line: QTextBlock) -> tuple[str, str, str]:
    """Its text, and that above and below where those bear on whether it is code."""
    text = line.text()
    if text.startswith(INDENTS):
        return text, line.previous().text(), line.next().text()
    return text, "", ""
