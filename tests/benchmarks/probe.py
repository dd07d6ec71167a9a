"""Starts the editor or a bare window, and prints when it is ready and how much memory it takes.

Usage: probe.py bare|ours|compose [FILE_OF_KEYS...]
It imports nothing that the bare window would not, until the times are taken.
"""

import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit


def press(key):
    code = Qt.Key.Key_Return if key == "\n" else 0
    event = QKeyEvent(QEvent.Type.KeyPress, code, Qt.KeyboardModifier.NoModifier, key)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    QApplication.processEvents()


class Watcher(QObject):
    """Waits until the text has the focus and a key's letter is painted, then for suggestions."""

    def __init__(self, view, has_suggestions):
        super().__init__(view)
        self._view, self._has_suggestions = view, has_suggestions
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def _look(self):
        if self._view.document().isEmpty():
            if self._view.hasFocus():
                press("T")
                print(time.time())
        elif self._has_suggestions():
            self._timer.stop()
            QApplication.processEvents()
            print(time.time())
            self._type()

    def _type(self):
        for name in sys.argv[2:]:
            import psutil

            with open(name, encoding="utf-8") as file:  # noqa: PTH123 - pathlib is slow to import
                for key in file.read():
                    press(key)
            print(psutil.Process().memory_info().rss)
        sys.stdout.flush()
        os._exit(0)


def bare():
    application = QApplication([])
    view = QPlainTextEdit()
    view.resize(920, 660)
    view.show()
    Watcher(view, lambda: True)
    application.exec()


def ours():
    from foreword.app import main
    from foreword.ui.window.main_window import Window

    def show(window):
        super(Window, window).show()
        Watcher(window.area.view, lambda: window.area.bar.words)

    Window.show = show
    main([])


def compose():
    """Says when the main window suggests. The times are of the small one, once it is asked for."""
    from foreword.app import main
    from foreword.ui.window.compose_window import ComposeWindow
    from foreword.ui.window.main_window import Window

    def show_main(window):
        def look():
            if window.area.bar.words:
                timer.stop()
                print("running", flush=True)

        super(Window, window).show()
        (timer := QTimer(window, interval=500)).timeout.connect(look)
        timer.start()

    def show(window):
        super(ComposeWindow, window).show()
        Watcher(window.area.view, lambda: window.area.bar.words)

    Window.show, ComposeWindow.show = show_main, show
    main([])


{"bare": bare, "ours": ours, "compose": compose}[sys.argv[1]]()
