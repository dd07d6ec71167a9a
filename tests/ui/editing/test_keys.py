import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from foreword.ui.editing.keymap import Keymap
from foreword.ui.widgets.parts import without
from foreword.ui.window.commands import COMMANDS


def test_digits_type_digits_while_suggestions_show(writer):
    writer.type("I have 1 2 3 4 5 6 7 8 9 0 cats ")
    QTest.keyClick(writer.view, "2", Qt.KeyboardModifier.ShiftModifier)  # as in France
    QTest.keyClick(writer.view, "1", Qt.KeyboardModifier.KeypadModifier)
    assert writer.text == "I have 1 2 3 4 5 6 7 8 9 0 cats 21"


@pytest.mark.parametrize(
    ("kind", "ending"), [(Qt.KeyboardModifier, "Modifier"), (Qt.WindowState, "")]
)
def test_taking_one_flag_away_leaves_the_others(kind, ending):
    flags = [flag for flag in kind.__members__.values() if flag.name.endswith(ending)]
    for kept in flags:
        assert all(without(kept | gone, gone) == kept for gone in flags if gone != kept)


@pytest.mark.parametrize("single_keys", [False, True])
def test_no_command_on_a_mac_needs_a_key_of_the_system(monkeypatch, single_keys):
    monkeypatch.setattr(sys, "platform", "darwin")
    keymap = Keymap(COMMANDS, Keymap(COMMANDS, {}).single_key_preset() if single_keys else {})
    taken = "Ctrl+Tab; Ctrl+Shift+Tab; Ctrl+H; Ctrl+M; Ctrl+Right; Ctrl+Space; F11; Ins"
    used = [key for keys in keymap.keys.values() for key in keys]
    assert not [key for key in QKeySequence.listFromString(taken) if key in used]
    assert not keymap.clashes()
    assert all(keymap.keys[name] for name in ("next_tab", "leave_text", "my_words", "summon"))


@pytest.mark.parametrize(
    ("typed", "undone"),
    [
        ("We met. It rained, so", ["We met. It rained, ", "We met. It ", "We met. ", "We ", ""]),
        ("Я иду{Return}домой", ["Я иду\n", "Я иду", "Я ", ""]),
    ],
)
def test_undo_goes_back_a_word_at_a_time(writer, typed, undone):
    writer.type(typed)
    assert [writer.type("{Ctrl+Z}") or writer.text for _ in undone] == undone


def test_undo_goes_back_by_what_an_input_method_gave(writer):
    for word in ("你好", "世界"):
        writer.compose("ni")
        writer.compose(commit=word)
    writer.type("{Ctrl+Z}")
    assert writer.text == "你好"
