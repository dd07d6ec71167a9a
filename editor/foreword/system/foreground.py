"""Gives the focus back to the program that had it. On Linux the window manager does that."""

import ctypes
import sys
from collections.abc import Callable


def note_foreground() -> Callable[[], object]:
    """Returns what brings the program that is now in front to the front again."""
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        window = user32.GetForegroundWindow()
        return lambda: user32.SetForegroundWindow(window)
    if sys.platform == "darwin":
        # A Mac program stays in front when its last window hides.
        workspace = _send(_objc("objc_getClass", "NSWorkspace"), "sharedWorkspace")
        program = _send(_send(workspace, "frontmostApplication"), "retain")
        return lambda: _send(program, "activateWithOptions:", 0)
    return lambda: None


def _objc(function: str, name: str) -> int | None:
    call = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)((function, ctypes.CDLL(None)))
    found: int | None = call(name.encode())
    return found


def _send(receiver: int | None, selector: str, *arguments: int) -> int | None:
    # On ARM, objc_msgSend must be called with the method's own number of arguments.
    prototype = ctypes.CFUNCTYPE(ctypes.c_void_p, *[ctypes.c_void_p] * (2 + len(arguments)))
    send = prototype(("objc_msgSend", ctypes.CDLL(None)))
    result: int | None = send(receiver, _objc("sel_registerName", selector), *arguments)
    return result
