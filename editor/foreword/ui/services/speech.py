"""Speaks text aloud, where the speech extra is installed."""

import importlib.util
import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QProcess, Signal

# Anything shorter is over before another process could start.
_WORTH_CUTTING_SHORT = 40
_MOST_WORDS_BEHIND = 3
_EXIT_MS = 1000
_MISSING = "Speech needs the speech extra: run `uv sync --extra speech` in Foreword's folder."


def can_speak() -> bool:
    return bool(importlib.util.find_spec("pyttsx3"))


class Speech(QObject):
    """A speaker of text, in a process that stays for the next words."""

    problem = Signal(str)
    failed = Signal()

    def __init__(self, parent: QObject, language: Callable[[], str]) -> None:
        """`language` gives that of the text which is about to be said."""
        super().__init__(parent)
        self._language = language
        self._process: QProcess | None = None
        self._is_broken = False  # then only a command tries again, so that it is said once
        self._saying = ""
        self._then: Callable[[], object] | None = None
        # What waits: finished words, and after them the latest other text.
        self._words: list[str] = []
        self._latest: tuple[str, Callable[[], object] | None] | None = None

    def prepare(self) -> None:
        """Starts the process ahead of the first word."""
        if self._process or self._is_broken:
            return
        if not can_speak():
            self._fail(_MISSING)
            return
        process = self._process = QProcess(self)
        process.readyReadStandardOutput.connect(partial(self._hear, process))
        process.finished.connect(partial(self._bury, process))
        process.start(sys.executable, ["-P", "-m", "foreword.system.speak"])

    def say(self, text: str, then: Callable[[], object] | None = None) -> None:
        """For a command: in place of anything else. `then` is called when it has been said."""
        self._is_broken = False
        self.stop()
        self.prepare()
        self._latest = text, then
        self._go_on()

    def mention(self, text: str) -> None:
        """When there is time, and unless something newer has come by then."""
        if not self._then:
            self._latest = text, None
            self._go_on()

    def echo(self, word: str) -> None:
        self._words, self._latest = [*self._words, word][-_MOST_WORDS_BEHIND:], None
        self._go_on()

    def stop(self) -> None:
        self._words, self._latest, self._then = [], None, None
        if len(self._saying) > _WORTH_CUTTING_SHORT:
            self._dismiss()
            self.prepare()

    def close(self) -> None:
        self._is_broken = True
        self._dismiss()
        for process in self.findChildren(QProcess):
            if not process.waitForFinished(_EXIT_MS):
                process.kill()
                process.waitForFinished()

    def _dismiss(self) -> None:
        """The end of its input silences the process, and any player that it has started."""
        if self._process:
            self._process.closeWriteChannel()
        self._process, self._saying, self._then = None, "", None

    def _go_on(self) -> None:
        if self._saying or not (self._words or self._latest):
            return
        if self._words:
            text, self._words = " ".join(self._words), []
        else:
            (text, self._then), self._latest = self._latest or ("", None), None
        if line := " ".join(text.split()):
            self.prepare()
            if self._process:
                self._saying = line
                # Through a pipe: other users can read a command line.
                self._process.write(f"{self._language()} {line}\n".encode(errors="replace"))

    def _hear(self, process: QProcess) -> None:
        if process is self._process and process.readAllStandardOutput().size():
            then, self._then, self._saying = self._then, None, ""
            if then:
                then()
            self._go_on()

    def _bury(self, process: QProcess, *_status: object) -> None:
        if process is self._process:
            said = bytes(process.readAllStandardError().data()).decode(errors="replace")
            self._dismiss()
            self._fail(f"Speech failed: {said.strip().rpartition(chr(10))[2]}")
        process.deleteLater()

    def _fail(self, problem: str) -> None:
        self._is_broken = True
        self.problem.emit(problem)
        self.failed.emit()
