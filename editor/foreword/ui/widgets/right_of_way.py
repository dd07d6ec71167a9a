"""Holds background work while keys are coming. Python runs one thread at a time."""

import time

from PySide6.QtCore import QEvent, QObject

_QUIET_SECONDS = 0.12
_NAP_SECONDS = 0.01


class RightOfWay(QObject):
    """A note of the last key, for other threads to wait on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._held_until = 0.0

    def hold(self) -> None:
        self._held_until = time.monotonic() + _QUIET_SECONDS

    def release(self) -> None:
        """For work that the typing thread is about to wait for."""
        self._held_until = 0.0

    def give_way(self, more_seconds: float = 0) -> None:
        """For the other thread to call about every millisecond."""
        # Or a key would wait 5 ms for Python's lock before it could even be noted.
        time.sleep(0)
        while time.monotonic() < self._held_until + more_seconds:
            time.sleep(_NAP_SECONDS)

    def note_key(self, _event: QEvent) -> bool:
        self.hold()
        return False
