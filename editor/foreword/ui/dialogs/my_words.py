"""The "My words" dialog: what Foreword has learned and was told, to search and to change."""

import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from foreword.documents.lines import SEPARATOR
from foreword.prediction import Profile, ProfileError
from foreword.ui.dialogs.learn_files import learn_from_files
from foreword.ui.dialogs.word_page import WordPage, WordsAction
from foreword.ui.editing.text_view import typed_text
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.fitting import (
    let_shrink,
    resize_within_screen,
    scrolling,
)
from foreword.ui.widgets.notice import announce
from foreword.ui.widgets.parts import button, column, plain_label, row
from foreword.ui.widgets.questions import Answer, ask, ask_where_to_save
from foreword.ui.widgets.worker import call_soon
from foreword.ui.workspace.document import first_words

_EXPORTS = "Foreword profiles (*.foreword)"
_LETTERS_OF_SNIPPET = 60
# Of a word among all words. With a capital, only the likes of `I` are so common.
_EVERYDAY_RATE, _EVERYDAY_RATE_WITH_CAPITAL = 1e-5, 2e-4


class MyWords(QDialog):
    """The dialog that shows and changes the profile."""

    def __init__(
        self, parent: QWidget, service: PredictorService, waiting_words: Callable[[], list[str]]
    ) -> None:
        """`waiting_words` are typed in open documents, and will be learned from them."""
        super().__init__(parent)
        self.setWindowTitle("My Words")
        self._service, self._waiting_words = service, waiting_words
        self._closed = threading.Event()
        self.search = QLineEdit(
            placeholderText="Search, or type a word to add", clearButtonEnabled=True
        )
        self.search.setAccessibleName(self.search.placeholderText())
        self.words = WordPage(
            "The words that you added, then your names and terms, then everyday words.",
            self.search,
            {"&Forget": service.forget, "&Never Suggest": self._for_each(Profile.never_suggest)},
        )
        self.never = WordPage(
            "These are never suggested, however often you write them.",
            self.search,
            {"Suggest A&gain": self._for_each(Profile.suggest_again)},
        )
        self.forgotten = WordPage(
            "Erased from your profile. This list is not stored, and goes when Foreword closes.",
            self.search,
            {"Add &Back": self._for_each(Profile.add_word)},
        )
        self.snippets = self._snippet_page()
        self.tabs = QTabWidget()
        for page, title in (
            (self.words, "Words"),
            (self.never, "Never Suggest"),
            (self.forgotten, "Forgotten"),
            (self.snippets, "Snippets"),
        ):
            self.tabs.addTab(page, title)

        self.paused = QCheckBox("&Pause learning")
        self.paused.clicked.connect(lambda on: self._change(lambda p: p.set_paused(on)))
        self.offensive = QCheckBox("Suggest &offensive words too, not only those that I add")
        self.offensive.clicked.connect(
            lambda on: self._change(lambda p: p.set_offers_offensive(on))
        )
        self.status = plain_label("")
        add = button("&Add Word", self._add)
        add.setDefault(True)
        whole_profile = row(
            button("&Learn from My Files…", lambda: learn_from_files(self, service)),
            button("&Import…", self._import),
            button("E&xport…", self._export),
            button("&Erase All…", self._erase),
        )
        self._take_back = button(
            "&Take Back the Last Learn from My Files",
            lambda: self._change(Profile.take_back_import),
        )
        body = column(
            row(self.search, add),
            self.tabs,
            self.paused,
            self.offensive,
            whole_profile,
            row(self._take_back, None),
        )
        body.setStretchFactor(self.tabs, 1)
        body.setContentsMargins(0, 0, 0, 0)
        foot = row(self.status, button("Close", self.reject))
        foot.setStretchFactor(self.status, 1)
        self.setLayout(column(scrolling(body), foot))
        service.changed.connect(self._refresh)
        self.finished.connect(self._closed.set)
        resize_within_screen(self, 580, 600)
        self._refresh()

    def start_snippet(self, text: str) -> None:
        self.tabs.setCurrentWidget(self.snippets)
        self.snippet.setPlainText(text)
        self.trigger.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """In the abbreviation's field, Enter saves the snippet, and does not add a word."""
        if self.trigger.hasFocus() and typed_text(event) == "\n":
            self._save_snippet()
        else:
            super().keyPressEvent(event)

    def _change(self, change: Callable[[Profile], object]) -> None:
        """A refusal shows here. The window shows it only if this dialog has gone."""

        def job(profile: Profile) -> None:
            try:
                change(profile)
            except ProfileError as error:
                if self._closed.is_set():
                    raise
                call_soon(self, self._say, str(error))

        self.status.clear()
        self._service.change(job)

    def _say(self, message: str) -> None:
        self.status.setText(message)
        announce(self, message)

    def _is_everyday(self, word: str) -> bool:
        """As opposed to a name or a term."""
        least = _EVERYDAY_RATE if word.islower() else _EVERYDAY_RATE_WITH_CAPITAL
        return any(e.model.rate(word) >= least for e in self._service.state.engines.values())

    def _snippet_page(self) -> WordPage:
        page = WordPage(
            "Type an abbreviation, and its text is suggested.",
            self.search,
            {"&Remove": self._for_each(lambda profile, trigger: profile.set_snippet(trigger, ""))},
        )
        self.trigger = QLineEdit(placeholderText="Abbreviation, such as addr")
        self.trigger.setAccessibleName("Abbreviation")
        self.snippet = QPlainTextEdit(placeholderText="Its text", tabChangesFocus=True)
        self.snippet.setAccessibleName("Snippet text")
        let_shrink(self.snippet)
        save = button("&Save Snippet", self._save_snippet)
        page.put_beside(column(self.trigger, self.snippet, row(None, save)))
        page.list.selectionModel().currentChanged.connect(
            lambda index: self._edit_snippet(page.word_at(index))
        )
        return page

    def _for_each(self, change: Callable[[Profile, str], object]) -> WordsAction:
        return lambda words: self._change(lambda p: [change(p, word) for word in words])

    def _refresh(self) -> None:
        if not (profile := self._service.profile):
            return
        for language in self._service.state.models:
            if profile.ngrams(language).words:
                self._service.engine(language)  # It tells that language's everyday words.
        dictionary, uses = profile.dictionary, Counter(self._waiting_words())
        uses.update(profile.word_uses())
        learned = [
            word
            for word, _ in uses.most_common()
            if word not in dictionary.added and word.lower() not in dictionary.never
        ]
        self.words.show_words(sorted(dictionary.added) + sorted(learned, key=self._is_everyday))
        self.never.show_words(sorted(dictionary.never))
        self.forgotten.show_words(sorted(profile.forgotten))
        texts = {
            name: first_words(text, _LETTERS_OF_SNIPPET)
            for name, text in dictionary.snippets.items()
        }
        self.snippets.show_words(sorted(texts), texts)
        self.paused.setChecked(dictionary.paused)
        self.offensive.setChecked(dictionary.offers_offensive)
        self._take_back.setVisible(profile.can_take_back_import)

    def _add(self) -> None:
        word = self.search.text().strip()
        if word and self.tabs.currentWidget() is self.never:
            self._change(lambda profile: profile.never_suggest(word))
        elif word:
            self._change(lambda profile: profile.add_word(word))

    def _edit_snippet(self, trigger: str) -> None:
        if trigger and self._service.profile:
            self.trigger.setText(trigger)
            self.snippet.setPlainText(self._service.profile.dictionary.snippets.get(trigger, ""))

    def _save_snippet(self) -> None:
        trigger, text = (
            self.trigger.text(),
            self.snippet.document().toRawText().replace(SEPARATOR, "\n"),
        )
        if text:
            self._change(lambda profile: profile.set_snippet(trigger, text))
        else:
            self._say("Type the snippet's text first.")

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import My Words", "", _EXPORTS)[0]:
            self._change(lambda profile: profile.import_from(Path(name)))

    def _export(self) -> None:
        if path := ask_where_to_save(self, "Export My Words", Path("My words.foreword"), _EXPORTS):
            self._change(lambda profile: profile.export_to(path))

    def _erase(self) -> None:
        question = "Erase all learned and added words, the never-suggest list and the snippets?"
        if ask(self, f"{question} This cannot be undone.", {"&Erase": Answer.DestructiveRole}):
            self._service.erase()
