"""A person at the window: real key and mouse events, and what they can see."""

import re
import threading
from contextlib import contextmanager

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMessageBox
from shiboken6 import isValid


class Writer:
    def __init__(self, editor, window, qtbot, monkeypatch):
        self.editor, self.window = editor, window
        self._qtbot, self._monkeypatch = qtbot, monkeypatch

    def turn_to(self, window):
        """To the editor's other window."""
        self.window = window
        self.settle()
        self.refocus()

    def clear_away(self):
        windows = filter(isValid, {self.window, self.editor.main, self.editor.composer} - {None})
        for window in (windows := list(windows)):
            for document in window.tabs.documents:
                document.check_disk()
                document.discard_changes()
        self.editor.end()
        for part in (*windows, self.editor):
            part.deleteLater()

    @property
    def view(self):
        return self.window.area.view

    @property
    def text(self):
        return self.view.buffer.exact_text()

    @property
    def text_and_caret(self):
        caret, buffer = self.view.textCursor().position(), self.view.buffer
        return f"{buffer.between(0, caret)}¦{buffer.between(caret, buffer.length)}"

    @property
    def words(self):
        QApplication.processEvents()
        return self.window.area.bar.words

    @property
    def clipboard(self):
        return QApplication.clipboard().text()

    @property
    def notice(self):
        """What the current document's notice says."""
        notice = self.window.tabs.current.notice
        return "" if notice.isHidden() else notice.label.text()

    @property
    def profile(self):
        self.settle()
        return self.window.service.profile

    @property
    def learned(self):
        return self.profile.word_uses()

    @property
    def status(self):
        self.window.session.flush()
        self.window.status.update()
        return self.window.status_bar

    @property
    def underlined(self):
        return self.marked("misspelt")

    def marked(self, layer):
        """Once the page has been checked."""
        self._qtbot.waitSignal(self.view.sight_changed, timeout=200, raising=False).wait()
        checker = self.window.area.proofreader.checker
        page = checker.stretches.between(*self.view.range_in_sight())
        self.wait_until(lambda: not checker.is_wanted or all(part.is_fresh for part in page))
        return [word.selectedText() for word in self.view.marked(layer)]

    def wait_until(self, is_so):
        self._qtbot.waitUntil(lambda: bool(is_so()), timeout=30_000)

    def open(self, path, data=None):
        if data is not None:
            path.write_bytes(data)
        self.window.tabs.open_paths([path])
        return path

    def close_all(self):
        for document in self.window.tabs.documents:
            document.check_disk()
            document.discard_changes()
            self.window.tabs.close_document(document)

    def set(self, **changes):
        for name, value in changes.items():
            self.editor.shared.change_setting(name, value)

    def crash(self):
        """Leaves on disk only what the timer would have written. test_kills.py does real ones."""
        self.window.session.close()
        self.window.hide()

    def refocus(self):
        """Without a window manager, nothing gives the focus back after a dialog."""
        self.window.activateWindow()
        self._qtbot.waitUntil(self.view.hasFocus)

    def settle(self):
        self.window.service.wait()
        self.window.area.languages.worker.wait()
        self.window.service.wait()
        QApplication.processEvents()

    @contextmanager
    def busy_service(self):
        free = threading.Event()
        self.window.service.change(lambda _: free.wait(10))
        yield
        free.set()

    def press(self, parent, label):
        buttons = parent.findChildren(QAbstractButton)
        next(button for button in buttons if button.text().replace("&", "") == label).click()

    def choose(self, label, menu=None):
        menu = menu or QApplication.activePopupWidget()
        next(action for action in menu.actions() if action.text() == label).trigger()
        menu.close()

    def type(self, keys):
        """Types characters, and presses keys named in braces: `hap{Tab}{Ctrl+Z}`."""
        for name, character in re.findall(r"\{(.+?)\}|(.)", keys, re.DOTALL):
            target = QApplication.focusWidget() or self.view
            if name:
                key = QKeySequence(name)[0]
                QTest.keyClick(target, key.key(), key.keyboardModifiers())
            elif " " <= character <= "~":
                QTest.keyClick(target, character)
            else:
                self.send_text(character)
        QApplication.processEvents()

    def send_text(self, text, modifiers=Qt.KeyboardModifier.NoModifier):
        QApplication.sendEvent(self.view, QKeyEvent(QEvent.Type.KeyPress, 0, modifiers, text))

    def compose(self, unfinished="", commit=""):
        event = QInputMethodEvent(unfinished, [])
        event.setCommitString(commit)
        QApplication.sendEvent(self.view, event)
        QApplication.processEvents()

    def click(self, word):
        QTest.mouseClick(
            self.window.area.bar.slots[self.words.index(word)], Qt.MouseButton.LeftButton
        )

    def will_save_as(self, path, kind=""):
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), kind))

    def will_choose_encoding(self, label):
        """Clicks that row of the next list of encodings. The dict returned gets its previews."""
        previews = {}
        timer = QTimer(self.window, interval=5)

        def choose():
            if rows := getattr(QApplication.activeModalWidget(), "list", None):
                timer.stop()
                items = {
                    i.text(0): i for i in map(rows.topLevelItem, range(rows.topLevelItemCount()))
                }
                previews.update({name: item.text(2) for name, item in items.items()})
                rows.scrollToItem(items[label])
                place = rows.visualItemRect(items[label]).center()
                QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=place)

        timer.timeout.connect(choose)
        timer.start()
        return previews

    def will_answer(self, *labels):
        """Presses these buttons in the next message boxes. The list returned gets their texts."""
        asked = []
        timer = QTimer(self.window, interval=5)

        def answer():
            box = QApplication.activeModalWidget()
            if isinstance(box, QMessageBox):
                assert box.textFormat() == Qt.TextFormat.PlainText
                buttons = {button.text().replace("&", ""): button for button in box.buttons()}
                asked.append(box.text())
                if len(asked) == len(labels):
                    timer.stop()
                QTimer.singleShot(0, buttons[labels[len(asked) - 1]].click)

        timer.timeout.connect(answer)
        timer.start()
        return asked
