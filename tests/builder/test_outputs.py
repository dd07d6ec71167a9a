"""What the commands write, and what they leave alone."""

import os
import signal
import subprocess
import sys
import time

import pytest

from foreword.storage.folders import make_data_folder
from foreword.storage.scratch_folders import clear_abandoned, scratch_folder
from support import SENTENCES, posix_only, random_text, run

BUILDER = [sys.executable, "-m", "foreword_builder"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    for name in ("a.txt", "notes.test.txt", "a.dev.txt", "texts/b.txt", "a.html", "a.zip.part"):
        (tmp_path / name).write_bytes(SENTENCES.encode())
    (tmp_path / "kenlm.arpa").write_bytes(b"\\data\\\nngram 1=3\n\n\\1-grams:\n-1\t<unk>\n")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "build notes.test.txt --test 0.3",
        "build a.txt --dev 0.3",
        "build a.txt --arpa a.txt",
        "build a.txt --arpa kenlm.arpa",
        "build a.txt --arpa a.fwm",
        "build texts --arpa texts/b.txt",
        "build a.txt --output texts/../a.txt",
        "build a.txt --dictionary notes.*.txt --output notes.fwm --test 0.3",
        "report a.txt --output a.html",
        "report texts --csv texts/b.txt",
        "report a.txt --csv report.html",
        "download --output a.zip --url http://127.0.0.1:9/",
    ],
)
def test_no_command_writes_over_an_input_or_a_file_of_the_users(folder, command):
    before = contents(folder)
    result = run(*command.split())
    assert result.exit_code == 1
    assert "left as it is" in result.output or "both named" in result.output
    assert contents(folder) == before


@pytest.mark.parametrize(
    "command",
    [
        "build texts -o texts/m.fwm --test 0.3 --arpa texts/m.txt",
        "report texts -o texts/r.html --csv texts/r.csv",
    ],
)
def test_a_command_replaces_its_own_files_and_does_not_read_them(folder, command):
    assert run(*command.split()).exit_code == 0
    first = contents(folder)
    (folder / "texts/b.txt").write_bytes(random_text(1, 50).encode())
    assert run(*command.split()).exit_code == 0
    assert contents(folder) != first
    (folder / "texts/b.txt").write_bytes(SENTENCES.encode())
    assert run(*command.split()).exit_code == 0
    assert [data for path, data in contents(folder).items() if path.suffix != ".fwm"] == [
        data for path, data in first.items() if path.suffix != ".fwm"
    ]


@posix_only
def test_all_that_is_made_from_the_users_text_is_private(folder, home):
    before = contents(folder)
    run("build", "a.txt", "--test", 0.3, "--arpa", "a.arpa")
    run("report", "a.txt", "--csv", "a.csv")
    assert [path.stat().st_mode & 0o77 for path in contents(folder).keys() - before] == [0] * 5
    home.chmod(0o755)
    assert make_data_folder().stat().st_mode & 0o77 == 0


@pytest.mark.parametrize("ending", ["kill", *["SIGHUP", "SIGTERM"] * (sys.platform != "win32")])
def test_a_stopped_build_leaves_nothing_by_the_next(folder, ending):
    with subprocess.Popen(
        [*BUILDER, "build", "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as build:
        assert build.stderr.readline().startswith(b"Reading")
        if ending == "kill":
            build.kill()
        else:
            build.send_signal(getattr(signal, ending))
            time.sleep(0.1)
    if ending == "kill":
        assert list(folder.glob(".*"))
        run("build", "a.txt")
    assert not list(folder.glob(".*"))


def test_a_running_builds_scratch_is_not_cleared(folder):
    with scratch_folder(folder) as scratch:
        clear_abandoned(folder)
        assert scratch.is_dir()


def command_output(*arguments):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONWARNINGS": "always"}
    result = subprocess.run([*BUILDER, *arguments], capture_output=True, env=environment)
    return result.stdout.decode(), result.stderr.decode()


def test_output_is_utf_8_and_without_warnings_whatever_the_system():
    printed, errors = command_output("suggest", "ru", "Большое спас")
    assert "спасибо" in printed
    assert errors == ""
    assert "письмо.txt does not exist" in command_output("build", "письмо.txt")[1]


def test_brackets_in_a_name_are_no_wildcards(folder):
    (folder / "n[1].txt").write_bytes(b"the garlic\n")
    (folder / "n1.txt").write_bytes(b"the garden\n")
    command_output("build", "n[1].txt", "--dictionary", "n[1].txt", "-o", "n.fwm")
    printed = run("suggest", "n.fwm", "the gar").output
    assert "garlic" in printed
    assert "garden" not in printed
