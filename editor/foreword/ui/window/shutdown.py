"""Hears that the system wants Foreword to end, by a signal."""

import signal
import socket

from PySide6.QtCore import QObject, QSocketNotifier, Signal

from foreword.system.signals import ending_signals


class EndSignals(QObject):
    """A bridge from the signals that end a process to a Qt signal, between two events."""

    received = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Python's handlers wait while Qt does, so a socket wakes the event loop.
        self._heard, self._told = socket.socketpair()
        self._told.setblocking(False)
        signal.set_wakeup_fd(self._told.fileno())
        for number in ending_signals():
            signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(self._heard.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._hear)

    def _hear(self) -> None:
        self._heard.recv(64)
        self.received.emit()
