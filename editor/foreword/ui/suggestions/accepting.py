"""Puts an accepted suggestion into the text, and looks after the space that came with it."""

from PySide6.QtGui import QKeyEvent

from foreword import prediction
from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.text_buffer import one_undo_step
from foreword.ui.editing.text_view import TextView, typed_text

_LOOK_AHEAD = 80
# These follow a word without a gap. No space is put after them: `example.org` must be possible.
_ATTACHED = frozenset(",.;:!?…)]}”’'-/")


class Acceptor:
    """The editor of the text around a pick."""

    def __init__(self, view: TextView) -> None:
        self._view = view
        self._buffer = view.buffer
        # Each holds the state of the text at which it was true; any edit or move outdates it.
        self._accepted_at: tuple[int, int] | None = None
        self._own_space_at: tuple[int, int] | None = None
        self._hyphen_at: tuple[int, int] | None = None
        self._inserting_before: tuple[int, int] | None = None
        self._space_follows = False

    def accept(self, text: str, replaced: int, *, is_snippet: bool = False) -> None:
        """Put `text` in place of the `replaced` units before the caret and the word's tail."""
        caret = self._view.textCursor().position()
        after = self._buffer.between(caret, caret + _LOOK_AHEAD)
        tail = prediction.rest_of_word(after) if replaced else ""
        if self._inserting_before == self._state() and not text.endswith(tail):
            tail = ""
        following = after[len(tail) :][:1]
        adds_space = (
            following != " " and following not in _ATTACHED | {'"'} and not text[-1].isspace()
        )

        cursor = self._buffer.span(caret - replaced, caret + qt_length(tail))
        start = self._view.textCursor()
        with one_undo_step(start):
            self._buffer.insert(cursor, text + " " * adds_space, typed=not is_snippet)
        cursor.setPosition(cursor.position() + (following == " "))
        self._view.setTextCursor(cursor)
        self._accepted_at = self._state()
        self._own_space_at = self._state() if adds_space else None
        self._space_follows = adds_space or following == " "

    def type_key(self, event: QKeyEvent) -> None:
        """Pass a key to the text, minding the last accepted word."""
        state, text = self._state(), typed_text(event)
        starts_word = text.isalpha() and (self._inserting_before == state or self._at_word_start())
        keeps_inserting = starts_word or (text in ("\b", "'") and self._inserting_before == state)

        if state == self._own_space_at and self._attaches(text):
            self._replace_last(text)
            self._hyphen_at = self._state() if text == "-" else None
        elif state == self._hyphen_at and text == " ":
            self._replace_last(" - ")
        elif state == self._accepted_at and text == " " and self._space_follows:
            # The writer's own space now: it is not doubled, and it will not be taken away.
            self._own_space_at = None
            self._space_follows = False
        elif state == self._accepted_at and text and text.isprintable():
            with one_undo_step(self._view.textCursor()):
                self._view.keyPressEvent(event)
            self._view.ensureCursorVisible()
        else:
            self._view.keyPressEvent(event)
        if keeps_inserting:
            self._inserting_before = self._state()

    def _state(self) -> tuple[int, int]:
        cursor = self._view.textCursor()
        return self._buffer.revision(), -1 if cursor.hasSelection() else cursor.position()

    def _at_word_start(self) -> bool:
        caret = self._view.textCursor().position()
        return not self._buffer.characterAt(caret - 1).isalpha()

    def _attaches(self, text: str) -> bool:
        if text == '"':
            cursor = self._view.textCursor()
            line = self._buffer.between(cursor.block().position(), cursor.position())
            return line.count('"') % 2 == 1
        return text in _ATTACHED or text == "\n"

    def _replace_last(self, text: str) -> None:
        caret = self._view.textCursor()
        cursor = self._buffer.span(caret.position() - 1, caret.position())
        with one_undo_step(caret):
            self._buffer.insert(cursor, text, typed=True)
        self._view.setTextCursor(cursor)
