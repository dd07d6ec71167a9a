"""Runs slow jobs off the typing thread, and brings their results and failures back to it."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid


class _Mailbox(QObject):
    """The one sender that other threads use. To emit from an object being deleted would crash."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, call: Callable[[], object]) -> None:
        call()


_MAILBOX = _Mailbox()


def call_soon(owner: QObject, function: Callable[..., object], *arguments: object) -> None:
    """From any thread: has the typing thread call it, if `owner` is still there by then."""
    _MAILBOX.posted.emit(lambda: isValid(owner) and function(*arguments))


class Worker(QObject):
    """One thread that does jobs in the order given. Call its methods on the typing thread."""

    failed = Signal(str)

    def __init__(self, parent: QObject, purpose: str) -> None:
        """`purpose` ends "Something went wrong while ..."."""
        super().__init__(parent)
        self._purpose = purpose
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object] | None]] = deque()

    def submit[Result](
        self, job: Callable[[], Result], then: Callable[[Result], object] | None = None
    ) -> None:
        """`then` gets the result, on the typing thread."""
        self._jobs.append((future := self._thread.submit(job), then))
        future.add_done_callback(lambda _: call_soon(self, self._deliver))

    def wait(self) -> None:
        """Until every result is delivered, and those of the jobs that this leads to."""
        while self._jobs:
            self._jobs[0][0].exception()
            self._deliver()

    def _deliver(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            future, then = self._jobs.popleft()
            if error := future.exception():
                logging.getLogger(__name__).error(self._purpose, exc_info=error)
                cause = f"{type(error).__name__}: {error}"
                self.failed.emit(f"Something went wrong while {self._purpose} ({cause}).")
            elif then:
                then(future.result())
