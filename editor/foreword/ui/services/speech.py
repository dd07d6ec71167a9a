"""Speaks text aloud, where the speech extra is installed."""

import importlib.util
import sys

from PySide6.QtCore import QObject, QProcess, QTextBoundaryFinder, Signal

from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.text_view import TextView

_REACH = 2000


class Speech(QObject):
    """A speaker of text, in a process of its own."""

    problem = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._process.finished.connect(self._report_failure)

    def say(self, text: str) -> None:
        if not importlib.util.find_spec("pyttsx3"):
            self.problem.emit(
                "Speech needs the speech extra: run `uv sync --extra speech` in Foreword's folder."
            )
        elif text.strip():
            self.stop()
            # Through a pipe: other users can read a command line.
            self._process.start(sys.executable, ["-P", "-m", "foreword.system.speak"])
            self._process.write(text.encode(errors="replace"))
            self._process.closeWriteChannel()

    def stop(self) -> None:
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished()
        self._process.blockSignals(False)

    def _report_failure(self, status: int) -> None:
        if status:
            said = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            self.problem.emit(f"Speech failed: {said.strip().rpartition(chr(10))[2]}")


def sentence_at_caret(view: TextView) -> str:
    """The selection, or else the sentence that the caret is in or has just ended."""
    cursor, buffer = view.textCursor(), view.buffer
    if cursor.hasSelection():
        return buffer.between(cursor.selectionStart(), cursor.selectionEnd())
    start = max(0, cursor.position() - _REACH)
    finder = QTextBoundaryFinder(
        QTextBoundaryFinder.BoundaryType.Sentence, buffer.between(start, cursor.position() + _REACH)
    )
    finder.setPosition(qt_length(buffer.between(start, cursor.position()).rstrip()))
    first = max(0, finder.toPreviousBoundary())
    finder.setPosition(first)
    return buffer.between(start + first, start + max(0, finder.toNextBoundary())).strip()
