"""Keeps track of the lines that open or close a block of code, from the edits alone."""

from bisect import bisect_left

from foreword.documents.lines import SEPARATOR
from foreword.prediction import FENCE_LINE, fenced_spans


class FenceLines:
    """The fence lines of one text, by line number."""

    def __init__(self) -> None:
        self._numbers: list[int] = []
        self._lines: list[str] = []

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
        differs = lines != self._lines[start:stop]
        self._lines[start:stop] = lines
        if growth := new_count - old_count:
            self._numbers[stop:] = [number + growth for number in self._numbers[stop:]]
        self._numbers[start:stop] = numbers
        return differs

    def above(self, number: int) -> list[str]:
        return self._lines[: bisect_left(self._numbers, number)]


def open_fence(fence_lines: list[str]) -> str:
    """The one that the others leave open, with its line end, or nothing."""
    text = "\n".join([*fence_lines, ""])
    unclosed = (start for start, stop in fenced_spans(text) if stop == len(text))
    return "".join(text[start : text.index("\n", start) + 1] for start in unclosed)
