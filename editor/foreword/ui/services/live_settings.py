"""The settings in force, for every part that shows or changes them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from foreword.settings import Settings
from foreword.storage.folders import data_folder
from foreword.storage.records import RecordFile


class LiveSettings(QObject):
    """The owner of the settings and of their file."""

    changed = Signal()

    def __init__(self, parent: QObject, report: Callable[[str], None]) -> None:
        super().__init__(parent)
        path = data_folder() / "settings.json"
        self.were_stored = path.exists()
        self._file = RecordFile(Settings, path, report)
        self.current = self._file.read()

    def change(self, changes: Mapping[str, Any]) -> None:
        if (changed := replace(self.current, **changes)) != self.current:
            self.current = changed
            self.changed.emit()
            self._file.write(self.current)
