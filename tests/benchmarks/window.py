"""The window against a bare QPlainTextEdit, in one run. Needs a display, or Xvfb.

Usage: window.py TEXT_FILE      a megabyte or more of prose, a paragraph to a line
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from foreword.ui.startup import start_qt
from foreword.ui.window import Window

KEYS = 600


def seconds(action):
    began = time.perf_counter()
    action()
    QApplication.processEvents()
    return time.perf_counter() - began


def key_times(view, letters):
    """From the key to the end of the painting that it causes, at a fast typist's pace."""
    times = []
    for letter in letters:
        times.append(seconds(lambda letter=letter: QTest.keyClick(view, letter)))
        QTest.qWait(15)
    return statistics.median(times), statistics.quantiles(times, n=100)[98]


def bare_replace_all(view, old, new):
    cursor = view.textCursor()
    cursor.beginEditBlock()
    found = view.document().find(old)
    while not found.isNull():
        found.insertText(new)
        found = view.document().find(old, found)
    cursor.endEditBlock()


def measure(view, path, letters, open_file, save, find, replace_all):
    text = path.read_text(encoding="utf-8")
    figures = {"open": seconds(open_file)}
    view = view()
    cursor = view.textCursor()
    cursor.setPosition(view.document().characterCount() // 2)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    view.setTextCursor(cursor)
    QTest.qWait(1500)
    figures["key, median"], figures["key, p99"] = key_times(view, letters)
    figures |= {"save": seconds(save), "find": seconds(find), "replace all": seconds(replace_all)}
    QApplication.clipboard().setText(text)
    return figures | {"paste": seconds(view.paste)}


def compare(path, letters):
    bare = QPlainTextEdit()
    bare.resize(920, 660)
    bare.show()
    QTest.qWaitForWindowActive(bare)
    baseline = measure(
        lambda: bare,
        path,
        letters,
        lambda: bare.setPlainText(path.read_text(encoding="utf-8")),
        lambda: path.with_suffix(".bare").write_text(bare.toPlainText(), encoding="utf-8"),
        lambda: bare.find("no such words"),
        lambda: bare_replace_all(bare, "which", "that"),
    )
    bare.close()

    window = Window()
    window.show()
    QTest.qWaitForWindowActive(window)
    window.engine.start("en")
    window.engine.wait()
    finder = window.desk.find_bar
    ours = measure(
        lambda: window.desk.view,
        path,
        letters,
        lambda: window.tabs.open_paths([path]),
        lambda: window.tabs.save(window.tabs.current),
        lambda: (finder.wanted.setText("no such words"), finder.find_next()),
        lambda: (
            finder.wanted.setText("which"),
            finder.replacement.setText("that"),
            finder.replace_all(),
        ),
    )
    window.tabs.current.buffer.setModified(False)
    window.close()
    for name, bare_time in baseline.items():
        print(
            f"{path.stem:6} {name:12} {ours[name] * 1000:8.1f} ms  "
            f"bare {bare_time * 1000:8.1f} ms  {ours[name] / bare_time:5.1f}x"
        )


def main(source):
    prose = source.read_text(encoding="utf-8")
    letters = [letter for letter in prose[-2 * KEYS :] if " " <= letter <= "~"][:KEYS]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        application = start_qt()
        application.setQuitOnLastWindowClosed(False)
        for name, size in (("1 KB", 1000), ("10 MB", 10_000_000)):
            path = Path(folder, f"{name}.txt")
            path.write_text((prose * (size // len(prose) + 1))[:size], encoding="utf-8")
            compare(path, letters)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
