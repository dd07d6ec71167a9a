"""Converts between places in a text as Python counts them and as Qt does."""

from collections.abc import Iterable

from PySide6.QtGui import QTextCursor

KEEP = QTextCursor.MoveMode.KeepAnchor


def qt_length(text: str) -> int:
    """Qt counts UTF-16 units where Python counts characters."""
    if text.isascii():
        return len(text)
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def qt_spans(
    text: str, spans: Iterable[tuple[int, int]], position: int = 0
) -> list[tuple[int, int]]:
    """Ascending spans of `text` as Qt counts them, for a text that starts at `position`."""
    converted = []
    done = 0
    for start, stop in spans:
        first = position + qt_length(text[done:start])
        position, done = first + qt_length(text[start:stop]), stop
        converted.append((first, position))
    return converted


def qt_substring(text: str, start: int, stop: int) -> str:
    start = max(0, start)
    if text.isascii():
        return text[start:stop]
    units = text.encode("utf-16-le", "surrogatepass")[2 * start : 2 * stop]
    return units.decode("utf-16-le", "replace")
