"""One running Foreword owns the drafts. A second start hands its files to the first."""

import contextlib
import os
import sys
import time
from pathlib import Path

import xxhash
from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from foreword.folders import data_folder

_SECONDS_TO_WAIT = 10


class SingleInstance(QObject):
    asked_to_open = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self._folder = data_folder().resolve()
        self._name = f"foreword-{xxhash.xxh3_64_hexdigest(bytes(self._folder))}"
        self._lock = QLockFile(str(self._folder / "running.lock"))
        self._lock.setStaleLockTime(0)  # It is stale only once its process has gone.
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._receive)

    def claim(self) -> bool:
        """False if another copy runs. A folder that cannot be written is no reason not to start."""
        with contextlib.suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._lock.tryLock(0):
            QLocalServer.removeServer(self._name)
            self._server.listen(self._name)
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def hand_over(self, files: list[Path]) -> None:
        socket = QLocalSocket()
        # The other copy may have the lock and not be listening yet.
        for _ in range(_SECONDS_TO_WAIT * 10):
            socket.connectToServer(self._name)
            if socket.waitForConnected(100):
                socket.write(b"\0".join(map(bytes, files)))
                socket.waitForBytesWritten()
                socket.disconnectFromServer()
                return
            time.sleep(0.1)
        sys.exit(f"Foreword is already running but does not answer. Its lock is in {self._folder}.")

    def _receive(self) -> None:
        socket = self._server.nextPendingConnection()

        def finish() -> None:
            names = bytes(socket.readAll().data()).split(b"\0")
            socket.deleteLater()
            self.asked_to_open.emit([Path(os.fsdecode(name)) for name in names if name])

        socket.disconnected.connect(finish)
