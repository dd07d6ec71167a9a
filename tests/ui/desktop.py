"""A virtual X desktop with the real `foreword` command on it."""

import os
import shutil
import subprocess
import sys
import time

import pytest

COMMAND = (
    [os.environ["FOREWORD_COMMAND"]]
    if "FOREWORD_COMMAND" in os.environ
    else [sys.executable, "-m", "foreword"]
)


def needs(*programs):
    """In CI on Linux a missing program fails the test, so that it is never skipped unseen."""
    must_run = sys.platform == "linux" and os.environ.get("CI")
    can_run = sys.platform == "linux" and all(map(shutil.which, programs))
    return pytest.mark.skipif(not (must_run or can_run), reason=f"needs {', '.join(programs)}")


needs_x = needs("Xvfb", "xdotool", "openbox")


def wait_for(condition, seconds=30):
    """Another process sends no signals to wait on."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self, folder):
        self.folder = folder
        self._processes = []
        self.environment = {k: v for k, v in os.environ.items() if k != "WAYLAND_DISPLAY"}
        screen = ["-screen", "0", "1280x900x24"]
        server = self.spawn(
            ["Xvfb", "-displayfd", "1", "-noreset", *screen], stdout=subprocess.PIPE
        )
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.environment["QT_QPA_PLATFORM"] = "xcb"
        ready = folder / "window-manager-ready"
        self.spawn(
            ["openbox", "--startup", f"touch '{ready}'"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_for(ready.exists)
        ready.unlink()

    def spawn(self, command, **options):
        self._processes.append(
            subprocess.Popen(command, env=self.environment, cwd=self.folder, **options)
        )
        return self._processes[-1]

    def start_editor(self, *arguments):
        editor = self.spawn([*COMMAND, *map(str, arguments)])
        # Under Wine, the window's process is not the one that was started.
        is_ours = ("getwindowfocus", "getwindowpid") if "WINEPREFIX" not in os.environ else ()
        wait_for(
            lambda: (
                editor.poll() is not None
                or (
                    self.xdotool(*is_ours) == str(editor.pid)
                    if is_ours
                    else "Foreword" in self.title
                )
            ),
            seconds=60,
        )
        assert editor.poll() is None
        return editor

    @property
    def title(self):
        return self.xdotool("getwindowfocus", "getwindowname")

    def use_keyboard(self, layout):
        self.xdotool("key", "shift")  # The layout goes to the keyboard that was last used.
        self.spawn(["setxkbmap", layout]).wait()

    def type(self, text):
        self.xdotool("type", "--delay", 30, text)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command,
            env=self.environment | {"LC_ALL": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
        ).stdout.strip()

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
            process.communicate(timeout=30)
