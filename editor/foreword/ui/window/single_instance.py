"""One running Foreword owns the drafts. A second start hands its files to the first."""

import contextlib
import os
import sys
import time
from pathlib import Path

import xxhash
from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from foreword.storage.folders import data_folder, make_data_folder

_SECONDS_TO_WAIT = 10
# Wayland raises a window only for the token that the launcher gave. Qt reads it from here.
ACTIVATION_TOKEN = "XDG_ACTIVATION_TOKEN"
_ANY_PROCESS = -1


class NoAnswerError(Exception):
    """Another copy has the data folder, and cannot be reached."""


class SingleInstance(QObject):
    """The lock on the data folder, and the socket on which its holder hears of other starts."""

    asked_to_open = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self._folder = data_folder().resolve()
        self._name = f"foreword-{xxhash.xxh3_64_hexdigest(bytes(self._folder))}"
        self._lock = QLockFile(str(self._folder / "running.lock"))
        self._lock.setStaleLockTime(0)
        # The socket's place depends on the temporary folder, which may differ for the next start.
        self._address = self._folder / "running.address"
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._receive)

    def claim(self) -> bool:
        """False if another copy runs. A folder that cannot be written is no reason not to start."""
        with contextlib.suppress(OSError):
            make_data_folder()
            # The system stops the removal while a process holds the file, whatever the file says.
            lock = self._lock
            if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
                self._listen()
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._server.close()
        with contextlib.suppress(OSError):
            self._address.unlink()
        self._lock.unlock()

    def hand_over(self, files: list[Path], token: str) -> bool:
        """False if the other copy has quit meanwhile, and this one has taken its place."""
        if sys.platform == "win32":
            from ctypes import windll

            windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        socket = QLocalSocket()
        # The other copy may have the lock and not be listening yet.
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                self._name = os.fsdecode(self._address.read_bytes()) or self._name
            socket.connectToServer(self._name)
            if socket.waitForConnected(100):
                socket.write(b"\0".join([os.fsencode(token), *map(bytes, files)]))
                socket.waitForBytesWritten()
                socket.disconnectFromServer()
                return True
            if self.claim():
                return False
            time.sleep(0.1)
        raise NoAnswerError(
            f"Another Foreword is using {self._folder}, and does not answer. It may be running on "
            "another computer. Quit that one first."
        )

    def _listen(self) -> None:
        for name in (self._name, str(self._folder / "running.socket")):
            QLocalServer.removeServer(name)
            if self._server.listen(name):
                self._address.write_bytes(os.fsencode(self._server.fullServerName()))
                return

    def _receive(self) -> None:
        socket = self._server.nextPendingConnection()

        def finish() -> None:
            token, *names = map(os.fsdecode, bytes(socket.readAll().data()).split(b"\0"))
            socket.deleteLater()
            if token:
                os.environ[ACTIVATION_TOKEN] = token
            self.asked_to_open.emit(list(map(Path, names)))

        socket.disconnected.connect(finish)
