"""The real `foreword` command, which also answers each line of input with what its window shows.

It answers once the number of keys that the line names have been released.
"""

import json
import sys

from PySide6.QtCore import QEvent, QObject, QSocketNotifier, QTimer
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from foreword import app
from foreword.ui.window import startup


class Watcher(QObject):
    def __init__(self, application):
        super().__init__(application)
        self._released = self._awaited = 0
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._answer)
        self._input = QSocketNotifier(0, QSocketNotifier.Type.Read, self)
        self._input.activated.connect(self._listen)
        application.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.KeyRelease and isinstance(watched, QWindow):
            self._released += not event.isAutoRepeat()
        return False

    def _listen(self):
        self._awaited += int(sys.stdin.readline() or 0)
        self._timer.start()

    def _answer(self):
        if self._released >= self._awaited and (window := QApplication.activeWindow()):
            self._timer.stop()
            area = window.area
            offers = [slot.offer for slot in area.bar.slots if slot.offer.text]
            bar = {offer.text: offer.key for offer in reversed(offers)}
            print(json.dumps({"page": area.view.toPlainText(), "bar": bar}), flush=True)


def start_watched(start_qt=startup.start_qt):
    Watcher(application := start_qt())
    return application


if __name__ == "__main__":
    startup.start_qt = start_watched
    sys.exit(app.main())
