import json

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from foreword.settings import Settings
from foreword.ui.editing.keymap import Keymap
from foreword.ui.widgets.theme import THEMES, Role
from foreword.ui.window.commands import COMMANDS


@pytest.fixture
def preferences(writer):
    writer.type("the {Ctrl+,}")
    return QApplication.activeModalWidget()


def test_changes_apply_at_once_and_persist(writer, preferences, start, home):
    preferences.controls["count"].setValue(9)
    preferences.controls["theme"].setCurrentText("Dark")
    preferences.controls["grey_text"].click()
    assert len(writer.words) == 9
    assert writer.view.palette().color(Role.Base) == QColor(THEMES["dark"].page)
    assert not writer.window.area.controller.ghost.isVisible()
    preferences.reject()
    writer.crash()
    assert json.loads((home / "settings.json").read_text()) == {
        "version": 1,
        "count": 9,
        "theme": "dark",
        "grey_text": False,
    }
    assert len(start().words) == 9


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"version": 1, "count": 50}', '{"version": 1, "keys": {"save": 3}}']
)
def test_damaged_settings_cost_only_the_settings(start, home, text):
    (home / "settings.json").write_text(text)
    writer = start()
    assert writer.window.area.settings == Settings()
    assert "settings.json" in writer.window.area.notice.label.text()
    assert [path.read_text() for path in home.glob("settings.json.damaged-*")] == [text]


def test_every_widget_follows_each_change_of_theme(writer):
    for name in ("contrast", "light", "contrast", "dark"):
        writer.set(theme=name)
        QApplication.processEvents()
        for widget in (
            writer.view,
            writer.status.words,
            writer.status.encoding,
            writer.window.area.bar,
        ):
            assert widget.palette().color(Role.WindowText) == QColor(THEMES[name].text)


def test_on_demand(writer):
    writer.set(show="demand")
    writer.type("the gar")
    assert writer.words == []
    writer.type("{Ctrl+J}{Tab}")
    assert (writer.text, writer.words) == ("the garden ", [])


def test_only_when_confident(writer):
    writer.set(show="confident")
    writer.type("zz ")
    assert writer.words == []
    writer.type("gard")
    assert writer.words[0] == "garden"


def test_the_bar_can_follow_the_caret(writer):
    writer.set(bar="caret")
    writer.type("{Return}" * 3 + "the gar")
    bar, view = writer.window.area.bar, writer.view
    caret = view.viewport().mapToGlobal(view.cursorRect().bottomLeft())
    assert 0 < bar.mapToGlobal(bar.rect().topLeft()).y() - caret.y() < 20
    writer.click("garden")
    assert writer.text.endswith("the garden ")


@pytest.mark.parametrize("lines", [6, 60])
def test_the_bar_that_follows_the_caret_covers_no_text(writer, lines):
    writer.set(bar="caret", large_targets=True)
    writer.view.replace_selection("We go to the garden.\n" * lines + "The end")
    writer.type("{Ctrl+Home}{Down}the gar")
    bar, view, end = writer.window.area.bar, writer.view, writer.view.buffer.length
    last_line = view.cursorRect(view.buffer.span(end, end)).bottom()
    top = view.viewport().mapFromGlobal(bar.mapToGlobal(bar.rect().topLeft())).y()
    assert bar.isVisible() and writer.window.area.rect().contains(bar.geometry())
    assert top > min(last_line, view.viewport().height())


def test_rebinding_shows_clashes(writer, preferences, qtbot):
    page = preferences.shortcuts
    preferences.tabs.setCurrentWidget(page)
    preferences.activateWindow()
    page.list.setFocus()
    qtbot.waitUntil(page.list.hasFocus)
    writer.type("{Return}{Ctrl+S}")
    assert "clashes with Save" in page.list.rows[0].text(1)
    writer.type("{Return}{F4}")
    assert page.list.rows[0].text(1) == "F4"
    preferences.reject()
    writer.window.activateWindow()
    qtbot.waitUntil(writer.view.hasFocus)
    writer.type("gar{F4}x{Tab}")
    assert writer.text == "the garden x\t"


def test_the_single_key_preset(writer, preferences):
    writer.press(preferences, "Fewer keys, and single-key picks")
    preferences.reject()
    writer.type("end. I want to {F2}")
    assert writer.text.endswith("I want to get ")
    assert (
        Keymap(COMMANDS, {}).clashes()
        == Keymap(COMMANDS, Keymap(COMMANDS, {}).single_key_preset()).clashes()
        == {}
    )


@pytest.mark.parametrize("large", [False, True])
def test_a_narrow_window_clips_nothing(writer, large):
    writer.set(count=9, large_targets=large)
    writer.type("{Ctrl+H}")
    window, status = writer.window, writer.status
    window.resize(420, 700)
    QApplication.processEvents()
    assert window.width() == 420
    bar = window.area.bar
    for slot in bar.slots:
        assert bar.rect().contains(slot.geometry())
        assert min(slot.width(), slot.height()) >= (64 if large else 44)
    for part in (
        status.words,
        status.place,
        status.keys_saved,
        status.style_button,
        status.encoding,
    ):
        assert part.isHidden() or part.width() >= part.sizeHint().width()


def luminance(colour):
    channels = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast(theme):
    grounds = (theme.page, theme.chrome, theme.accent_wash)
    pairs = [
        (ink, ground)
        for ink in (theme.text, theme.quiet_text, theme.accent, theme.error)
        for ground in grounds
    ]
    pairs += [
        (theme.ghost_text, theme.page),
        (theme.ghost_text, theme.chrome),
        (theme.on_accent, theme.accent),
        (theme.text, theme.found),
    ]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
