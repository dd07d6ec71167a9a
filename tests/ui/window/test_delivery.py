"""Copy and Clear, Send as E-mail, the recent texts and the toolbar, in the main window."""

from urllib.parse import unquote

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foreword.system.mailto import LONGEST_LINK
from foreword.ui.editing.keymap import Keymap
from foreword.ui.window.commands import COMMANDS


@pytest.mark.parametrize("key", ["{F9}", "{Ctrl+Return}", "{Ctrl+Enter}"])
def test_copy_and_clear_is_exact_and_can_be_undone(writer, key):
    writer.type(f"10\xa0km{{Return}}the gar{{Tab}}{key}")
    assert (writer.clipboard, writer.text) == ("10\xa0km\nthe garden", "")
    assert writer.notice.startswith("Copied.")
    writer.type("{Ctrl+Z}")
    assert (writer.text, writer.notice) == ("10\xa0km\nthe garden", "")


@pytest.mark.parametrize(
    ("typed", "copied"),
    [
        ("the gar{Tab},", "the garden,"),
        ("the gar{Tab}x{Backspace}", "the garden"),
        ("the gar{Tab}{Home}in ", "in the garden"),
        ("the gar{Tab}is ", "the garden is "),
        ("  so ", "  so "),
    ],
)
def test_only_a_space_that_the_editor_added_is_left_out(writer, typed, copied):
    writer.type(typed + "{F9}")
    assert writer.clipboard == copied


def test_an_empty_page_leaves_the_clipboard_alone(writer):
    QApplication.clipboard().setText("precious")
    writer.type("{F9} {Return}{F9}")
    assert writer.clipboard == "precious"


def test_a_files_text_is_cleared_only_when_asked(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"one\r\ntwo")
    writer.type("{Right}{F9}")
    assert (writer.clipboard, writer.text_and_caret) == ("one\ntwo", "o¦ne\ntwo")
    writer.press(writer.window.tabs.current.notice, "Clear the Page")
    assert (writer.text, path.read_bytes()) == ("", b"one\r\ntwo")
    writer.type("{Ctrl+Z}")
    assert writer.text == "one\r\ntwo"


def test_a_text_is_learned_once_however_it_comes_back(writer):
    writer.type("We met Okonkwo{F9}")
    once = writer.learned["Okonkwo"]
    writer.type("{Ctrl+Z}{F9}{Ctrl+B}")
    writer.choose("We met Okonkwo")
    assert writer.text == "We met Okonkwo"
    writer.refocus()
    writer.type("{F9}")
    assert writer.learned["Okonkwo"] == once


def test_nothing_is_learned_while_paused(writer):
    writer.window.commands["pause"].trigger()
    writer.settle()
    writer.type("We met Okonkwo{F9}")
    assert writer.clipboard == "We met Okonkwo"
    assert "Okonkwo" not in writer.learned


def test_recent_texts_stay_text_and_are_not_on_disk(writer, home):
    writer.type("R&D <b>4711x{F9}second{F9}{Ctrl+B}")
    labels = [action.text() for action in QApplication.activePopupWidget().actions()]
    assert labels[:2] == ["second", "R&&D <b>4711x"]
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert writer.text == "second"
    writer.window.session.flush()
    writer.settle()
    assert not [
        path for path in home.rglob("*") if path.is_file() and b"4711x" in path.read_bytes()
    ]


@pytest.fixture
def links(monkeypatch):
    """Those that the mail program is given."""
    opened = []

    def open_url(url):
        opened.append(url.toEncoded().data().decode())
        return True

    monkeypatch.setattr(QDesktopServices, "openUrl", open_url)
    return opened


def test_mail_is_percent_encoded_and_the_page_stays(writer, links):
    writer.type("a&b=c+d? 5% #é{Return}Okonkwo{Ctrl+Shift+Return}")
    assert links == ["mailto:?body=a%26b%3Dc%2Bd%3F%205%25%20%23%C3%A9%0D%0AOkonkwo"]
    assert writer.text == unquote(links[0].partition("=")[2]).replace("\r", "")
    assert "Okonkwo" in writer.learned


def test_a_long_mail_goes_by_the_clipboard_and_says_so(writer, links):
    writer.view.replace_selection(text := "é." * (LONGEST_LINK // 6))
    writer.type("{Ctrl+Shift+Return}")
    assert (links, writer.clipboard, writer.text) == (["mailto:"], text, text)
    assert "too long" in writer.notice


def test_a_missing_mail_program_is_said(writer, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: False)
    writer.type("Hello you{Ctrl+Shift+Return}")
    assert writer.notice.startswith("No mail program")
    writer.press(writer.window.tabs.current.notice, "Copy")
    assert writer.clipboard == writer.text == "Hello you"


def test_the_toolbar_is_optional_and_leaves_the_focus_in_the_text(writer):
    toolbar, commands = writer.window.toolbar, writer.window.commands
    assert not toolbar.isVisible()
    commands["toolbar"].trigger()
    writer.type("by a click")
    button = toolbar.widgetForAction(commands["deliver"])
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    assert (writer.clipboard, writer.view.hasFocus()) == ("by a click", True)
    slim = button.height()
    writer.set(large_targets=True)
    writer.wait_until(lambda: button.height() > 1.5 * slim)
    writer.type("{F11}")
    assert not toolbar.isVisible()


def test_one_key_copies_with_the_single_key_preset_too(writer):
    writer.set(keys=Keymap(COMMANDS, {}).single_key_preset())
    writer.type(f"one key{{{writer.window.area.keymap.label('deliver')}}}")
    assert "+" not in writer.window.area.keymap.label("deliver")
    assert writer.clipboard == "one key"


def test_a_key_that_the_user_gave_to_another_command_stays_with_it():
    keymap = Keymap(COMMANDS, {"pick_9": "F9"})
    assert (keymap.clashes(), len(keymap.keys["deliver"])) == ({}, 2)


def test_unsaved_tabs_are_named_by_their_first_words(writer):
    writer.type("{Return}R&D plans for the coming year{Ctrl+N}Milk{Ctrl+N}")
    tabs = writer.window.tabs
    assert list(map(tabs.tabText, range(3))) == [
        "• R&&D plans for the coming…",
        "• Milk",
        "Untitled",
    ]
