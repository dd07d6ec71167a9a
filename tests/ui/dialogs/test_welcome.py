"""The welcome, and the Accessibility page that has the same choices."""

from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foreword.prediction import deep_setup
from foreword.settings import Settings
from foreword.system.hand_over import WAIT, Request
from foreword.ui.editing.keymap import Keymap
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.window.commands import COMMANDS


@pytest.fixture
def launch(start):
    """Opens the main window as a user does, here from the small one."""

    def launch():
        writer = start(compose=True)
        writer.window.commands["main_window"].trigger()
        writer.turn_to(writer.editor.main)
        return writer

    return launch


@pytest.fixture
def downloads(monkeypatch):
    started = []
    monkeypatch.setattr(BuilderProcess, "start", lambda _, command, *rest: started.append(command))
    monkeypatch.setattr(deep_setup, "has_libraries", lambda: True)
    return started


def click(box):
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=box.rect().center() / 2)


def test_it_teaches_a_pick_and_never_takes_the_focus(launch, downloads):
    writer = launch()
    welcome = writer.window.area.top_strip
    assert "press Tab" in welcome.lesson.text()
    writer.type("the gar{Tab}")
    assert "Ctrl+2" in welcome.lesson.text()
    click(welcome.choices.boxes[0])
    assert "F2" in welcome.lesson.text()
    writer.type("x")
    assert (writer.text, writer.view.hasFocus(), downloads) == ("the garden x", True, [])


def test_it_stays_out_of_focus_mode(launch):
    writer = launch()
    welcome = writer.window.area.top_strip
    writer.type("{F11}")
    assert not welcome.isVisible()
    writer.window.commands["focus_mode"].trigger()
    assert welcome.isVisible()


def test_the_keyboard_alone_chooses_and_dismisses(launch):
    writer = launch()
    writer.type("{F6} {Tab}{Tab} {Esc}")
    settings = writer.window.area.settings
    assert (settings.keys["pick_2"], settings.count, settings.large_targets) == ("F2", 9, True)
    assert writer.view.hasFocus() and not writer.window.area.top_strip


def test_it_shows_once_and_again_from_help(launch):
    first = launch()
    first.crash()
    writer = launch()
    assert not writer.window.area.top_strip
    writer.window.commands["welcome"].trigger()
    writer.wait_until(writer.window.area.top_strip.isVisible)


def test_it_does_not_show_to_someone_who_has_settings(launch, home):
    (home / "settings.json").write_text('{"version": 1, "count": 3}')
    assert not launch().window.area.top_strip


def test_it_does_not_show_for_a_program_that_waits(start, tmp_path):
    editor = start(compose=True).editor
    editor.serve(Request(WAIT, (tmp_path / "a.txt",), ""), Mock(is_waiting=True))
    assert editor.main.tabs.current.name == "a.txt" and not editor.main.area.top_strip


def test_one_click_fetches_deep_suggestions(launch, downloads):
    deep = launch().window.area.top_strip.choices.deep
    assert "271 MB" in deep.text() and "68%" in deep.accessibleDescription()
    click(deep)
    assert downloads == ["deep"]


def test_deep_suggestions_are_not_offered_where_they_cannot_work(launch, downloads, monkeypatch):
    writer = launch()
    assert writer.window.area.top_strip.choices.deep.isVisible()
    writer.window.area.declare_language("de")
    writer.settle()
    assert not writer.window.area.top_strip.choices.deep.isVisible()
    writer.window.area.declare_language("en")
    monkeypatch.setattr(deep_setup, "has_libraries", lambda: False)
    writer.type("{Ctrl+,}")
    assert not QApplication.activeModalWidget().choices.deep.isVisible()


@pytest.mark.parametrize("own", [{}, {"count": 3, "zoom": 150, "keys": {"print": "F4"}}])
def test_each_choice_can_be_taken_back(writer, own):
    writer.set(**own)
    writer.type("{Ctrl+,}")
    preferences = QApplication.activeModalWidget()
    for box in preferences.choices.boxes:
        box.click()
        settings = writer.window.area.settings
        assert box.isChecked() and settings != Settings(**own)
        assert preferences.controls["count"].value() == settings.count
        assert own.get("keys", {}).items() <= settings.keys.items()
        assert not Keymap(COMMANDS, settings.keys).clashes()
        box.click()
        assert writer.window.area.settings == Settings(**own)
