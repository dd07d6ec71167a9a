import json

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QPushButton

from foreword.prediction import language_for
from support import build_model

ENGLISH = "We recieve a lot of letters."
GERMAN = "Das ist nciht der Garten, und ich habe die Blumen."
POLISH = "Nie wiem, czy to jest dobry pomysł, ale możemy spróbować."


@pytest.fixture
def bilingual(writer, tmp_path):
    text = f"{GERMAN.replace('nciht', 'nicht')}\n" * 200
    writer.set(models={"de": str(build_model(tmp_path, text, language="de"))})
    writer.settle()
    return writer


def shows(writer, label):
    writer.wait_until(lambda: writer.status.language.text() == label)


def test_the_bar_and_the_status_follow_the_paragraph(bilingual):
    writer = bilingual
    writer.type(f"{ENGLISH}{{Return}}Ich habe die Blu")
    writer.wait_until(lambda: writer.words[:1] == ["Blumen"])
    shows(writer, "Deutsch")
    writer.type(f"{{Return}}{POLISH}")
    shows(writer, "Polski (no model)")
    writer.type("{Ctrl+Home}{End} The gar")
    writer.wait_until(lambda: writer.words[:1] == ["garden"])
    assert writer.window.service.state.engines.keys() == {"en", "de"}


def test_each_paragraph_is_proofread_in_its_language(start, tmp_path):
    writer = start(model="en")
    writer.open(tmp_path / "a.txt", f"{ENGLISH}\n{POLISH}\n{GERMAN}\n".encode())
    assert writer.underlined + writer.marked("doubtful") == ["recieve", "nciht"]
    writer.type("{F7}{Return}{Return}")
    assert writer.text == f"{ENGLISH}\n{POLISH}\n{GERMAN}\n".replace("ciev", "ceiv").replace(
        "nciht", "nicht"
    )
    writer.choose("English", writer.status.language.choices)
    assert "wiem" in writer.underlined


def test_a_model_that_will_not_open_does_not_stall_proofreading(writer, tmp_path):
    (broken := tmp_path / "de.fwm").write_bytes(b"")
    writer.set(models={"de": str(broken)})
    writer.open(tmp_path / "a.txt", f"{ENGLISH}\n{GERMAN}\n".encode())
    # The built-in German model stands in.
    writer.wait_until(lambda: writer.underlined == ["recieve", "nciht"])


def test_a_language_whose_only_model_will_not_open_is_left_unmarked(writer, tmp_path, home):
    (home / "languages").mkdir()
    whole = build_model(tmp_path, f"{POLISH}\n" * 9, language="pl").read_bytes()
    (home / "languages/pl.fwm").write_bytes(whole[:-9] + bytes(range(9)))
    writer.window.service.refresh()
    writer.settle()
    writer.open(tmp_path / "a.txt", f"{POLISH}\n{ENGLISH}\n".encode())
    writer.wait_until(lambda: writer.underlined == ["recieve"])
    assert "pl.fwm is corrupt" in writer.window.area.notice.label.text()


def test_a_language_without_a_model_is_not_learned_even_in_pieces(bilingual, tmp_path, home):
    writer = bilingual
    writer.open(tmp_path / "a.txt", f"{POLISH}\n{GERMAN}\n".encode())
    writer.type(f"{{End}} Kowalski{{Down}}{{End}} Okonkwo{{Ctrl+End}}{ENGLISH} Zanele {{Ctrl+S}}")
    assert {"Kowalski", "Okonkwo", "Zanele"} & writer.learned.keys() == {"Okonkwo", "Zanele"}
    assert b"Okonkwo" in (home / "profile/de.habits").read_bytes()
    assert b"Okonkwo" not in (home / "profile/en.habits").read_bytes()


def test_the_spelling_is_inferred_and_can_be_set(start, home, monkeypatch):
    def spellings(writer):
        actions = writer.status.language.choices.actions()
        return {a.text(): a.isChecked() for a in actions[-3:]}

    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_GB"))
    writer = start()
    varieties = language_for("en").varieties
    british, american = varieties["GB"].name, varieties["US"].name
    automatic = f"Automatic spelling ({british})"
    assert spellings(writer) == {automatic: True, american: False, british: False}
    writer.choose(american, writer.status.language.choices)
    assert spellings(writer) == {"Automatic spelling": False, american: True, british: False}
    assert writer.window.area.controller.predictor.variety_in_use == "US"
    assert json.loads((home / "settings.json").read_text())["varieties"] == {"en": "US"}
    writer.set(varieties={"en": "no such"})
    assert spellings(writer)[automatic]


@pytest.fixture
def dialog(writer):
    writer.type("Δεν ξέρω αν είναι καλή ιδέα, αλλά θα δούμε. Καλημ")
    shows(writer, "Ελληνικά (no model)")
    writer.window.commands["add_language"].trigger()
    return QApplication.activeModalWidget()


def test_add_a_language_and_remove_it(writer, dialog):
    writer.press(dialog, "Add")
    writer.wait_until(lambda: dialog.note.text().startswith("Greek is added"))
    writer.wait_until(lambda: writer.words[:1] == ["Καλημέρα"])
    shows(writer, "Ελληνικά")
    writer.press(dialog, "Remove")
    shows(writer, "Ελληνικά (no model)")
    assert "el" not in writer.window.service.state.engines


def test_cancel_adding_and_see_why_some_cannot_be(writer, dialog, home):
    writer.press(dialog, "Add")
    writer.press(dialog, "Cancel")
    assert dialog.note.text() == "Cancelled."
    assert not list(home.glob("languages/*"))
    dialog.list.setCurrentItem(dialog.rows["ta"])
    assert "no filter" in dialog.note.text()
    dialog.list.setCurrentItem(dialog.rows["ja"])
    assert ("without spaces" in dialog.note.text(), dialog.add.isEnabled()) == (True, False)


def test_no_label_of_the_walk_is_cut_in_a_narrow_window(writer):
    writer.window.resize(440, 400)
    writer.type(f"{ENGLISH}{{F7}}")
    buttons = [b for b in writer.window.area.walk_bar.findChildren(QPushButton) if b.toolTip()]
    assert len(buttons) == 6
    assert all(b.width() > b.fontMetrics().horizontalAdvance(b.text()) + 8 for b in buttons)
