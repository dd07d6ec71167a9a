"""Starts Qt, and explains in place of Qt's abort when it cannot start."""

import gc
import os
import sys

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication


def start_qt() -> QApplication:
    said: list[str] = []

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            from foreword.system.libraries import why_no_window
            from foreword.system.start_failure import report_without_qt

            report_without_qt(why_no_window(said[0]))
            os._exit(1)  # Qt aborts as soon as this function returns.

    qInstallMessageHandler(listen)
    application = QApplication(["foreword"])
    qInstallMessageHandler(None)
    application.setApplicationName("Foreword")
    application.setDesktopFileName("foreword")
    application.setStyle("Fusion")
    application.setQuitOnLastWindowClosed(False)  # The editor decides that.
    # Background work must hand the interpreter to a key sooner than the usual 5 ms.
    sys.setswitchinterval(0.0001)
    # Each search for garbage holds up a key, and there is little to find.
    gc.set_threshold(50_000)
    return application
