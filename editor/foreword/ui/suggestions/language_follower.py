"""Gives the current document the language of the paragraph at its caret."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from foreword import prediction
from foreword.ui.editing.text_buffer import TextBuffer
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.worker import Worker
from foreword.ui.workspace.document import Document


class LanguageFollower(QObject):
    """The detector's link to the caret. Detection runs in the background."""

    changed = Signal()

    def __init__(self, parent: QObject, service: PredictorService) -> None:
        super().__init__(parent)
        self._service = service
        self.worker = Worker(self, "detecting the language")
        self._question: tuple[object, ...] = ()

    def follow(self, document: Document) -> None:
        state = self._service.state
        if not (detector := state.detector):
            return
        if document.declared_language in state.models:
            self._question = ()
            self._set(document, document.declared_language)
            return
        if document.language not in state.models:
            self._set(document, state.usual_language)
        before, after = text_around(document.buffer, document.view.textCursor().position())
        # Half a word may look like a word of another language. Its own letters do not mislead.
        if (typed := prediction.last_chunk(before)).isascii() and typed.isalpha():
            before = before if after[:1].strip() else before.removesuffix(typed)
        if (question := (document, detector, before, after)) != self._question:
            self._question = question
            detect = partial(
                prediction.language_at, detector, before + after, len(before), state.usual_language
            )
            self.worker.submit(detect, partial(self._take, question, document))

    def _take(self, question: tuple[object, ...], document: Document, language: str) -> None:
        if question is self._question:
            self._set(document, language)

    def _set(self, document: Document, language: str) -> None:
        # Without a model for it, the bar goes on: it still completes the document's own words.
        suggested = language if language in self._service.state.models else document.language
        if (document.paragraph_language, document.language) != (language, suggested):
            document.paragraph_language, document.language = language, suggested
            self.changed.emit()


def text_around(buffer: TextBuffer, position: int) -> tuple[str, str]:
    """Before and after it, as much as bears on its language."""
    reach = prediction.LANGUAGE_REACH
    first, last = map(buffer.character_start, (position - reach, position + reach))
    fence = buffer.fence_lines.open_above(buffer.findBlock(first).blockNumber())
    return fence + buffer.between(first, position), buffer.between(position, last)
