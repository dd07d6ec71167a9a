"""Runs the builder in a process of its own, and shows how far it has come."""

import json
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from foreword.storage.scratch_folders import clear_abandoned
from foreword.ui.widgets.parts import button, row


class BuilderProcess(QObject):
    """A run of `foreword-models`, with its progress."""

    advanced = Signal()
    ended = Signal(bool, str)  # whether it succeeded, and what the user should know

    def __init__(self, parent: QObject, folder: Path) -> None:
        super().__init__(parent)
        self.folder = folder  # where its commands write
        self._process = QProcess(self)
        self._process.setReadChannel(QProcess.ProcessChannel.StandardError)
        self._process.readyRead.connect(self._read)
        self._process.finished.connect(self._finish)
        self._said: list[str] = []
        self.stage, self.percent = "", 0

    @property
    def is_running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, command: str, options: list[str], paths: list[str]) -> None:
        self._said = []
        arguments = [command, "--json-progress", *options, "--", *paths]
        self._process.start(sys.executable, ["-P", "-m", "foreword_builder", *arguments])
        self._advance("Starting", 0)

    def cancel(self) -> None:
        if self.is_running:
            self._said = ["Cancelled."]
            # On Windows a process without a window cannot be asked to end.
            self._process.kill()
            self._process.waitForFinished()

    def _advance(self, stage: str, percent: int) -> None:
        self.stage, self.percent = stage, percent
        self.advanced.emit()

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data()).decode(errors="replace").strip()
            event = json.loads(line) if line.startswith('{"') else {}
            if "stage" in event:
                self._advance(event["stage"], event["percent"])
            elif "left_out" in event:
                self._said.append(f"Left out: {event['left_out']}")
            else:
                self._said.append(event.get("summary", line))

    def _finish(self, status: int, how: QProcess.ExitStatus) -> None:
        self._read()
        clear_abandoned(self.folder)
        self.ended.emit(
            status == 0 and how == QProcess.ExitStatus.NormalExit, "\n".join(self._said)
        )


class BuilderProgress(QWidget):
    """A bar and a Cancel button, for as long as the builder runs."""

    def __init__(self, builder: BuilderProcess) -> None:
        super().__init__()
        self._builder = builder
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.setLayout(layout := row(self.bar, button("&Cancel", builder.cancel)))
        layout.setContentsMargins(0, 0, 0, 0)
        builder.advanced.connect(self._follow)
        builder.ended.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.bar.setFormat(f"{self._builder.stage}: %p%")
        self.bar.setValue(self._builder.percent)
        # To show it before it has a parent would open a window of its own.
        if self.parentWidget() or not self._builder.is_running:
            self.setVisible(self._builder.is_running)
