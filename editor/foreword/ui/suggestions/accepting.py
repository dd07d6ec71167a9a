"""Applies picks, and the keys that follow them, to the text. The rules are the predictor's."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from foreword import prediction
from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.text_buffer import one_undo_step
from foreword.ui.editing.text_view import TextView, typed_text
from foreword.ui.suggestions.list_keys import ListKeys

_LOOK_BACK, _LOOK_AHEAD = 1500, 80
# The text's revision and the caret. Any edit or move makes another.
_State = tuple[int, int]


class Acceptor:
    """The editor of the text around a pick."""

    def __init__(self, view: TextView, language: Callable[[], prediction.Language]) -> None:
        self._view, self._buffer, self._language = view, view.buffer, language
        # Each is the state at which it was true.
        self._following_pick: _State | None = None
        self._just_picked: _State | None = None
        self._inserting_before: _State | None = None
        self._picked = ""
        self._lists = ListKeys(view, partial(self._apply, is_typed=True))

    @cached_property
    def _typing(self) -> prediction.Typing:
        return prediction.Typing()  # First used at a pick, when its libraries are loaded.

    @property
    def is_writing(self) -> bool:
        """Whether the last thing done was to type letters of a new word."""
        return self._inserting_before == self._state()

    def accept(self, text: str, typed: str, *, is_typed: bool = True) -> None:
        """Puts `text` in place of the `typed` text before the caret, and of the word's tail."""
        caret, state = self._view.textCursor().position(), self._state()
        if state != self._following_pick:
            self._typing.interrupt()
        change = self._typing.pick(
            self._before(),
            len(typed),
            text,
            self._buffer.between(caret, caret + _LOOK_AHEAD),
            self._language(),
            inserts=self._inserting_before == state,
        )
        self._apply(change, is_typed)
        self._following_pick = self._just_picked = self._state()
        self._picked = text

    def take_back(self, event: QKeyEvent) -> str | None:
        """Backspace straight after a pick undoes it. Returns what had been picked."""
        is_backspace = event.key() == Qt.Key.Key_Backspace and not event.modifiers()
        if not (is_backspace and self._state() == self._just_picked):
            return None
        self._view.undo()
        return self._picked

    def replace_word(self, old: str, new: str, gap: str = "") -> None:
        """`old` ends at the caret, or `gap` before it. A pick's space stays the pick's."""
        follows_pick = self._state() == self._following_pick
        self._apply(prediction.Change(len(old + gap), new + gap), is_typed=True)
        self._following_pick = self._state() if follows_pick else None

    def type_key(self, event: QKeyEvent) -> None:
        if self._lists.take(event):
            return
        state, text = self._state(), typed_text(event)
        starts_word = text.isalpha() and (self._inserting_before == state or self._at_word_start())
        keeps_inserting = starts_word or (text in ("\b", "'") and self._inserting_before == state)

        if state == self._following_pick and text and (text.isprintable() or text == "\n"):
            change = self._typing.key(text)
            if change == prediction.Change(0, text) and state != self._just_picked:
                self._view.keyPressEvent(event)
            else:
                self._apply(change, is_typed=True)
            self._following_pick, self._just_picked = self._state(), None
        else:
            self._view.keyPressEvent(event)
        if keeps_inserting:
            self._inserting_before = self._state()
        self._lists.follow(event)

    def _apply(self, change: prediction.Change, is_typed: bool) -> None:
        if not any(change):
            return
        caret = self._view.textCursor()
        at, before = caret.position(), self._before()
        back = qt_length(before[len(before) - change.back :])
        forward = qt_length(self._buffer.between(at, at + _LOOK_AHEAD)[: change.forward])
        cursor = self._buffer.span(at - back, at + forward)
        with one_undo_step(caret):
            self._buffer.insert(cursor, change.text, typed=is_typed)
        cursor.setPosition(cursor.position() + change.step)
        self._view.write_on_at(cursor)

    def _before(self) -> str:
        caret = self._view.textCursor()
        start = max(caret.block().position(), caret.position() - _LOOK_BACK)
        return self._buffer.between(start, caret.position())

    def _state(self) -> _State:
        cursor = self._view.textCursor()
        return self._buffer.revision(), -1 if cursor.hasSelection() else cursor.position()

    def _at_word_start(self) -> bool:
        caret = self._view.textCursor().position()
        return not self._buffer.characterAt(caret - 1).isalpha()
