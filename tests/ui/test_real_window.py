"""The real command on a real X server: offscreen tests miss absent libraries."""

import os
import subprocess
import sys

import pytest

from ui.desktop import COMMAND, needs_x, wait_for

# Of the middle of the first slot, from the window's bottom left corner.
FIRST_SLOT = (90, 60)


@needs_x
def test_type_accept_and_save(desktop, tmp_path):
    letter = tmp_path / "letter.txt"
    editor = desktop.start_editor(letter)

    def saved():
        return letter.read_text() if letter.exists() else ""

    def suggests():
        # The model loads after the window shows; until then Ctrl+1 does nothing.
        desktop.xdotool("key", "ctrl+1", "ctrl+s")
        return saved()

    wait_for(suggests)
    desktop.xdotool("key", "ctrl+a")
    desktop.xdotool("type", "Thank you very m\t. I live in New Y")
    height = int(desktop.xdotool("getactivewindow", "getwindowgeometry").rpartition("x")[2])
    x, y = FIRST_SLOT
    desktop.xdotool("getactivewindow", "mousemove", "--window", "%1", x, height - y, "click", 1)
    desktop.xdotool("key", "period", "ctrl+s")
    wait_for(lambda: saved() == "Thank you very much. I live in New York.")
    desktop.xdotool("key", "ctrl+q")
    assert editor.wait(30) == 0


@needs_x
def test_a_second_start_opens_its_file_in_the_first_window(desktop, tmp_path):
    desktop.start_editor()
    assert desktop.spawn([*COMMAND, "second.txt"]).wait(30) == 0
    wait_for(lambda: desktop.xdotool("getactivewindow", "getwindowname").startswith("second.txt"))


@needs_x
def test_c7_an_untitled_draft_is_back_after_a_real_kill(desktop, home):
    editor = desktop.start_editor()
    desktop.xdotool("type", "q")
    wait_for(lambda: any(home.glob("drafts/*.draft")))
    editor.kill()
    editor.wait()
    desktop.start_editor()
    wait_for(lambda: desktop.xdotool("getactivewindow", "getwindowname").startswith("Untitled*"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_without_a_desktop_it_explains_and_does_not_abort():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY")
    environment = {k: v for k, v in os.environ.items() if k not in hidden}
    environment["QT_QPA_PLATFORM"] = "xcb"
    result = subprocess.run(COMMAND, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Foreword ")
