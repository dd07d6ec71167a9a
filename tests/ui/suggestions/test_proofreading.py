"""Marks, menus and the walk."""

import random
import re
import threading

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from foreword.prediction import Finding, Predictor
from foreword.ui.suggestions.proofreading import stretches

FILLER = "I want to go to the garden soon.\n" * 900
CHOICES = {
    "becuase": ["because"],
    "recieve": ["receive"],
    "beautifull": ["beautiful"],
    "definately": ["definitely"],
    "there": ["their", "they're"],
    "There": ["Their", "They're"],
}


@pytest.fixture
def fixed_findings(monkeypatch):
    """For tests that count: those misspellings, `there` before `own`, and nothing else."""

    def proofread(self, text, start, stop, give_way, languages, quick):
        pattern = "|".join(word + "(?= own)" * ("here" in word) for word in CHOICES)
        return [
            Finding(*w.span(), CHOICES[w[0]], "wrong word" if "here" in w[0] else "misspelling")
            for w in re.finditer(pattern, text)
            if start <= w.start() < stop and w[0] not in self.profile.dictionary.added
        ]

    monkeypatch.setattr(Predictor, "proofread", proofread)


@pytest.fixture
def walk(fixed_findings, writer):
    return writer.window.area.walk_bar


def open_context_menu(writer, position):
    at = writer.view.cursorRect(writer.view.buffer.span(position, position)).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
    QApplication.sendEvent(writer.view.viewport(), event)
    return [action.text() for action in QApplication.activePopupWidget().actions()]


def test_a_misspelling_is_marked_once_finished_and_corrected_from_the_menu(writer):
    writer.type("I want becuase")
    assert writer.underlined == []
    writer.type(" of Okonkwo at http://becuase.org ")
    assert writer.underlined == ["becuase"]
    open_context_menu(writer, 9)
    writer.choose("because")
    assert writer.text_and_caret == "I want because of Okonkwo at http://becuase.org ¦"


@pytest.mark.parametrize("label", ["Add “becuase” to My Words", "Ignore “becuase”"])
def test_by_keyboard_the_last_mark_is_added_or_ignored(writer, fixed_findings, label):
    writer.type("We recieve it becuase of it{Ctrl+.}")
    writer.choose(label)
    writer.refocus()
    writer.type(", becuase ")
    assert writer.underlined == ["recieve"]
    assert writer.profile.dictionary.added == ({"becuase"} if "Add" in label else set())


@pytest.mark.parametrize("word", ["numpy", "matcha", "Thuy"])
def test_an_unknown_word_is_added_where_it_stands(writer, word):
    writer.type(f"I want {word} soon ")
    open_context_menu(writer, 9)
    writer.choose(f"Add “{word}” to My Words")
    writer.settle()
    writer.refocus()
    writer.type(word[:3])
    assert word in writer.words
    for position in (3, 9):
        assert not [label for label in open_context_menu(writer, position) if "My Words" in label]
        QApplication.activePopupWidget().close()


def test_a_doubtful_word_waits_for_the_next_and_its_mark_then_stays(writer, fixed_findings):
    writer.type("It is there own")
    assert writer.marked("doubtful") == []
    writer.type(" ")
    assert (writer.marked("doubtful"), writer.underlined) == (["there"], [])
    assert not [label for label in open_context_menu(writer, 8) if "My Words" in label]
    QApplication.activePopupWidget().close()
    writer.refocus()
    for key in ["t", "ea ", "{Home}", "S", "o ", "{Backspace}"]:
        writer.type(key)
        assert [mark.selectedText() for mark in writer.view.marked("doubtful")] == ["there"]


def test_an_ignored_real_word_is_still_marked_elsewhere(writer, fixed_findings):
    writer.type("There own tea, there own book. {Ctrl+.}")
    writer.choose("Ignore “there”")
    writer.refocus()
    writer.type("It is there own. {Home}Yes. ")
    assert writer.marked("doubtful") == ["There", "there"]


def test_the_walk_takes_each_action_by_one_key(writer, walk):
    text = "We recieve there own tea becuase it is beautifull and definately there own. "
    writer.view.replace_selection(text)
    counts = []
    for key in ["{F7}", "{Return}", "2", "i", "a", "{Down}"]:
        writer.type(key)
        counts.append(walk.count.text())
    assert counts == [f"{n} of 6" for n in range(1, 7)]
    writer.type("{Right}{Left}{Return}")
    mended = "We receive they're own tea becuase it is beautifull and definately their own. "
    assert writer.text_and_caret == f"{mended}¦"
    assert walk.message.text() == "That was the last one. Still marked: 1."
    assert writer.view.hasFocus()
    assert writer.profile.dictionary.added == {"beautifull"}
    assert writer.underlined == ["definately"]
    writer.type("{Ctrl+Z}")
    assert writer.text == mended.replace("their", "there")


def test_the_walk_by_its_buttons_and_with_marks_off(writer, walk):
    writer.set(spelling=False)
    writer.type("We recieve it becuase it is definately late. {F7}")
    for label in ("Skip (↓)", "Back (↑)", "Ignore (I)"):
        writer.press(walk, label)
    walk.choices.slots[0].click()
    writer.press(walk, "Close (Esc)")
    assert writer.text_and_caret == "We recieve it because it is definately¦ late. "
    assert writer.underlined == []


def test_change_all_spares_right_uses_and_is_one_step(writer, walk, tmp_path):
    text = f"😀 There own tea is there.\n{FILLER}It is there own, over there.\n"
    writer.open(tmp_path / "a.txt", text.encode())
    writer.type("{Ctrl+End}{F7}")
    writer.wait_until(lambda: walk.walk.doubt)
    writer.type("c")
    writer.wait_until(lambda: not walk.walk)
    assert writer.text == text.replace("here own", "heir own")
    writer.type("{Ctrl+Z}")
    assert writer.text == text


def test_undo_during_the_walk_brings_the_finding_back(writer, walk):
    writer.type("We recieve it becuase it is late. {F7}{Return}{Ctrl+Z}")
    writer.wait_until(lambda: walk.walk.doubt)
    assert (walk.walk.doubt.text, walk.count.text()) == ("recieve", "1 of 2")
    writer.type("xq {Esc}")
    assert writer.text_and_caret == "We recieve¦ it becuase it is late. "


def test_the_walk_leaves_a_finding_that_no_longer_holds(writer, walk):
    writer.type("We recieve it becuase it is late. {F7}{Ctrl+D}")
    writer.wait_until(lambda: walk.walk.doubt.text == "becuase")
    assert walk.count.text() == "1 of 1"


def test_the_walk_says_when_there_is_nothing(writer, walk):
    writer.type("I want to go home. {F7}I")
    assert walk.message.text() == "No mistakes were found."
    assert writer.text == "I want to go home. I"


def test_after_any_edits_the_findings_are_those_of_the_whole_text(writer, monkeypatch):
    monkeypatch.setattr(stretches, "_LENGTH", 1500)
    pieces = ["becuase ", "😀😀 recieve ", "\n```\n", "\n~~~ c\n", " ``` ", "\n", FILLER[:5000]]
    chance, buffer = random.Random(1), writer.view.buffer
    checker = writer.window.area.proofreader.checker
    writer.view.replace_selection("".join(chance.choices(pieces, k=60)))
    for _ in range(25):
        at = buffer.character_start(chance.randrange(buffer.length))
        stop = buffer.character_start(at + chance.choice([0, 0, 3, 2000]))
        writer.view.setTextCursor(buffer.span(at, stop))
        writer.view.replace_selection(chance.choice(pieces))
        writer.type(chance.choice(["", "x", "{Ctrl+Z}"]))
        checker.catch_up(0, buffer.length)
        text = buffer.searchable_text()
        whole = [
            (f.start, text[f.start : f.end])
            for f in writer.window.area.controller.predictor.proofread(text)
        ]
        doubts = checker.stretches.doubts(0, buffer.length)
        assert [(buffer.index_of(d.start), buffer.between(d.start, d.end)) for d in doubts] == whole


def test_closing_a_tab_abandons_its_check(writer, monkeypatch, tmp_path):
    began, ended = threading.Event(), threading.Event()

    def endless(*_, give_way, languages, quick):
        began.set()
        try:
            while True:
                give_way()
        finally:
            ended.set()

    monkeypatch.setattr(Predictor, "proofread", endless)
    writer.open(tmp_path / "a.txt", b"Some text")
    writer.wait_until(began.is_set)
    writer.type("{Ctrl+W}")
    writer.wait_until(ended.is_set)
    assert writer.window.area.notice.isHidden()


def test_words_that_sound_alike_come_with_examples(start, fixed_findings):
    writer = start(model="en")
    writer.type("See you next wee")
    slot = writer.window.area.bar.slots[0]
    writer.wait_until(lambda: slot.offer.example)
    assert slot.offer.text == "week"
    assert "week" in slot.offer.example.split()
    writer.type("k in there own car. ")
    assert re.fullmatch(r"their\t.*\btheir\b.*", open_context_menu(writer, 23)[0])
    QApplication.activePopupWidget().close()
    writer.refocus()
    writer.type("{F7}")
    walk = writer.window.area.walk_bar
    assert "It is used as in" in walk.message.text()
    assert "their" in walk.choices.slots[0].offer.example.split()
