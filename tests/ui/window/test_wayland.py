"""The real command under sway, a Wayland compositor, without X."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from ui.desktop import COMMAND, needs, wait_for


@pytest.fixture
def spawn(tmp_path):
    """Starts a program as a client of a compositor that has no screen."""
    with ExitStack() as stack:
        # Not in tmp_path, which only its owner can enter: sway refuses to run as root.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "config").write_text("xwayland disable\noutput HEADLESS-1 resolution 1280x900\n")
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, **user)
        environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
        environment |= {"XDG_RUNTIME_DIR": str(folder), "QT_QPA_PLATFORM": "wayland"}

        def spawn(command, variables=None, **options):
            options = {"env": environment | (variables or {}), "cwd": tmp_path, **options}
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "HOME": str(folder)}
        headless["WLR_LIBINPUT_NO_DEVICES"] = "1"
        spawn(["sway", "-c", "config"], headless, cwd=folder, stderr=subprocess.DEVNULL, **user)
        environment["WAYLAND_DISPLAY"] = wait_for(lambda: list(folder.glob("wayland-?")))[0].name
        spawn(["wtype", "-s", "600000", "-k", "Shift_L"])  # Keeps a keyboard on the seat.
        yield spawn


@needs("sway", "wtype")
def test_type_accept_save_and_be_raised_by_a_second_start(spawn, tmp_path):
    letter, log = tmp_path / "letter.txt", tmp_path / "requests.log"
    with log.open("wb") as file:
        spawn([*COMMAND, letter], {"WAYLAND_DEBUG": "client"}, stderr=file)

    def press(*keys):
        spawn(
            ["wtype", "-s", "200", "-d", "20", *keys, "-M", "ctrl", "-k", "s", "-m", "ctrl"]
        ).wait()
        return letter.read_text(encoding="utf-8") if letter.exists() else ""

    wait_for(lambda: press("-M", "ctrl", "-k", "1", "-m", "ctrl"))
    press("-M", "ctrl", "-k", "a", "-m", "ctrl", "2 cafés. Thank you very m", "-k", "Tab", "!")
    wait_for(lambda: letter.read_text(encoding="utf-8") == "2 cafés. Thank you very much!")

    assert spawn(COMMAND, {"XDG_ACTIVATION_TOKEN": "from-the-launcher"}).wait(30) == 0
    wait_for(lambda: b'.activate("from-the-launcher"' in log.read_bytes())
