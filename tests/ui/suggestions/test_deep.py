from contextlib import contextmanager

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from foreword.ui.dialogs.preferences import Preferences
from foreword.ui.suggestions import late_results

# The small model cannot tell what is drunk, and the network can.
TEXT = "I boiled the kettle and drank a cup of"
PATIENCE = 60_000


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(late_results, "monotonic", lambda: now[0])
    return now


def wait_until_on(writer, qtbot):
    qtbot.waitUntil(lambda: "are on" in writer.window.service.deep_control.state, timeout=PATIENCE)


@pytest.fixture
def deep(deep_home, start, qtbot, clock):
    writer = start()
    writer.set(deep=True)
    wait_until_on(writer, qtbot)
    return writer


def network_process():
    children = psutil.Process().children()
    return next(child for child in children if child.cmdline()[-1].endswith("prediction.deep"))


@contextmanager
def answer_held_back(writer, qtbot):
    """Types TEXT and a space. The network answers only as the block ends."""
    process = network_process()
    process.suspend()
    writer.type(TEXT + " ")
    qtbot.waitUntil(lambda: writer.window.area.controller.predictor.deep._place.asked is not None)
    yield writer.words
    process.resume()
    qtbot.waitUntil(
        writer.window.area.controller.predictor.deep._place.asked.done, timeout=PATIENCE
    )
    qtbot.wait(30)


def deep_page(writer):
    writer.window.commands["preferences"].trigger()
    preferences = writer.window.findChild(Preferences)
    preferences.tabs.setCurrentWidget(preferences.deep)
    return preferences.deep


def test_the_n_grams_answer_first_and_the_network_refines(deep, qtbot, clock):
    with answer_held_back(deep, qtbot) as first:
        clock[0] += 0.04
    assert first[0] != "tea" and deep.words[0] == "tea"
    clock[0] += 0.3
    deep.type("{Tab}")
    assert deep.text == f"{TEXT} tea "


def test_a_key_just_after_a_late_change_takes_what_was_read(deep, qtbot, clock):
    with answer_held_back(deep, qtbot) as first:
        clock[0] += 0.6
    assert deep.words[0] == "tea"
    clock[0] += 0.3
    deep.type("{Tab}")
    assert deep.text == f"{TEXT} {first[0]} "


@pytest.mark.parametrize("doing", ["reading", "highlighting", "clicking"])
def test_a_bar_that_is_being_chosen_from_holds_still(deep, qtbot, clock, doing):
    slot = deep.window.area.bar.slots[1]
    with answer_held_back(deep, qtbot) as first:
        if doing == "reading":
            clock[0] += 3
        elif doing == "highlighting":
            deep.type(f"{{{deep.window.area.keymap.label('highlight_next')}}}")
        else:
            QTest.mousePress(slot, Qt.MouseButton.LeftButton)
    assert deep.words == first
    if doing == "clicking":
        QTest.mouseRelease(slot, Qt.MouseButton.LeftButton)
        assert deep.text == f"{TEXT} {first[1]} "
    else:
        deep.type("t")
        assert deep.words[0] == "tea"


def test_a_stale_answer_is_dropped(deep, qtbot):
    with answer_held_back(deep, qtbot):
        deep.type("tea. I want ")
        qtbot.wait(30)
    assert deep.words[0] == "to"


def test_typing_goes_on_when_the_network_stalls_and_when_it_dies(deep, qtbot):
    notice = deep.window.area.notice.label
    network_process().suspend()
    for _ in range(35):
        deep.type("go ")
        qtbot.wait(8)
    assert "not keeping up" in notice.text()
    network_process().kill()
    qtbot.waitUntil(lambda: "stopped" in notice.text())
    deep.type("I want ")
    assert deep.words[0] == "to" and deep.view.hasFocus()


def test_switching_off_ends_the_process(deep):
    process = network_process()
    deep_page(deep).switch.click()
    deep.settle()
    assert not process.is_running() and not deep.window.area.settings.deep


def test_a_missing_network_is_a_notice(writer, converted):
    writer.set(deep=True)
    writer.settle()
    writer.type("I want ")
    assert "no network" in writer.window.area.notice.label.text() and writer.words[0] == "to"


def test_download_cancel_resume_and_work_offline(start, hub, qtbot, home):
    writer, hub.stops_after = start(), 30_000_000
    page = deep_page(writer)
    assert "271 MB" in page.download.text() and not page.switch.isEnabled() and not hub.requests
    page.download.click()
    qtbot.waitUntil(lambda: page.progress.bar.value() >= 10, timeout=PATIENCE)
    writer.press(page, "Cancel")
    assert "Resume" in page.download.text() and not writer.window.area.settings.deep
    hub.stops_after = None
    page.download.click()
    page.window().close()
    wait_until_on(writer, qtbot)
    assert hub.requests[-1][1] > 20_000_000

    writer.window.close()
    hub.requests.clear()
    wait_until_on(start(), qtbot)
    assert not hub.requests


def test_the_welcomes_box_downloads_stops_and_turns_off(writer, hub, qtbot):
    hub.stops_after = 30_000_000
    writer.window.commands["welcome"].trigger()
    box, setup = writer.window.area.top_strip.choices.deep, writer.editor.shared.deep_setup
    assert not hub.requests
    box.click()
    qtbot.waitUntil(lambda: setup.percent >= 10, timeout=PATIENCE)
    box.click()
    assert not (setup.is_running or box.isChecked() or writer.window.area.settings.deep)
    hub.stops_after = None
    box.click()
    wait_until_on(writer, qtbot)
    assert box.isChecked()
    box.click()
    assert writer.window.status_bar.deep.text() == "Deep: ready"


def test_a_local_folder_works(writer, published, hub, qtbot, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(published))
    page = deep_page(writer)
    page.folder.click()
    wait_until_on(writer, qtbot)
    assert page.switch.isChecked() and not hub.requests


def test_a_running_network_can_be_replaced(deep, published, qtbot, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(published))
    page, earlier = deep_page(deep), network_process()
    page.folder.click()
    qtbot.waitUntil(page.folder.isEnabled, timeout=PATIENCE)
    deep.settle()
    wait_until_on(deep, qtbot)
    qtbot.waitUntil(lambda: page.state.text() == "Deep suggestions are on.")
    assert not earlier.is_running()


def test_only_what_was_typed_in_a_closed_document_is_kept_for_the_network(writer, tmp_path):
    writer.open(tmp_path / "letter.txt", b"Not my words.\n")
    writer.type("{Ctrl+End}We say hello. {Ctrl+S}It went well. {Ctrl+S}")
    assert not writer.profile.recent
    writer.close_all()
    recent = writer.profile.recent["en"]
    assert "We say hello." in recent and "It went well." in recent and "my words" not in recent


def test_the_status_bar_says_how_it_is_doing(deep):
    label = deep.window.status_bar.deep
    assert label.text() == "Deep: on"
    deep.set(deep=False)
    assert label.text() == "Deep: ready"
    label.click()
    preferences = deep.window.findChild(Preferences)
    assert preferences.tabs.currentWidget() is preferences.deep


def test_without_a_network_the_status_bar_is_silent(writer):
    assert writer.window.status_bar.deep.text() == ""


def test_in_a_pause_the_marks_become_those_of_the_network(deep_home, start, qtbot):
    text = "The burglar broke the door, so we definately need a new lock (the old one is lose), "
    text += "and I coudn't find the kee. "
    writer = start(model="en")
    writer.view.replace_selection(text)
    stretches = writer.window.area.proofreader.checker.stretches

    def marked():
        return [doubt.text for doubt in stretches.doubts(0, len(text))]

    qtbot.waitUntil(lambda: "lock" in marked(), timeout=PATIENCE)
    writer.set(deep=True)
    qtbot.waitUntil(lambda: stretches.all[0].is_deep, timeout=PATIENCE)
    assert "lock" not in marked() and "definately" in marked()
