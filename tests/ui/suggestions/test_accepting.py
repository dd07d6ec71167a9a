from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from foreword.ui.suggestions.suggestion_bar import Offer
from foreword.ui.window.commands import COMMANDS

LEFT_5 = "{Left}" * 5


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        pytest.param("I wa{Tab}{Tab}{Tab}", "I want to go ¦", id="Tab writes on"),
        pytest.param("hel{Tab}", "Hello ¦", id="the capital is supplied"),
        pytest.param("I want to {Shift+Tab}{Tab}", "I want to get ¦", id="highlight"),
        pytest.param("I want to {Shift+Backtab}g{Tab}", "I want to get ¦", id="highlight follows"),
        pytest.param("I want to {Ctrl+2}", "I want to get ¦", id="direct pick"),
        pytest.param("I want to {Ctrl+9}", "I want to ¦", id="no such slot"),
        pytest.param("I think well done", "I think well done¦", id="nothing is replaced unasked"),
        pytest.param("It isn’{Tab}", "It isn’t ¦", id="the writer's apostrophe"),
        pytest.param("a soo{Tab},", "a soon,¦", id="comma"),
        pytest.param("a soo{Tab} x", "a soon x¦", id="habitual space"),
        pytest.param("a soo{Tab}  x", "a soon  x¦", id="second space"),
        pytest.param("a soon ,", "a soon ,¦", id="the writer's space"),
        pytest.param("a soo{Tab}x{Backspace},", "a soon ,¦", id="after other edits"),
        pytest.param("a soo{Tab}{Return}", "a soon\n¦", id="line end"),
        pytest.param('"a soo{Tab}" and soo{Tab}"', '"a soon" and soon "¦', id="quotes"),
        pytest.param("a soo{Tab}-ish soo{Tab}- x", "a soon-ish soon - x¦", id="hyphen and dash"),
        pytest.param(
            "an exam{Tab}.org 10:30 3.5", "an example.org 10:30 3.5¦", id="addresses and numbers"
        ),
        pytest.param("Yes,{Tab}", "Yes, please ¦", id="a missing space"),
        pytest.param("on the table{Tab}", "on the table ¦", id="a whole word stays"),
        pytest.param("a cafe\u0301{Tab}", "a café ¦", id="a decomposed accent"),
        pytest.param("a hap{Tab}now{Ctrl+Z}", "a happy ¦", id="undo once"),
        pytest.param("a hap{Tab}now{Ctrl+Z}{Ctrl+Z}", "a hap¦", id="undo twice"),
        pytest.param("I want to {Tab}{Tab}{Ctrl+Z}{Ctrl+Z}", "I want to ¦", id="undo next words"),
        pytest.param(
            "room B2 {Return}- tea{Return}", "room B2 \n- tea\n- ¦", id="digits and Enter"
        ),
        pytest.param("{Return}{Tab}{Tab}a", "\n\t\ta¦", id="indent: line start"),
        pytest.param("{Tab}", "I ¦", id="an empty page"),
        pytest.param("{Esc}{Tab}a", "\ta¦", id="indent: an empty page after Esc"),
        pytest.param("{Return}{Shift+Tab}{Tab}", "\nI ¦", id="indent: chosen at line start"),
        pytest.param("a{Return}b{Ctrl+A}{Tab}", "\ta\n\tb¦", id="indent: selection"),
        pytest.param("a{Return}b{Ctrl+A}{Tab}{Backtab}", "a\nb¦", id="indent: unindent"),
        pytest.param("a ga{Esc}r{Tab}", "a gar\t¦", id="indent: after Esc"),
        pytest.param("😀 hel{Tab}", "😀 hello ¦", id="after an emoji"),
        pytest.param("a beautiful" + LEFT_5 + "{Tab}", "a beautiful ¦", id="in mid-word"),
        pytest.param(
            "a beauXX day" + LEFT_5 + "{Left}{Tab}",
            "a beautiful ¦day",
            id="in mid-word before a space",
        ),
        pytest.param(
            "a beauXXXX." + LEFT_5 + "{Tab}", "a beautiful¦.", id="in mid-word before a stop"
        ),
        pytest.param(
            "a table" + LEFT_5 + "beau{Tab}", "a beautiful ¦table", id="a word put before another"
        ),
        pytest.param("a shit day", "a shit day¦", id="typed text is untouched"),
    ],
)
def test_keys(writer, keys, expected):
    writer.type(keys)
    assert writer.text_and_caret == expected


def test_the_bar_follows_keys_and_caret_and_its_slots_stay_put(writer):
    places = [slot.geometry() for slot in writer.window.area.bar.slots]
    writer.type("I want to go to the gard")
    assert writer.words[0] == "garden"
    assert writer.window.area.bar.slots[0].offer == Offer("garden", 4, "Tab", highlighted=True)
    writer.type("{Ctrl+Left}" * 4 + "{Return}{Left}")
    assert writer.words[:2] == ["go", "get"]
    assert writer.window.area.bar.slots[1].offer.key == "Ctrl+2"
    assert [slot.geometry() for slot in writer.window.area.bar.slots] == places


def test_grey_text_is_no_part_of_the_document(writer):
    writer.type("the gar")
    ghost = writer.window.area.controller.ghost
    assert (ghost.text, ghost.isVisible(), writer.text) == ("den", True, "the gar")
    writer.type("{Left}")
    assert not ghost.isVisible()


def test_esc_hides_until_the_next_word(writer):
    writer.type("the g{Esc}ar")
    assert writer.words == []
    writer.type(" ")
    assert len(writer.words) == 5


def test_a_menu_in_between_changes_nothing(writer):
    writer.type("the gar{F6}")
    menu = QApplication.activePopupWidget()
    assert menu or not writer.view.hasFocus()
    menu.close()
    writer.click("garden")
    assert writer.text == "the garden "


def test_a_click_leaves_the_focus_in_the_text(writer):
    writer.type("I want to ")
    writer.click("get")
    assert writer.text == "I want to get "
    assert writer.view.hasFocus()


def test_dead_keys_altgr_and_unfinished_text(writer):
    writer.type("a")
    writer.compose("~")
    assert writer.words == []
    writer.type("{Tab}{Ctrl+1}")
    writer.compose(commit="ñ")
    writer.send_text("ś", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
    assert writer.text == "añś"
    assert not [c for c in COMMANDS if "Ctrl+Alt" in c.keys or "Ctrl+Space" in c.keys]


def test_composed_text_is_its_own_undo_step(writer):
    writer.type("a hap{Tab}")
    writer.compose(commit="é")
    writer.type("{Ctrl+Z}")
    assert writer.text == "a happy "


def test_words_are_never_markup(writer):
    slot = writer.window.area.bar.slots[0]
    pictures = []
    for text in ("<b>x</b>", "x", "R&D", "RD"):
        slot.show_offer(Offer(text))
        pictures.append(slot.grab().toImage())
        assert slot.accessibleName() == text
        assert slot.shortcut().isEmpty()
    assert pictures[0] != pictures[1]
    assert pictures[2] != pictures[3]


def test_the_manual_lists_every_default_key():
    page = (Path(__file__).parents[3] / "docs" / "shortcuts.md").read_text(encoding="utf-8")
    for command in COMMANDS:
        if command.keys and not command.name.startswith("pick_"):
            assert f"| {command.keys.replace('; ', ' or ')} | {command.title}" in page
