"""Decides when typed text goes to the profile, and when it must never."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from foreword import prediction
from foreword.prediction import Passage
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.suggestions.language_follower import text_around
from foreword.ui.suggestions.predictors import Predictors
from foreword.ui.workspace.document import Document
from foreword.ui.workspace.tabs import Tabs

# One word is copied to look it up, or because it is a password.
_FEWEST_COPIED_WORDS = 2
_Sorted = list[tuple[str, Passage]]


class Learning(QObject):
    """The link from the open documents' typed text to the profile."""

    def __init__(self, tabs: Tabs, service: PredictorService) -> None:
        super().__init__(tabs)
        self._tabs, self._service = tabs, service
        self._current: Document | None = None
        self._predictors: dict[Document, Predictors] = {}
        tabs.added.connect(self._follow)
        tabs.saved.connect(self._learn_saved)
        tabs.closing.connect(self._learn_closed)
        tabs.currentChanged.connect(self._learn_left)
        service.forgetting.connect(self._forget)
        service.erasing.connect(self._erase)
        service.changed.connect(self._follow_profile)

    def observe(self, predictors: Predictors) -> None:
        """How the document was typed is learned along with its text."""
        self._predictors[predictors.document] = predictors

    def learn_all(self) -> None:
        """Before quitting."""
        for document in self._tabs.documents:
            self._learn(document)

    def learn_sent(self, document: Document) -> None:
        """The text has gone to another program, so even its last word is finished."""
        self._learn(document)

    def remember(self, document: Document) -> None:
        """For the network, once the text has left the page, or it would take it for a copy."""
        taken, document.buffer.typed.taken = document.buffer.typed.taken, []
        if typed := "\n".join(taken):
            sort = self._sorter(document, [Passage(typed)])
            self._service.learn(lambda library: library.remember(sort()))

    def waiting_words(self) -> list[str]:
        """Those that saving would teach, in the languages whose models are open."""
        words: list[str] = []
        for document in self._tabs.documents:
            for language, passage in self._sorter(document, document.buffer.typed.passages())():
                if engine := self._service.state.engines.get(language):
                    words += engine.words_in(passage)
        return words

    def _follow(self, document: Document) -> None:
        document.view.copying.connect(lambda: self._learn_copied(document))
        self._keep_in_step(document)

    def _follow_profile(self) -> None:
        for document in self._tabs.documents:
            self._keep_in_step(document)

    def _keep_in_step(self, document: Document) -> None:
        typed, state = document.buffer.typed, self._service.state
        typed.enabled = self._service.is_learning
        if state.profile:
            # A draft's marks may be from before an erasure.
            if document.drafted_under not in (None, state.erasure):
                typed.erase()
            document.drafted_under, typed.erasure = None, state.erasure

    def _learn_saved(self, document: Document) -> None:
        self._learn(document, document.view.textCursor().position())

    def _learn_left(self) -> None:
        """A saved document's last word is finished once the writer turns to another."""
        left, self._current = self._current, self._tabs.current if self._tabs.count() else None
        if left and not left.has_unsaved_text:
            self._learn(left)

    def _learn_closed(self, document: Document) -> None:
        self._current = None if document is self._current else self._current
        self._learn(document)
        del self._predictors[document]
        self.remember(document)

    def _learn_copied(self, document: Document) -> None:
        """Many write here and paste elsewhere, and never save."""
        selection = document.view.textCursor()
        is_enough = len(selection.selectedText()[:1000].split()) >= _FEWEST_COPIED_WORDS
        if is_enough and self._service.is_learning:
            self._send(document, document.buffer.typed.take_selection(selection))

    def _learn(self, document: Document, caret: int | None = None) -> None:
        if self._service.is_learning:
            self._send(document, document.buffer.typed.take(caret))

    def _send(self, document: Document, passages: list[Passage]) -> None:
        if passages:
            sort = self._sorter(document, passages)
            self._service.learn(lambda library: library.learn(sort()))
            for predictor in self._predictors[document].opened().values():
                self._note_typing(predictor)

    def _note_typing(self, predictor: prediction.Predictor) -> None:
        record = predictor.observer.take()
        self._service.learn(lambda library: library.profile.note_typing(record))

    def _sorter(self, document: Document, passages: list[Passage]) -> Callable[[], _Sorted]:
        """What gives each part of them its language, on any thread."""
        state, declared = self._service.state, document.declared_language
        if not (detector := state.detector) or declared in state.models:
            return lambda: [(declared, passage) for passage in passages]
        places = [(one, text_around(document.buffer, one.start)) for one in passages]
        return lambda: [
            part
            for passage, around in places
            for part in prediction.by_language(detector, passage, state.usual_language, around)
        ]

    def _forget(self, word: str) -> None:
        for document in self._tabs.documents:
            document.buffer.typed.forget(word)

    def _erase(self) -> None:
        for document in self._tabs.documents:
            document.buffer.typed.erase()
