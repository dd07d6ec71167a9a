"""Seeded random use of the window. STEPS and SEED in the environment make it go on."""

import os
import random
from collections import deque

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foreword.documents.drafts import SUFFIX, read_draft
from support import LEAFLET, SENTENCES, build_model, random_text, run
from ui.plain_text import PlainText

STEPS, SEED = int(os.environ.get("STEPS", 2500)), int(os.environ.get("SEED", 1))
_ODD_KEYS = "\n\n  ,.!?-'\"()/@<&7Aéßя中😀\xa0"
_PIECES = ("", "teh qick fox", "two\nlines ", "😀 a\tb\n\n", "<b>x</b>", "Привет, мир", "der und ")
_MARKDOWN = (
    "\n- ",
    "\n9. ",
    "\n> ",
    "\n  * [x] ",
    "\n```\n",
    "\n# ",
    " **so** ",
    "`",
    "\n    f(x);",
)
_MOVES = ("Left", "Right", "Up", "Down", "Home", "End", "PgUp", "Ctrl+Left", "Ctrl+End")
_SETTINGS = {
    "count": (1, 3, 5, 9),
    "show": ("always", "always", "confident", "demand"),
    "bar": ("bottom", "caret"),
    "theme": ("light", "dark", "contrast"),
    "zoom": (70, 100, 200),
    "line_spacing": (100, 150),
    "wrap": (True, False),
    "spelling": (True, False),
    "toolbar": (True, False),
    "pointer_row": (True, False),
    "large_targets": (True, False),
}
_MOST_TABS = 4


class Monkey:
    def __init__(self, writer, folder, models):
        self.writer, self.window, self.tabs = writer, writer.window, writer.window.tabs
        self.folder, self.models = folder, models
        self.random = random.Random(SEED)
        self.texts = {}
        self._keys = deque()

    @property
    def plain(self):
        return self.texts.setdefault(self.tabs.current, PlainText())

    def selection(self):
        cursor, buffer = self.writer.view.textCursor(), self.writer.view.buffer
        return buffer.index_of(cursor.selectionStart()), buffer.index_of(cursor.selectionEnd())

    def follow_caret(self):
        self.plain.start, self.plain.stop = self.selection()

    def write(self):
        if not self._keys:
            self._keys += self.random.choice(SENTENCES.splitlines()) + " "
        self._type(self._keys.popleft())

    def odd_key(self):
        self._type(self.random.choice(_ODD_KEYS))

    def write_markdown(self):
        for key in self.random.choice(_MARKDOWN):
            self._type(key)

    def switch_focus_mode(self):
        self.writer.view.set_focus_mode(self.random.random() < 0.5)

    def _type(self, key):
        self.plain.type(key)
        self.writer.type("{Return}" if key == "\n" else key)

    def delete(self):
        back = self.random.random() < 0.7
        if back and self.plain.has_just_picked:
            self.writer.type("{Backspace}")
            self.plain.undo(self.writer.text)
            self.follow_caret()
            return
        self.plain.delete(back=back, on=not back)
        self.writer.type("{Backspace}" if back else "{Del}")

    def move(self):
        self.writer.type(
            f"{{{self.random.choice(('', '', 'Shift+'))}{self.random.choice(_MOVES)}}}"
        )
        self.follow_caret()

    def click_text(self):
        page = self.writer.view.viewport()
        place = QPoint(self.random.randrange(page.width()), self.random.randrange(page.height()))
        click = self.random.choice((QTest.mouseClick, QTest.mouseClick, QTest.mouseDClick))
        click(page, Qt.MouseButton.LeftButton, pos=place)
        self.follow_caret()

    def accept(self):
        controller, bar = self.window.area.controller, self.window.area.bar
        controller.refresh()
        if not bar.words:
            return
        number = self.random.randrange(len(bar.words))
        word, start, *_ = controller._suggestions[number]
        assert bar.words[number] == word.strip()
        typed = controller._before[start:]
        if self.random.random() < 0.3:
            QTest.mouseClick(bar.slots[number], Qt.MouseButton.LeftButton)
        else:
            self.writer.type(f"{{{bar.slots[number].offer.key}}}")
        self.plain.accept(word, typed, self.writer.text, self.tabs.current.language)

    def work_the_bar(self):
        self.window.area.controller.refresh()
        shown = self.window.area.bar.words
        self.writer.type(self.random.choice(("{Esc}", "{Shift+Tab}")) if shown else "{Ctrl+J}")

    def undo(self):
        if self.writer.view.buffer.isUndoAvailable():
            self.writer.type("{Ctrl+Z}")
            self.plain.undo(self.writer.text)
            self.follow_caret()

    def redo(self):
        if self.writer.view.buffer.isRedoAvailable():
            self.writer.type("{Ctrl+Y}")
            self.plain.redo()
            self.follow_caret()

    def compose(self):
        self.writer.compose("ni")
        self.plain.compose()
        self.writer.type(self.random.choice(("", "{Tab}", "{Ctrl+1}")))
        done = self.random.choice(("你", "ñ", "ni ", ""))
        self.writer.compose(commit=done)
        if done:
            self.plain.put(done)

    def paste(self):
        if self.plain.selected and len(self.plain.selected) < 500:
            self.writer.type("{Ctrl+X}")
            assert QApplication.clipboard().text() == self.plain.selected
            self.plain.put("")
        else:
            QApplication.clipboard().setText(piece := self.random.choice(_PIECES[1:]))
            self.writer.type("{Ctrl+V}")
            self.plain.put(piece)

    def replace_all(self):
        old, new = self.random.choice(("the", "😀", "o")), self.random.choice(_PIECES[:2])
        finder = self.window.area.find_bar
        self.writer.type("{Ctrl+R}")
        finder.options[0].setChecked(True)
        finder.wanted.setText(old)
        finder.replacement.setText(new[:3])
        self.writer.press(finder, "Replace All")
        self.writer.type("{Esc}")
        if old in self.plain.text:
            self.plain.become(self.plain.text.replace(old, new[:3]))
        self.follow_caret()

    def proofread(self):
        """Without taking a choice, the text stays as it is."""
        walk_bar = self.window.area.walk_bar
        self.writer.type("{F7}")
        for key in self.random.choices(("i", "{Down}", "{Up}", "{Right}", "x"), k=3):
            self.writer.type(key if walk_bar.walk else "")
        self.writer.type("{Esc}" if walk_bar.walk else "")
        self.follow_caret()

    def switch_tab(self):
        self.writer.type("{Ctrl+Tab}")

    def open_tab(self):
        if self.tabs.count() >= _MOST_TABS:
            self._close_tab()
        elif self.random.random() < 0.3:
            self.writer.type("{Ctrl+N}")
        else:
            text = "".join(self.random.choices(_PIECES, k=6))
            self.writer.open(
                self.folder / f"{self.random.random()}.txt", b"\xef\xbb\xbf" + text.encode()
            )
            self.texts[self.tabs.current] = PlainText(text)

    def _close_tab(self):
        while self.writer.view.buffer.isUndoAvailable():
            self.writer.view.undo()
        assert self.writer.text == self.plain.first
        del self.texts[self.tabs.current]
        if self.tabs.current.has_unsaved_text:
            self.writer.will_answer("Discard")
        self.writer.type("{Ctrl+W}")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # Without a window manager, nothing gives the focus back after a dialog.
        self.window.activateWindow()

    def save(self):
        document = self.tabs.current
        self.window.session.flush()
        if document.has_unsaved_text:
            draft = self.folder / "drafts" / f"{document.id}{SUFFIX}"
            assert read_draft(draft)[1] == self.plain.text
        assert self.window.session.words(document) == len(self.plain.text.split())
        if document.path:
            self.writer.type("{Ctrl+S}")
            assert document.path.read_bytes().decode("utf-8-sig") == self.plain.text

    def switch_language(self):
        self.random.choice(self.window.status_bar.language.choices.actions()).trigger()

    def switch_model(self):
        self.writer.set(models=self.random.choice([{}, *({"en": str(m)} for m in self.models)]))

    def switch_topic(self):
        self.random.choice(self.writer.status.topic.choices.actions()).trigger()

    def deliver(self):
        """A file keeps its text. Either way the clipboard has it, less any space of a pick."""
        text, is_file = self.plain.text, bool(self.tabs.current.path)
        QApplication.clipboard().setText("earlier")
        self.writer.type("{F9}")
        copied = QApplication.clipboard().text()
        assert copied in (text, text.removesuffix(" ")) if text.strip() else copied == "earlier"
        if text.strip() and not is_file:
            self.plain.become(copied)
            self.plain.become("")
        self.follow_caret()

    def use_small_window(self):
        """What is written there is delivered from there, and leaves this page alone."""
        composer = self.writer.editor.compose()
        self.writer.wait_until(composer.area.view.hasFocus)
        self.writer.type("see you soon{F9}")
        assert QApplication.clipboard().text() == "see you soon"
        assert not composer.isVisible()
        self.writer.refocus()

    def change_setting(self):
        name = self.random.choice(list(_SETTINGS))
        self.writer.set(**{name: self.random.choice(_SETTINGS[name])})


_WEIGHTS = {
    Monkey.write: 400,
    Monkey.odd_key: 100,
    Monkey.accept: 130,
    Monkey.delete: 80,
    Monkey.move: 80,
    Monkey.undo: 50,
    Monkey.redo: 30,
    Monkey.click_text: 25,
    Monkey.work_the_bar: 25,
    Monkey.compose: 20,
    Monkey.paste: 20,
    Monkey.write_markdown: 20,
    Monkey.switch_focus_mode: 6,
    Monkey.switch_tab: 12,
    Monkey.save: 8,
    Monkey.proofread: 8,
    Monkey.open_tab: 6,
    Monkey.switch_language: 4,
    Monkey.replace_all: 4,
    Monkey.change_setting: 4,
    Monkey.switch_model: 2,
    Monkey.switch_topic: 3,
    Monkey.deliver: 3,
    Monkey.use_small_window: 2,
}


@pytest.mark.timeout(120 + STEPS / 20)
def test_the_text_is_what_a_plain_string_would_be(start, small_model, home, tmp_path, caplog):
    (leaflet := tmp_path / "leaflet.txt").write_text(LEAFLET)
    run("build", leaflet, "--base=en", "--topic=Drugs")
    run("build", leaflet, "--base=en", "-o", on_base := tmp_path / "on-base.fwm")
    writer = start(model="en")
    writer.status  # noqa: B018 - fills the menu of languages
    monkey = Monkey(
        writer, home, [small_model, on_base, build_model(tmp_path, random_text(1, 300))]
    )
    for number in range(STEPS):
        [step] = monkey.random.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
        step(monkey)
        QApplication.processEvents()
        plain = monkey.plain
        expected = plain.text, (plain.start, plain.stop)
        assert (writer.text, monkey.selection()) == expected, f"step {number}: {step.__name__}"
    writer.settle()
    # Where the worker threads' exceptions go.
    assert not caplog.records
