"""The real command on a real X server: offscreen tests miss absent libraries."""

import os
import signal
import subprocess
import sys

import pytest

from foreword.documents.drafts import read_draft
from foreword.prediction import open_predictor
from ui.desktop import COMMAND, needs_x, wait_for

# Of the middle of the first slot, from the window's bottom left corner.
FIRST_SLOT = (90, 60)


@needs_x
def test_write_a_paragraph_and_save_it(desktop, tmp_path):
    desktop.use_keyboard("de")
    editor = desktop.start_editor("letter.txt")

    def saved():
        return b"".join(path.read_bytes() for path in tmp_path.glob("letter.txt")).decode()

    def suggests():
        # The model loads after the window shows; until then Ctrl+1 does nothing.
        desktop.xdotool("key", "ctrl+1", "ctrl+s")
        return saved()

    wait_for(suggests)
    desktop.xdotool("key", "ctrl+a")
    desktop.type("Thank you very m\t. I have 2 cats, and 13 (or 45?) fish! Jürgen's caf")
    desktop.xdotool("key", "dead_acute", "e")
    desktop.type(' costs 7.80 €: "too much". I want to ')
    desktop.xdotool("key", "ctrl+2", "period", "Return")
    desktop.type("I live in New Y")
    height = int(desktop.xdotool("getactivewindow", "getwindowgeometry").rpartition("x")[2])
    x, y = FIRST_SLOT
    desktop.xdotool("getactivewindow", "mousemove", "--window", "%1", x, height - y, "click", 1)
    desktop.xdotool("key", "period", "ctrl+s")
    wait_for(lambda: "New" in saved())
    start = "Thank you very much. I have 2 cats, and 13 (or 45?) fish! Jürgen's café costs 7.80 €: "
    start += '"too much". I want to '
    second = open_predictor("en").suggest(start)[1].text
    assert saved() == f"{start}{second}.\nI live in New York."
    desktop.xdotool("key", "ctrl+q")
    assert editor.wait(30) == 0


@needs_x
def test_a_second_start_opens_its_file_in_the_first_window(desktop, tmp_path):
    desktop.start_editor()
    (tmp_path / "elsewhere").mkdir()
    desktop.environment["TEMP" if "WINEPREFIX" in os.environ else "TMPDIR"] = str(
        tmp_path / "elsewhere"
    )
    assert desktop.spawn([*COMMAND, "second.txt"]).wait(30) == 0
    wait_for(lambda: desktop.title.startswith("second.txt"))


@needs_x
@pytest.mark.parametrize("lock", [b"", b"4321\nforeword\nanother-machine\n"])
def test_a_lock_that_nobody_holds_does_not_stop_it(desktop, home, lock):
    (home / "running.lock").write_bytes(lock)
    desktop.start_editor()
    assert desktop.title == "Untitled — Foreword"


@needs_x
def test_a_failure_to_start_shows_a_message(desktop):
    failing = "from foreword import app; app._run = lambda *_: 1 / 0; raise SystemExit(app.main())"
    editor = desktop.spawn([sys.executable, "-c", failing], stderr=subprocess.DEVNULL)
    wait_for(lambda: desktop.title == "Foreword")
    desktop.xdotool("key", "Return")
    assert editor.wait(30) == 1


@needs_x
def test_an_untitled_draft_is_back_after_a_real_kill(desktop, home):
    editor = desktop.start_editor()
    desktop.xdotool("type", "q")
    wait_for(lambda: any(home.glob("drafts/*.draft")))
    editor.kill()
    editor.wait()
    desktop.start_editor()
    wait_for(lambda: desktop.title.startswith("Untitled*"))


@needs_x
@pytest.mark.parametrize(
    ("name", "keys"), [("SIGTERM", "End"), ("SIGHUP", "End"), ("SIGTERM", "ctrl+w")]
)
def test_a_signal_keeps_the_last_keys_and_ends_it_quietly(desktop, home, name, keys):
    editor = desktop.start_editor()

    def suggests():
        desktop.xdotool("key", "ctrl+1")
        return desktop.title.startswith("Untitled*")

    wait_for(suggests)
    desktop.type("and we met Okonkwo there.")
    desktop.xdotool("key", keys)
    editor.send_signal(getattr(signal, name))
    assert editor.wait(30) == 0
    [draft] = home.glob("drafts/*")
    assert read_draft(draft)[1].endswith("we met Okonkwo there.")
    assert b"Okonkwo" in (home / "profile/en.habits").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_without_a_desktop_it_explains_and_does_not_abort():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY")
    environment = {k: v for k, v in os.environ.items() if k not in hidden}
    environment["QT_QPA_PLATFORM"] = "xcb"
    result = subprocess.run(COMMAND, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Foreword ")
