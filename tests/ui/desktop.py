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
needs_x = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))) and not os.environ.get("CI"),
    reason="needs Xvfb, xdotool and openbox",
)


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
        wait_for(
            lambda: (
                editor.poll() is not None
                or self.xdotool("getwindowfocus", "getwindowpid") == str(editor.pid)
            )
        )
        assert editor.poll() is None
        return editor

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True
        ).stdout.strip()

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
            process.communicate()
