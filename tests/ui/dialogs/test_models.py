import shutil

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from support import build_model

GERMAN = "Das ist nicht der Garten, und ich habe die Blumen.\n"


@pytest.fixture
def bilingual(writer, tmp_path):
    writer.set(models={"de": str(build_model(tmp_path, GERMAN * 9, language="de"))})
    writer.settle()
    return writer


def test_each_document_has_its_language_and_learning_is_kept_apart(bilingual, qtbot, home):
    writer = bilingual
    writer.type("Das ist nicht Okonkwo und der Gar")
    qtbot.waitUntil(lambda: writer.words[:1] == ["Garten"])
    assert writer.status.language.text() == "Deutsch"
    writer.type("{Ctrl+N}the gar")
    qtbot.waitUntil(lambda: writer.words[:1] == ["garden"])
    writer.choose("Deutsch", writer.status.language.choices)
    qtbot.waitUntil(lambda: writer.words[:1] == ["Garten"])
    writer.window.area.learning.learn_all()
    writer.settle()
    assert b"Okonkwo" in (home / "profile/de.habits").read_bytes()
    assert not (home / "profile/en.habits").exists()


def test_a_rebuilt_model_is_taken_up_and_a_broken_one_does_no_harm(
    start, small_model, tmp_path, qtbot
):
    path = shutil.copy(small_model, tmp_path / "model.fwm")
    writer = start(model=path)
    writer.type("the gar")
    path.write_bytes(b"")
    writer.window.service.refresh()
    writer.settle()
    assert "old model stays" in writer.window.area.notice.label.text()
    assert writer.words[0] == "garden"
    build_model(tmp_path, "the garlic\n")
    qtbot.waitUntil(lambda: writer.words[:1] == ["garlic"])


@pytest.fixture
def dialog(writer, tmp_path, monkeypatch):
    (tmp_path / "-a.txt").write_text(GERMAN, encoding="utf-8")
    monkeypatch.setattr(
        QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "-a.txt")], "")
    )
    writer.window.commands["models"].trigger()
    opened = QApplication.activeModalWidget()
    opened.language.setCurrentText("Deutsch")
    writer.press(opened, "Build from Files…")
    return opened


def test_build_a_model_and_use_it(writer, dialog, qtbot, home):
    qtbot.waitUntil(lambda: dialog.log.toPlainText() == "The model is built.", timeout=60_000)
    dialog.list.setCurrentItem(dialog.rows[-1])
    writer.press(dialog, "Use for Its Language")
    writer.settle()
    assert [dialog.rows[-1].text(column) for column in (0, 1, 3, 4)] == [
        "My model",
        "Deutsch",
        "10",
        "Yes",
    ]
    assert writer.window.service.state.models["de"] == home / "models/My model.fwm"


def test_cancel_a_build(writer, dialog, home):
    writer.press(dialog, "Cancel")
    assert dialog.log.toPlainText() == "Cancelled."
    assert list((home / "models").iterdir()) == []
