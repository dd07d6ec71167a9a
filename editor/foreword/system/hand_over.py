"""How a second start passes its request to the running Foreword. It must be quick, so no Qt.

A message is the activation token, the absolute paths and perhaps an option, with NULs between.
It ends with the connection. One with `--wait` ends there, and is answered with an exit status.
"""

import io
import os
import signal
import sys
import time
from pathlib import Path
from typing import NamedTuple

from foreword.storage.folders import data_folder

# Wayland raises a window only for the token that the launcher gave. Qt reads it from here.
ACTIVATION_TOKEN = "XDG_ACTIVATION_TOKEN"
OPEN, COMPOSE, WAIT, NO_WINDOW = "", "--compose", "--wait", "--no-window"
# In the socket's name. An earlier release would take an option for a file, and never answer.
KNOWS_OPTIONS = "foreword2"
SECONDS_TO_ANSWER = 10
_SECONDS_TO_START = 60
_ANY_PROCESS = -1


class HandOverError(Exception):
    """The running Foreword cannot do what was asked. The message is for the user."""


class Request(NamedTuple):
    """What a start of Foreword asks for."""

    option: str = OPEN
    files: tuple[Path, ...] = ()
    token: str = ""

    def encode(self) -> bytes:
        fields = [self.token, *map(str, self.files), *filter(None, [self.option])]
        return b"\0".join(map(os.fsencode, fields))

    @classmethod
    def decode(cls, message: bytes) -> Request:
        token, *names = map(os.fsdecode, message.split(b"\0"))
        option = names.pop() if names and names[-1].startswith("--") else OPEN
        return cls(option, tuple(map(Path, names)), token)


def awaits_answer(message: bytes) -> bool:
    return message.endswith(f"\0{WAIT}".encode())


def address_file() -> Path:
    """The socket's place depends on the temporary folder, which may differ for the next start."""
    return data_folder() / "running.address"


def hand_over(request: Request) -> int | None:
    """The exit status, or None if no Foreword listens."""
    try:
        address = os.fsdecode(address_file().read_bytes())
        connection = _connect(address)
    except OSError, ValueError:
        return None
    with connection:
        if request.option and KNOWS_OPTIONS not in Path(address).name:
            raise HandOverError(
                f"An older Foreword is running, which has no {request.option}. Quit it first."
            )
        if sys.platform == "win32":
            from ctypes import windll

            windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        try:
            connection.write(request.encode())
            connection.flush()
        except OSError:  # It is quitting.
            return None
        return _exit_status(connection) if request.option == WAIT else 0


def start_and_hand_over(request: Request, model: str) -> int:
    """In a process of its own, which can go on with other tabs when this one has returned."""
    import subprocess

    model = str(Path(model).absolute()) if Path(model).is_file() else model
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # It must hold neither the caller's pipes nor its folder, nor hear its Ctrl+C.
    editor = subprocess.Popen(
        [sys.executable, "-P", "-m", "foreword", NO_WINDOW, f"--model={model}"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path(sys.executable).parent,
        env=os.environ | {"FOREWORD_HOME": str(data_folder())},
        start_new_session=True,
        creationflags=flags,
    )
    deadline = time.monotonic() + _SECONDS_TO_START
    while (status := hand_over(request)) is None:
        if editor.poll() or time.monotonic() > deadline:
            raise HandOverError("Foreword did not start. Run `foreword` alone to see why.")
        time.sleep(0.02)
    return status


def _connect(address: str) -> io.BufferedIOBase:
    """Qt's local socket is a named pipe on Windows, and a Unix socket elsewhere."""
    if sys.platform == "win32":
        pipe = io.FileIO(address, "r+")
        return io.BufferedRWPair(pipe, pipe)
    import socket

    with socket.socket(socket.AF_UNIX) as link:  # The file keeps it open.
        link.settimeout(SECONDS_TO_ANSWER)
        link.connect(address)
        link.settimeout(None)
        return link.makefile("rwb")


def _exit_status(connection: io.BufferedIOBase) -> int:
    # Python's own handler would print a traceback, and on Windows cannot interrupt the read.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        answer = connection.read(1)
    except OSError:
        answer = b""
    if not answer and sys.stderr:
        print("Foreword ended before the file was closed.", file=sys.stderr)
    return answer[0] if answer else 1
