"""The real command on a real X server, with git and with another program's field."""

import signal
import subprocess
import sys

import psutil
import pytest

from ui.desktop import COMMAND, needs, needs_x, wait_for

pytestmark = needs_x
FIELD = """
from PySide6.QtWidgets import QApplication, QLineEdit
application, field = QApplication([]), QLineEdit(windowTitle="Field: ")
field.textChanged.connect(lambda text: field.setWindowTitle(f"Field: {text}"))
field.show()
application.exec()
"""


def shows(desktop, title):
    wait_for(lambda: desktop.title.startswith(title), seconds=60)


def open_field(desktop):
    desktop.spawn([sys.executable, "-c", FIELD])
    shows(desktop, "Field:")


@pytest.fixture
def background_editors(desktop, home):
    """Lists those that `--wait` has started on this test's folder."""

    def listed():
        return [
            process
            for process in psutil.process_iter(["cmdline"])
            if "--no-window" in (process.info["cmdline"] or ())
            and process.environ().get("FOREWORD_HOME") == str(home)
        ]

    yield listed
    for process in listed():
        process.kill()


@pytest.mark.parametrize("is_running", [False, True])
def test_compose_delivers_to_the_field_that_had_the_focus(desktop, is_running):
    if is_running:
        desktop.start_editor()
    open_field(desktop)
    pasted = "Field: "
    for text in ("One.", "Two."):
        desktop.spawn([*COMMAND, "--compose"])
        shows(desktop, "Compose")
        desktop.type(text)
        desktop.xdotool("key", "F9")
        shows(desktop, "Field:")
        desktop.xdotool("key", "ctrl+v")
        shows(desktop, pasted := pasted + text)
    assert bool(desktop.xdotool("search", "--onlyvisible", "--name", "Untitled")) == is_running
    assert desktop.spawn(COMMAND).wait(30) == 0
    shows(desktop, "Untitled")


def test_a_copied_text_outlives_the_window_until_something_else_is_copied(desktop):
    open_field(desktop)
    editor = desktop.start_editor()
    desktop.type("Hello.")
    desktop.xdotool("key", "F9", "alt+F4")
    shows(desktop, "Field:")
    desktop.xdotool("key", "ctrl+v")
    shows(desktop, "Field: Hello.")
    desktop.xdotool("key", "ctrl+a", "ctrl+c")
    assert editor.wait(30) == 0


@needs("git")
@pytest.mark.parametrize("is_running", [False, True])
def test_git_commit(desktop, tmp_path, background_editors, is_running):
    git = ["git", "-C", tmp_path, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    if is_running:
        desktop.start_editor()
    desktop.environment["GIT_EDITOR"] = subprocess.list2cmdline([*COMMAND, "--wait"])
    commit = desktop.spawn([*git, "commit", "--allow-empty"], stdout=subprocess.PIPE)
    shows(desktop, "COMMIT_EDITMSG")
    desktop.type("Mend the gate")
    desktop.xdotool("key", "ctrl+s")
    assert commit.poll() is None
    desktop.xdotool("key", "ctrl+w")
    assert b"Mend the gate" in commit.communicate(timeout=30)[0]
    wait_for(lambda: not background_editors())
    assert bool(desktop.xdotool("search", "--onlyvisible", "--name", "Untitled")) == is_running


@pytest.mark.parametrize("ending", ["close", "interrupt"])
def test_the_editor_that_a_wait_started_outlives_it(desktop, background_editors, ending):
    waiting = desktop.spawn([*COMMAND, "--wait", "a.txt"], start_new_session=True)
    shows(desktop, "a.txt")
    desktop.xdotool("key", "ctrl+n", "x", "ctrl+Tab")
    if ending == "close":
        desktop.xdotool("key", "ctrl+w")
        assert waiting.wait(30) == 0
    else:
        waiting.send_signal(signal.SIGINT)
        assert waiting.wait(30) == -signal.SIGINT
        desktop.xdotool("key", "ctrl+w")
    shows(desktop, "Untitled*")


def test_a_crash_fails_the_wait(desktop, background_editors):
    waiting = desktop.spawn([*COMMAND, "--wait", "a.txt"], stderr=subprocess.PIPE)
    shows(desktop, "a.txt")
    background_editors()[0].kill()
    assert waiting.wait(30) == 1
