"""Reads a document aloud, a sentence at a time, and marks the one being read."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QKeyEvent, QTextCursor

from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.sentences import sentence_end
from foreword.ui.editing.text_view import TextView
from foreword.ui.services.speech import Speech

LAYER = "spoken"
_LOOK_AHEAD = 200


class ReadAloud(QObject):
    """A reading in progress. Any key or click ends it, with the caret at the sentence reached."""

    def __init__(
        self, parent: QObject, speech: Speech, settle_language: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._speech, self._settle_language = speech, settle_language
        self._view: TextView | None = None
        self._origin = QTextCursor()
        self._at = self._stop = 0
        speech.failed.connect(self._finish)

    def start(self, view: TextView) -> None:
        """The selection, or from the caret's word on. From the top, if no text follows."""
        self.stop()
        self._view, self._origin = view, QTextCursor(cursor := view.textCursor())
        self._at, self._stop = cursor.selectionStart(), cursor.selectionEnd()
        if not cursor.hasSelection():
            self._stop = view.buffer.length
            is_near_end = self._stop - self._at < _LOOK_AHEAD
            if is_near_end and not view.buffer.between(self._at, self._stop).strip():
                self._at = 0
            elif view.buffer.characterAt(self._at).isalpha():
                cursor.movePosition(QTextCursor.MoveOperation.StartOfWord)
                self._at = cursor.position()
        view.textChanged.connect(self.stop)
        if application := QCoreApplication.instance():
            application.installEventFilter(self)
        self._read_on()

    def stop(self) -> None:
        view, self._view = self._view, None
        if view:
            if application := QCoreApplication.instance():
                application.removeEventFilter(self)
            view.textChanged.disconnect(self.stop)
            view.highlight(LAYER, [])
            self._speech.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress:
            self.stop()
        elif isinstance(event, QKeyEvent) and kind != QEvent.Type.KeyRelease:
            # The key does nothing else. One still held from the command does not count.
            if kind == QEvent.Type.KeyPress and not event.isAutoRepeat():
                self.stop()
            event.accept()
            return True
        return False

    def _read_on(self) -> None:
        while (view := self._view) and self._at < self._stop:
            start = self._at
            self._at = min(self._stop, max(start + 1, sentence_end(view.buffer, start)))
            if text := view.buffer.between(start, self._at).rstrip():
                view.setTextCursor(view.buffer.span(self._at, self._at))  # Scrolls to its end.
                view.setTextCursor(view.buffer.span(start, start))
                view.highlight(LAYER, [(start, start + qt_length(text))])
                self._settle_language()
                self._speech.say(text, self._read_on)
                return
        self._finish()

    def _finish(self) -> None:
        if self._view:
            self._view.setTextCursor(self._origin)
        self.stop()
