"""What commit 90c5b0b stored opens whole. That commit wrote `version-1`: never write it again."""

import shutil
from pathlib import Path

import pytest

from foreword.prediction import open_predictor
from support import offered


@pytest.fixture
def stored(tmp_path, monkeypatch):
    original = Path(__file__).with_name("version-1")
    folder = shutil.copytree(original, tmp_path / "stored", copy_function=shutil.copyfile)
    monkeypatch.setenv("FOREWORD_HOME", str(folder / "home"))
    monkeypatch.chdir(folder)  # The session names its files from here.
    return folder


def assert_knows_the_writer(model, folder):
    predictor = open_predictor(model, folder)
    assert offered(predictor, "We walk to Oko")[0] == "Okonkwo"
    assert offered(predictor, "We see Tarv")[0] == "Tarvek"
    assert offered(predictor, "addr")[0] == "1 Garden Row\nLisbon"
    assert "pond" not in offered(predictor, "The garden has a café and a pon")
    assert offered(open_predictor("de", folder), "Ich wohne in Wetzi")[0] == "Wetzikon"
    assert predictor.profile.problems == []


def test_a_model(stored):
    predictor = open_predictor(stored / "tiny.fwm")
    assert offered(predictor, "We walk to the ")[0] == "garden"
    assert offered(predictor, "The garden has a cafe")[0] == "café"
    assert offered(predictor, "I cant")[0] == "can't"


def test_a_profile(stored):
    assert_knows_the_writer(stored / "tiny.fwm", stored / "home/profile")


def test_an_exported_profile(stored, tmp_path):
    open_predictor(stored / "tiny.fwm", tmp_path / "new").profile.import_from(stored / "export.fwp")
    assert_knows_the_writer(stored / "tiny.fwm", tmp_path / "new")


def test_settings_session_and_drafts(stored, start):
    writer = start(model=stored / "tiny.fwm")
    window, settings = writer.window, writer.window.area.settings
    assert (settings.count, settings.theme, settings.zoom) == (7, "dark", 120)
    assert settings.keys == {"pick_2": "F2"}
    assert (window.session.keys_saved, window.session.recent) == (42, ["notes.txt", "letter.txt"])
    assert not window.area.notice.isVisible()

    letter, notes, untitled = window.tabs.documents
    assert writer.text_and_caret == "An unsaved note\nwith a café¦😀"
    assert (untitled.style_name, letter.declared_language) == ("email", "de")
    assert (notes.buffer.exact_text(), notes.has_unsaved_text) == ("Saved notes\n", False)
    window.tabs.setCurrentWidget(letter)
    writer.type("{Ctrl+S}")
    expected = "Liebe Grüße!\r\naus Köln\nund Bonn\r\n"
    assert (stored / "letter.txt").read_bytes() == expected.encode("cp1252")
