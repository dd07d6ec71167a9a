"""Says why Foreword did not start. From a menu or an icon, nobody sees standard error."""

import shutil
import subprocess
import sys

_ERROR_ICON = 0x10
# Programs that show a message without Qt's help. The message comes last.
_MESSAGE_PROGRAMS = (
    ("osascript", "-e", "on run a", "-e", "display alert (item 1 of a)", "-e", "end run"),
    ("zenity", "--error", "--no-markup", "--title=Foreword", "--text"),
    ("kdialog", "--title=Foreword", "--error"),
    ("xmessage", "-center", "-title", "Foreword"),
)


def report_without_qt(message: str) -> None:
    if sys.stderr:
        print(message, file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            return
    if sys.platform == "win32":
        from ctypes import windll

        windll.user32.MessageBoxW(None, message, "Foreword", _ERROR_ICON)
    elif program := next((p for p in _MESSAGE_PROGRAMS if shutil.which(p[0])), None):
        subprocess.run([*program, message], stderr=subprocess.DEVNULL, check=False)
