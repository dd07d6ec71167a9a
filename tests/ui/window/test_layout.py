"""Every window and dialog fits a small screen, and no two of its controls share a mnemonic."""

from collections import Counter

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QKeySequence, QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QMenu,
    QScrollArea,
    QTabWidget,
)

from foreword.ui.dialogs.learn_files import LearnFiles
from foreword.ui.widgets.fitting import room_on_screen
from foreword.ui.workspace.encoding_dialog import EncodingDialog

DIALOGS = ("preferences", "my_words", "models", "add_language", "guide", "shortcuts", "about")


@pytest.fixture(params=[(1440, 900), (1920, 1080)], ids=str)
def at_200_percent(request, monkeypatch):
    width, height = request.param
    taskbar = 40
    screen = QRect(0, 0, width // 2, height // 2 - taskbar)
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: screen)


def each_dialog_page(writer, folder):
    window = writer.window
    for show in (
        *(window.commands[name].trigger for name in DIALOGS),
        lambda: LearnFiles(window, window.service, folder).open(),
        lambda: EncodingDialog(window, "a.txt", b"Gr\xfc\xdfe", "cp1252").open(),
    ):
        show()
        dialog = QApplication.activeModalWidget()
        tabs = dialog.findChild(QTabWidget)
        for number in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(number)
            QApplication.processEvents()
            yield dialog
        dialog.reject()


def assert_fits(window):
    for _ in range(3):  # A change of height passes through several layouts.
        QApplication.processEvents()
    assert window.size().boundedTo(room_on_screen(window)) == window.size(), window.windowTitle()
    for area in window.findChildren(QScrollArea):
        assert not area.horizontalScrollBar().isVisible(), window.windowTitle()


def shared_mnemonics(labels):
    keys = Counter(QKeySequence.mnemonic(label).toString() for label in labels)
    return [
        label
        for label in labels
        if "&" in label and keys[QKeySequence.mnemonic(label).toString()] > 1
    ]


def labels_in(window):
    labels = [label for label in window.findChildren(QLabel) if label.buddy()]
    return [one.text() for one in labels + window.findChildren(QAbstractButton) if one.isVisible()]


def test_every_dialog_fits(at_200_percent, writer, tmp_path):
    for dialog in each_dialog_page(writer, tmp_path):
        assert_fits(dialog)


@pytest.mark.parametrize("compose", [False, True])
def test_the_window_fits_with_every_aid(at_200_percent, start, compose):
    writer = start(compose=compose)
    assert_fits(writer.window)
    if not compose:
        writer.window.commands["welcome"].trigger()
    writer.type("Hello,{Return}{Return}We recieve the gar")
    writer.set(count=9, zoom=120, large_targets=True, pointer_row=True, toolbar=True)
    assert_fits(writer.window)
    assert writer.view.viewport().rect().contains(writer.view.cursorRect())
    writer.type("{F7}")
    writer.wait_until(lambda: writer.window.area.walk_bar.choices.words)
    assert_fits(writer.window)


def test_no_mnemonics_clash_in_a_dialog(writer, tmp_path):
    clashes = [shared_mnemonics(labels_in(page)) for page in each_dialog_page(writer, tmp_path)]
    assert list(filter(None, clashes)) == []


@pytest.mark.parametrize("compose", [False, True])
def test_no_mnemonics_clash_in_a_window_or_its_menus(start, compose):
    writer = start(compose=compose)
    window = writer.window
    if not compose:
        window.commands["welcome"].trigger()
    writer.type("{Ctrl+R}")
    groups = [[action.text() for action in menu.actions()] for menu in window.findChildren(QMenu)]
    groups.append([action.text() for action in window.menuBar().actions()] + labels_in(window))
    assert list(filter(None, map(shared_mnemonics, groups))) == []
