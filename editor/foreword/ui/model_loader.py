"""Opens the predictor off the typing thread, since importing NumPy outlasts showing the window."""

import threading
from pathlib import Path

from PySide6.QtCore import QObject, Signal


class ModelLoader(QObject):
    loaded = Signal(object)
    failed = Signal(str)

    def load(self, model: str | Path) -> None:
        threading.Thread(target=self._load, args=(model,)).start()

    def _load(self, model: str | Path) -> None:
        from foreword.prediction import ModelError, open_predictor

        try:
            self.loaded.emit(open_predictor(model))
        except ModelError as error:
            self.failed.emit(str(error))
