"""Real second starts, which call an editor in the tests' own process. These run on any system."""

import os
import subprocess
import sys

import pytest
from PySide6.QtNetwork import QLocalServer

from foreword.system.hand_over import Request, address_file
from foreword.ui.window.single_instance import SingleInstance

FOREWORD = [sys.executable, "-m", "foreword"]


@pytest.fixture
def instance(writer):
    listening = SingleInstance()
    assert listening.claim_or_hand_over(Request()) is None
    listening.called.connect(writer.editor.serve)
    yield listening
    listening.release()


@pytest.fixture
def spawn(tmp_path):
    processes = []

    def spawn(*command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        processes.append(subprocess.Popen(command, cwd=tmp_path, **pipes))
        return processes[-1]

    yield spawn
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def wait_on(writer, instance, spawn):
    def wait_on(*names):
        process = spawn(*FOREWORD, "--wait", *names)
        writer.wait_until(lambda: "waiting" in writer.notice)
        return process

    return wait_on


def status_of(process, writer):
    writer.wait_until(lambda: process.poll() is not None)
    return process.returncode


def test_compose_is_handed_over_without_qt_or_numpy(writer, instance, spawn):
    script = (
        "import sys; from foreword.app import main; main(['--compose']);"
        "sys.exit('PySide6' in sys.modules or 'numpy' in sys.modules)"
    )
    assert status_of(spawn(sys.executable, "-c", script), writer) == 0
    writer.wait_until(lambda: writer.editor.composer)
    assert writer.editor.composer.isVisible()


def test_wait_returns_when_the_last_of_its_tabs_closes(writer, wait_on, tmp_path):
    writer.type("my own")
    process = wait_on("é --wait.txt", "new.txt")
    writer.type("hello")
    writer.press(writer.window.tabs.current.notice, "Save and Close")
    assert (tmp_path / "new.txt").read_text() == "hello"
    assert (writer.window.tabs.current.name, process.poll()) == ("é --wait.txt", None)
    writer.type("{Ctrl+W}")
    assert (status_of(process, writer), writer.text) == (0, "my own")


def test_a_waited_file_is_not_listed_and_does_not_come_back(writer, wait_on, start):
    wait_on("COMMIT_EDITMSG")
    writer.type("Mend it{Ctrl+S}")
    writer.crash()
    window = start().window
    assert (window.session.recent, window.tabs.current.path) == ([], None)


def test_a_file_that_is_open_already_keeps_its_tab(writer, wait_on, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"text")
    process = wait_on("a.txt")
    assert (writer.window.tabs.count(), writer.window.session.recent) == (1, [str(path)])
    writer.type("{Ctrl+W}")
    assert status_of(process, writer) == 0


def test_after_save_as_it_still_waits_for_the_tab(writer, wait_on, tmp_path):
    process = wait_on("a.txt")
    writer.will_save_as(tmp_path / "b.txt")
    writer.type("text{Ctrl+Shift+S}")
    assert (process.poll(), writer.window.session.recent) == (None, [str(tmp_path / "b.txt")])
    writer.type("{Ctrl+W}")
    assert status_of(process, writer) == 0


@pytest.mark.parametrize(("answer", "status"), [("Save", 0), ("Discard", 0), ("Keep as Draft", 1)])
def test_quitting_ends_the_wait(writer, wait_on, answer, status):
    process = wait_on("a.txt")
    writer.will_answer(answer)
    writer.type("text{Ctrl+Q}")
    assert status_of(process, writer) == status


def test_being_ended_by_the_system_fails_the_wait(writer, wait_on):
    process = wait_on("a.txt")
    writer.editor.leave()
    assert status_of(process, writer) == 1


def test_a_refused_file_fails_the_wait(writer, instance, spawn, tmp_path):
    (tmp_path / "a.bin").write_bytes(bytes(range(256)) * 4)
    writer.will_answer("OK")
    assert status_of(spawn(*FOREWORD, "--wait", "a.bin"), writer) == 1


def test_the_text_stays_when_the_caller_gives_up(writer, wait_on):
    process = wait_on("a.txt")
    writer.type("text")
    process.terminate()
    writer.wait_until(lambda: "stopped waiting" in writer.notice)
    assert writer.text == "text"


def test_an_older_copy_gets_files_as_it_expects_and_no_options(writer, spawn, tmp_path):
    server = QLocalServer(writer.window)
    assert server.listen(f"foreword-{os.urandom(8).hex()}")
    address_file().write_bytes(os.fsencode(server.fullServerName()))
    assert status_of(spawn(*FOREWORD, "a.txt"), writer) == 0
    writer.wait_until(server.hasPendingConnections)
    socket = server.nextPendingConnection()
    writer.wait_until(socket.bytesAvailable)
    assert socket.readAll().data().split(b"\0")[1:] == [bytes(tmp_path / "a.txt")]

    script = "from foreword import app; app._fail = print; app.main(['--wait', 'a.txt'])"
    status_of(process := spawn(sys.executable, "-c", script), writer)
    assert process.stdout.read().startswith(b"An older Foreword is running")


def test_the_window_is_made_without_numpy():
    script = (
        "import os, sys; from foreword.ui.window.startup import start_qt; start_qt();"
        "from foreword.ui.window.editor import Editor, Window; editor = Editor('en');"
        "Window(editor.shared).show(); os._exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
