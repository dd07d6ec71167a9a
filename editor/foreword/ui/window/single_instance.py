"""One running Foreword owns the drafts. It hears the requests of later starts."""

import contextlib
import os
import time

import xxhash
from PySide6.QtCore import QCoreApplication, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from foreword.storage.folders import data_folder, make_data_folder
from foreword.system.hand_over import (
    ACTIVATION_TOKEN,
    KNOWS_OPTIONS,
    SECONDS_TO_ANSWER,
    HandOverError,
    Request,
    address_file,
    awaits_answer,
    hand_over,
)
from foreword.ui.widgets.worker import call_soon

_ANSWER_MS = 1000


class Caller(QObject):
    """The connection from one later start."""

    asked = Signal(object)  # its request
    left = Signal()

    def __init__(self, parent: QObject, socket: QLocalSocket) -> None:
        super().__init__(parent)
        self._socket, self._message = socket, b""
        self.is_waiting = False
        socket.setParent(self)
        socket.readyRead.connect(self._read)
        socket.disconnected.connect(self._part)

    def answer(self, status: int) -> None:
        if self.is_waiting:
            self.is_waiting = False
            self._socket.write(bytes([status]))
            self._socket.waitForBytesWritten(_ANSWER_MS)  # Foreword may be about to end.

    def hang_up(self) -> None:
        """Or the socket would signal its end while this object is being destroyed."""
        self._socket.blockSignals(True)
        self._socket.abort()

    def _read(self) -> None:
        self._message += bytes(self._socket.readAll().data())
        if awaits_answer(self._message) and not self.is_waiting:
            self.is_waiting = True
            self.asked.emit(Request.decode(self._message))

    def _part(self) -> None:
        if self._socket.bytesAvailable():
            self._read()
        self.is_waiting = False
        if not awaits_answer(self._message):
            self.asked.emit(Request.decode(self._message))
        self.left.emit()
        self.deleteLater()


class SingleInstance(QObject):
    """The lock on the data folder, and the socket on which its holder hears of other starts."""

    called = Signal(object, object)  # a request, and its caller

    def __init__(self) -> None:
        # Without a parent, Python's collector could destroy it on whichever thread runs next.
        super().__init__(QCoreApplication.instance())
        self._folder = data_folder().resolve()
        self._lock = QLockFile(str(self._folder / "running.lock"))
        self._lock.setStaleLockTime(0)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._receive)

    def claim_or_hand_over(self, request: Request) -> int | None:
        """None if this copy is to run. Another may be starting or quitting, and not listen."""
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        while not self._claim():
            if (status := hand_over(request)) is not None:
                return status
            if time.monotonic() > deadline:
                raise HandOverError(
                    f"Another Foreword is using {self._folder}, and does not answer. It may be "
                    "running on another computer. Quit that one first."
                )
            time.sleep(0.1)
        return None

    def stop_listening(self) -> None:
        self._server.close()
        with contextlib.suppress(OSError):
            address_file().unlink()

    def release(self) -> None:
        self.stop_listening()
        self._lock.unlock()
        for caller in self.findChildren(Caller):
            caller.hang_up()

    def _claim(self) -> bool:
        """False if another copy runs. A folder that cannot be written is no reason not to start."""
        with contextlib.suppress(OSError):
            make_data_folder()
            # The system stops the removal while a process holds the file, whatever the file says.
            lock = self._lock
            if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
                self._listen()
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def _listen(self) -> None:
        for name in (
            f"{KNOWS_OPTIONS}-{xxhash.xxh3_64_hexdigest(bytes(self._folder))}",
            str(self._folder / f"running.{KNOWS_OPTIONS}"),
        ):
            QLocalServer.removeServer(name)
            if self._server.listen(name):
                address_file().write_bytes(os.fsencode(self._server.fullServerName()))
                return

    def _receive(self) -> None:
        caller = Caller(self, self._server.nextPendingConnection())
        # Not inside the socket's signal, since a request may open a dialog.
        caller.asked.connect(lambda request: call_soon(self, self._pass_on, request, caller))

    def _pass_on(self, request: Request, caller: Caller) -> None:
        if request.token:
            os.environ[ACTIVATION_TOKEN] = request.token
        self.called.emit(request, caller)
