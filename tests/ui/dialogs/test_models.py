import json
import shutil
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from foreword.prediction.model import model_file
from support import LEAFLET, build_model, offered, run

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
def dialog(start, tmp_path, monkeypatch):
    writer = start(model="en")
    (tmp_path / "-leaflet.txt").write_text(LEAFLET, encoding="utf-8")
    chosen = [str(tmp_path / "-leaflet.txt")], ""
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: chosen)
    return Dialog(writer)


class Dialog:
    def __init__(self, writer):
        writer.window.commands["models"].trigger()
        self.writer, self.it = writer, QApplication.activeModalWidget()
        self.it.worker.wait()

    def press(self, label):
        self.writer.press(self.it, label)
        return self.said()

    def said(self):
        self.writer.wait_until(self.it.new.isEnabled)
        self.it.worker.wait()
        self.writer.settle()
        return self.it.log.toPlainText()

    @property
    def selected(self):
        return [self.it.list.currentItem().text(column) for column in (0, 1, 4)]

    def offers(self, text):
        return offered(self.writer.window.area.controller.predictor, text)


def test_a_model_is_built_on_the_base_used_refreshed_renamed_and_deleted(
    dialog, home, tmp_path, monkeypatch
):
    assert "built and in use.\nRead 70 words in -leaflet.txt" in dialog.press("Choose Files…")
    assert dialog.selected == ["-leaflet", "English", "Yes"]
    assert dialog.offers("the tiza")[0] == "tizanidine"
    assert dialog.offers("my breakf")[0] == "breakfast"

    (tmp_path / "-leaflet.txt").write_text("We grow xolotrips.")
    assert "Read 3 words" in dialog.press("Refresh")
    assert dialog.offers("the xolo")[0] == "xolotrips"

    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("R&D/2", True))
    dialog.press("Rename…")
    assert dialog.selected == ["R&D-2", "English", "Yes"]
    assert dialog.writer.window.area.settings.models == {"en": str(home / "models/R&D-2.fwm")}

    dialog.writer.will_answer("Delete")
    dialog.press("Delete")
    assert "xolotrips" not in dialog.offers("the xolo")
    assert not dialog.writer.window.area.settings.models
    assert not list((home / "models").iterdir())
    assert not any(button.isEnabled() for button in (dialog.it.delete, dialog.it.refresh))


def test_a_dropped_chapter_becomes_a_topic(dialog, tmp_path):
    dialog.it.new.kinds.setCurrentIndex(1)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "-leaflet.txt")])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(dialog.it, QDragEnterEvent(QPoint(9, 9), *how))
    QApplication.sendEvent(dialog.it, QDropEvent(QPoint(9, 9), *how))
    QApplication.processEvents()
    assert "is built." in dialog.said()
    assert dialog.selected == ["-leaflet", "English", "As a topic"]
    assert "tizanidine" not in dialog.offers("the tiza")
    assert dialog.offers("Her spasticity needs baclofen or tiza")[0] == "tizanidine"


def test_a_model_without_the_base_is_not_used_unasked(dialog):
    dialog.it.new.kinds.setCurrentIndex(2)
    assert "far less than the built-in one" in dialog.press("Choose Files…")
    assert dialog.selected[2] == "" and dialog.it.refresh.isEnabled()
    dialog.press("Use")
    assert dialog.selected[2] == "Yes"


def test_add_a_model_file(dialog, small_model, tmp_path, monkeypatch, home):
    def add(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        return dialog.press("Add a Model File…")

    assert "is not a Foreword model" in add(tmp_path / "-leaflet.txt")
    assert add(small_model) == add(small_model) == "model is added."
    assert sorted(path.name for path in (home / "models").iterdir()) == ["model 2.fwm", "model.fwm"]
    run("build", tmp_path / "-leaflet.txt", "--base=en", "-o", tmp_path / "Drugs.fwm")
    dialog.writer.will_answer("As a Topic")
    add(tmp_path / "Drugs.fwm")
    assert dialog.selected == ["Drugs", "English", "As a topic"]


def test_the_dialog_reads_no_model_on_the_typing_thread(writer, monkeypatch):
    threads, opened = set(), model_file._opened
    monkeypatch.setattr(
        model_file, "_opened", lambda path: threads.add(threading.current_thread()) or opened(path)
    )
    assert len(Dialog(writer).it.rows) == 6
    assert threads and threading.main_thread() not in threads


def test_the_built_in_model_stands_in_for_one_that_does_not_open(start, tmp_path, home):
    (path := tmp_path / "my.fwm").write_text("damaged")
    (home / "settings.json").write_text(json.dumps({"version": 1, "models": {"en": str(path)}}))
    writer = start(model="en")
    writer.type("my breakf")
    assert writer.words[0] == "breakfast"
    assert "built-in model stands in" in writer.window.area.notice.label.text()


def test_cancel_a_build(dialog, home):
    dialog.writer.press(dialog.it, "Choose Files…")
    assert dialog.press("Cancel") == "Cancelled."
    assert list((home / "models").iterdir()) == []


def test_a_documents_topic_is_shown_chosen_and_kept(start, tmp_path, home):
    writer = start(model="en")
    assert not writer.status.topic.isVisible()
    (tmp_path / "a.txt").write_text(LEAFLET)
    run("build", tmp_path / "a.txt", "--base=en", "--topic=Drugs & more")
    writer.window.service.refresh()
    writer.settle()
    writer.type("Her spasticity needs baclofen or tiza")
    assert writer.words[0] == "tizanidine"
    assert writer.status.topic.text() == "Drugs && more (auto)"
    writer.type("{Ctrl+N}Try tizanidine. ")
    assert writer.underlined == ["tizanidine"]
    writer.choose("Drugs && more", writer.status.topic.choices)
    writer.wait_until(lambda: not writer.underlined)
    writer.type("Tell your spasticity ")
    assert writer.words[0] == "nurse"
    writer.crash()
    again = start(model="en")
    assert again.status.topic.text() == "Drugs && more"
    again.choose("None", again.status.topic.choices)
    assert again.status.topic.text() == "No topic"
