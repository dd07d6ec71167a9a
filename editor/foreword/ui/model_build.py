"""Runs the builder in a process of its own, and passes on how far it has come."""

import json
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

_MS_TO_CLEAR_UP = 5000


class ModelBuild(QObject):
    advanced = Signal(str, int)  # the stage, and its percentage
    ended = Signal(bool, str)  # whether there is a new model, and what the user should know

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process = QProcess(self)
        self._process.setReadChannel(QProcess.ProcessChannel.StandardError)
        self._process.readyRead.connect(self._read)
        self._process.finished.connect(self._finish)
        self._said: list[str] = []

    @property
    def is_running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, sources: list[Path], language: str, output: Path) -> None:
        self._said = []
        options = ["--json-progress", f"--language={language}", f"--output={output}", "--"]
        self._process.start(
            sys.executable, ["-P", "-m", "foreword_builder", "build", *options, *map(str, sources)]
        )

    def cancel(self) -> None:
        if self.is_running:
            self._said = ["Cancelled."]
            self._process.terminate()
            if not self._process.waitForFinished(_MS_TO_CLEAR_UP):
                self._process.kill()
                self._process.waitForFinished()

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data()).decode(errors="replace").strip()
            event = json.loads(line) if line.startswith('{"') else {}
            if "stage" in event:
                self.advanced.emit(event["stage"], event["percent"])
            else:
                self._said.append(f"Left out: {event['left_out']}" if event else line)

    def _finish(self, status: int, how: QProcess.ExitStatus) -> None:
        self._read()
        self.ended.emit(
            status == 0 and how == QProcess.ExitStatus.NormalExit, "\n".join(self._said)
        )
