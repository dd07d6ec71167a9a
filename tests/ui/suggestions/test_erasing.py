"""Erase All and Forget reach every tab, language, draft and process."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QApplication

from foreword.prediction import open_predictor
from support import build_model

NAMES = ("Okonkwo", "Zwingli")
LINES = ("We met Okonkwo at the gate. ", "Ich habe die Blumen von Zwingli. ", "So Okonkwo")
STEPS = (
    *LINES,
    "{Return}",
    "{Ctrl+N}",
    "{Ctrl+Tab}",
    "{Ctrl+Z}",
    "copy",
    "save",
    "close",
    "crash",
    "quit",
)


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    text = "Das ist nicht der Garten, und ich habe die Blumen.\n" * 9
    return build_model(tmp_path_factory.mktemp("german"), text, language="de")


class User:
    def __init__(self, start, folder):
        self._start, self.folder, self.writer = start, folder, start()

    def do(self, step):
        writer = self.writer
        if step in ("crash", "quit"):
            unsaved = sum(document.has_unsaved_text for document in writer.window.tabs.documents)
            if step == "quit" and unsaved:
                writer.will_answer(*["Keep as Draft"] * unsaved)
            writer.crash() if step == "crash" else writer.window.close()
            writer.settle()
            self.writer = self._start()
        elif step in ("save", "close"):
            writer.will_save_as(self.folder / f"{writer.window.tabs.current.id}.txt")
            writer.type("{Ctrl+S}" + "{Ctrl+W}" * (step == "close"))
        else:
            writer.type("{Ctrl+A}{Ctrl+C}{Ctrl+End}" if step == "copy" else step)

    def erase_all(self):
        self.writer.type("{Ctrl+M}")
        dialog = QApplication.activeModalWidget()
        self.writer.will_answer("Erase")
        self.writer.press(dialog, "Erase All…")
        dialog.reject()
        self.writer.refocus()
        self.writer.settle()


def stored(home):
    files = (path for path in home.rglob("*") if path.is_file() and path.suffix != ".draft")
    return b"".join(path.read_bytes() for path in files).decode("latin-1").lower()


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(STEPS), max_size=8), st.lists(st.sampled_from(STEPS[3:]), max_size=3)
)
def test_after_erase_all_no_typed_word_is_stored_or_suggested(
    start, german, tmp_path, monkeypatch, before, after
):
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    monkeypatch.setenv("FOREWORD_HOME", str(home := folder / "home"))
    user = User(start, folder)
    user.writer.set(models={"de": str(german)})
    for step in (LINES[0], *before):
        user.do(step)
    user.erase_all()
    for step in after:
        user.do(step)
    for _ in user.writer.window.tabs.documents:
        user.do("close")

    writer = user.writer
    assert not any(name in str(writer.profile.recent) for name in NAMES)
    for keys in ("We met Okon", "{Return}Ich habe die Blumen von Zwin"):
        writer.type(keys)
        writer.settle()
        assert not set(NAMES) & set(" ".join(writer.words).split())
    writer.close_all()
    writer.window.close()
    assert not [name for name in NAMES if name.lower() in stored(home)]


@pytest.mark.parametrize("ending", [("save",), ("crash", "save"), ("quit",), ("copy",)])
def test_forget_reaches_text_that_waits_in_another_tab(start, tmp_path, home, ending):
    user = User(start, tmp_path)
    user.do("We met Okonkwo's son and Okafor. {Ctrl+N}")
    user.writer.window.service.forget(["Okonkwo"])
    user.writer.settle()
    for step in ("{Ctrl+Tab}", *ending):
        user.do(step)
    assert "Okafor" in user.writer.learned
    assert "okonkwo" not in stored(home)


def test_a_forgotten_word_is_learned_when_it_is_written_again(start, tmp_path):
    user = User(start, tmp_path)
    user.do("We met Okonkwo. ")
    user.do("save")
    user.writer.window.service.forget(["Okonkwo"])
    user.do("Then we left. ")
    user.do("save")
    assert "Okonkwo" not in user.writer.profile.ngrams("en").words
    user.do("We met Okonkwo. ")
    user.do("save")
    assert user.writer.learned["Okonkwo"] == pytest.approx(1, abs=0.01)
    assert not user.writer.profile.forgotten


@pytest.mark.parametrize("is_running", [True, False])
def test_an_erasure_by_another_process_reaches_the_tabs(
    start, small_model, tmp_path, home, is_running
):
    writer = start()
    writer.open(tmp_path / "a.txt")
    writer.type("We met Okonkwo. ")
    if not is_running:
        writer.crash()
    open_predictor(small_model, home / "profile").profile.erase()
    writer = writer if is_running else start()
    writer.type("{Ctrl+S}")
    assert writer.learned == {}
