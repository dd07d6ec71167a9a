"""Keys and whole-file commands in the window, against a bare QPlainTextEdit."""

import os
import statistics
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit
from setting import Row, percentile, seconds

from foreword.ui.window.editor import Editor
from foreword.ui.window.startup import start_qt

KEYS = 1200
SIZES = {"1 KB": 1000, "10 MB": 10_000_000}
_SLOW_KEYS = 150
_ROUNDS = 3
_FRAME_MS = 1000 / 60
_OPENING_MS = 500  # about two keys of a quick typist


def pause(milliseconds):
    """QTest.qWait would keep Python's other threads waiting."""
    loop = QEventLoop()
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(milliseconds)
    loop.exec()


def until_painted(action):
    """In milliseconds."""
    return 1000 * seconds(lambda: (action(), QApplication.processEvents()))


def press(view, key):
    return until_painted(lambda: QTest.keyClick(view, Qt.Key.Key_Return if key == "\n" else key))


def key_times(view, keys):
    return [(press(view, key), pause(10))[0] for key in keys]


def go_to_middle(view):
    cursor = view.textCursor()
    cursor.setPosition(view.document().characterCount() // 2)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    view.setTextCursor(cursor)


def document_of(setting, size):
    path = setting.folder / f"{size}.txt"
    text = setting.prose * (SIZES[size] // len(setting.prose) + 1)
    path.write_text(text[: SIZES[size]], encoding="utf-8")
    return path


def _shown(widget):
    widget.resize(920, 660)
    widget.show()
    QTest.qWaitForWindowActive(widget)
    return widget


def _application():
    (QApplication.instance() or start_qt()).setQuitOnLastWindowClosed(False)


@contextmanager
def editor(home):
    _application()
    with patch.dict(os.environ, FOREWORD_HOME=str(home)):
        running = Editor("en")
        window = _shown(running.show_main())
        window.service.wait()
        pause(500)
        yield window
        for document in window.tabs.documents:
            document.buffer.setModified(False)
        window.close()
        window.deleteLater()
        running.deleteLater()


@contextmanager
def bare_editor():
    _application()
    yield (view := _shown(QPlainTextEdit()))
    view.close()
    view.deleteLater()


def _bare_replace_all(view, old, new):
    cursor = view.textCursor()
    cursor.beginEditBlock()
    found = view.document().find(old)
    while not found.isNull():
        found.insertText(new)
        found = view.document().find(old, found)
    cursor.endEditBlock()


def _command_times(view, path, open_file, commands):
    times = {"Open": until_painted(open_file)}
    go_to_middle(view())
    QApplication.clipboard().setText(path.read_text(encoding="utf-8"))
    for name, command in {**commands, "Paste": view().paste}.items():
        # So that nothing is left over from the command before.
        press(view(), "x")
        pause(900)
        times[name] = until_painted(command)
    return times


def _bare_commands(path):
    with bare_editor() as view:
        copy = path.with_suffix(".bare")
        commands = {
            "Save": lambda: copy.write_text(view.toPlainText(), encoding="utf-8"),
            "Find": lambda: view.moveCursor(QTextCursor.MoveOperation.Start) or view.find("qzqz"),
            "Replace all": lambda: _bare_replace_all(view, "which", "that"),
        }
        return _command_times(
            lambda: view, path, lambda: view.setPlainText(path.read_text("utf-8")), commands
        )


def _our_commands(setting, path):
    with editor(setting.new_home()) as window:
        tabs, finder = window.tabs, window.area.find_bar
        finder.replacement.setText("that")
        commands = {
            "Save": lambda: tabs.save(tabs.current),
            "Find": lambda: finder.wanted.setText("qzqz") or finder.find_next(),
            "Replace all": lambda: finder.wanted.setText("which") or finder.replace_all(),
        }
        return _command_times(
            lambda: window.area.view, path, lambda: tabs.open_paths([path]), commands
        )


def _waits_while_busy(window, keys):
    """From when each key is due. The gaps are long enough for the work that waits for a pause."""
    for number, key in enumerate(keys):
        if number % 60 == 0:
            window.area.learning.learn_all()
        gap = 20 + number * 7 % 60
        yield 1000 * seconds(partial(pause, gap)) - gap + press(window.area.view, key)


def _waits_after_pauses(view, keys):
    """From when each key is due. After such a gap, the check has taken up its work again."""
    for number, key in enumerate(keys):
        gap = 200 + number * 7 % 30
        yield 1000 * seconds(partial(pause, gap)) - gap + press(view, key)


def _checking_rows(setting):
    """Against the same window with its marks off."""
    path, waits = document_of(setting, "10 MB"), []
    for is_checked in (True, False):
        with editor(setting.new_home()) as window:
            window.shared.change_setting("spelling", is_checked)
            window.tabs.open_paths([path])
            go_to_middle(window.area.view)
            pause(2000)
            waits.append(list(_waits_after_pauses(window.area.view, setting.keys[:_SLOW_KEYS])))
            assert not window.area.proofreader.checker.stretches.are_placed, "Nothing was left"
    name = "Key to paint while 10 MB is proofread, against marks off"
    yield Row(f"{name}, median", *map(statistics.median, waits), "ms", 1.25)
    yield Row(f"{name}, p95", *(percentile(times, 95) for times in waits), "ms", 1.5)


def _key_rows(setting, size):
    path, keys = document_of(setting, size), setting.keys[:KEYS]
    with bare_editor() as view:
        view.setPlainText(path.read_text(encoding="utf-8"))
        go_to_middle(view)
        pause(100)
        bare = key_times(view, keys)
    with editor(setting.new_home()) as window:
        # The words are still being counted when the first keys come.
        window.tabs.open_paths([path])
        go_to_middle(window.area.view)
        pause(100)
        ours = key_times(window.area.view, keys)
        yield Row(f"Key to paint, median, {size}", *map(statistics.median, (ours, bare)), "ms", 2)
        yield Row(f"Key to paint, p99, {size}", percentile(ours, 99), percentile(bare, 99), "ms", 3)
        if size == "10 MB":
            waits = list(_waits_while_busy(window, setting.keys[KEYS:][: KEYS // 2]))
            name = "The same and any wait, while it learns, spells, counts"
            yield Row(name, percentile(waits, 99), _FRAME_MS, "ms", 1)


def _switch_time(window, language, word):
    """From the choice of a language until the bar offers its word."""

    def switch():
        window.area.declare_language(language)
        while word not in window.area.bar.words:
            pause(1)

    return until_painted(switch)


def _language_rows(setting):
    with editor(setting.new_home()) as window:
        QTest.keyClicks(window.area.view, "Wi")
        first = _switch_time(window, "de", "Wir")
        pause(2000)
        turns = [("en", "With"), ("de", "Wir")] * 5
        later = statistics.median(_switch_time(window, *turn) for turn in turns)
    yield Row("Switching to a language, the first time", first, _OPENING_MS, "ms", 1)
    yield Row("Switching to it again", later, _FRAME_MS, "ms", 1)


def rows(setting):
    for size in SIZES:
        yield from _key_rows(setting, size)
    yield from _checking_rows(setting)
    yield from _language_rows(setting)
    rounds = []
    for _ in range(_ROUNDS):
        path = document_of(setting, "10 MB")
        bare = _bare_commands(path)
        rounds.append((_our_commands(setting, path), bare))
    for name in rounds[0][0]:
        both = (
            statistics.median(times[name] for times in side) for side in zip(*rounds, strict=True)
        )
        yield Row(f"{name}, 10 MB", *both, "ms", 1.5)
