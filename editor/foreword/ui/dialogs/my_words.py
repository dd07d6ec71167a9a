"""The "My words" dialog: what Foreword has learned and was told, to search and to change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QSortFilterProxyModel, QStringListModel, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QTabWidget,
    QWidget,
)

from foreword.documents.lines import SEPARATOR
from foreword.prediction import Profile
from foreword.ui.dialogs.learn_files import learn_from_files
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.parts import button, close_button, column, plain_label, row
from foreword.ui.widgets.questions import Answer, ask, ask_where_to_save

WordsAction = Callable[[list[str]], object]
_EXPORTS = "Foreword profiles (*.foreword)"


class WordPage(QWidget):
    """A searchable list of words, with buttons that act on the selected ones."""

    def __init__(
        self,
        about: str,
        search: QLineEdit,
        actions: Mapping[str, WordsAction],
    ) -> None:
        super().__init__()
        self._words = QStringListModel(self)
        self._found = QSortFilterProxyModel(self)
        self._found.setSourceModel(self._words)
        self._found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        search.textChanged.connect(self._found.setFilterFixedString)
        self.list = QListView()
        self.list.setModel(self._found)
        self.list.setAccessibleName(about)
        self.list.setUniformItemSizes(True)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self._buttons = [button(label, self._applier(action)) for label, action in actions.items()]
        self.list.selectionModel().selectionChanged.connect(self._enable_buttons)
        self.column = column(plain_label(about), self.list, row(*self._buttons, None))
        self.setLayout(self.column)

    @property
    def shown(self) -> list[str]:
        return [self._found.index(number, 0).data() for number in range(self._found.rowCount())]

    def show_words(self, words: list[str]) -> None:
        if words != self._words.stringList():
            self._words.setStringList(words)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for each in self._buttons:
            each.setEnabled(self.list.selectionModel().hasSelection())

    def _applier(self, action: WordsAction) -> Callable[[], object]:
        return lambda: action([index.data() for index in self.list.selectedIndexes()])


class MyWords(QDialog):
    """The dialog that shows and changes the profile."""

    def __init__(
        self, parent: QWidget, service: PredictorService, waiting_words: Callable[[], list[str]]
    ) -> None:
        """`waiting_words` are typed in open documents, and will be learned from them."""
        super().__init__(parent)
        self.setWindowTitle("My Words")
        self._service, self._waiting_words = service, waiting_words
        self.search = QLineEdit(
            placeholderText="Search, or type a word to add", clearButtonEnabled=True
        )
        self.search.setAccessibleName(self.search.placeholderText())
        self.words = WordPage(
            "The words that you added, then those that you write most, in every language.",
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
        self.paused.clicked.connect(lambda on: service.change(lambda p: p.set_paused(on)))
        self.offensive = QCheckBox("Suggest &offensive words too, not only those that I add")
        self.offensive.clicked.connect(
            lambda on: service.change(lambda p: p.set_offers_offensive(on))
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
            lambda: service.change(Profile.take_back_import),
        )
        self.setLayout(
            column(
                row(self.search, add),
                self.tabs,
                self.paused,
                self.offensive,
                whole_profile,
                row(self._take_back, None),
                self.status,
                close_button(self),
            )
        )
        service.changed.connect(self._refresh)
        service.problem.connect(self.status.setText)
        self.resize(560, 600)
        self._refresh()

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
        page.column.addLayout(row(self.trigger, button("&Save Snippet", self._save_snippet)))
        page.column.addWidget(self.snippet)
        page.list.selectionModel().currentChanged.connect(
            lambda index: self._edit_snippet(index.data())
        )
        return page

    def _for_each(self, change: Callable[[Profile, str], object]) -> WordsAction:
        return lambda words: self._service.change(lambda p: [change(p, word) for word in words])

    def _refresh(self) -> None:
        if not (profile := self._service.profile):
            return
        dictionary, uses = profile.dictionary, Counter(self._waiting_words())
        uses.update(profile.word_uses())
        learned = [
            word
            for word, _ in uses.most_common()
            if word not in dictionary.added and word.lower() not in dictionary.never
        ]
        self.words.show_words(sorted(dictionary.added) + learned)
        self.never.show_words(sorted(dictionary.never))
        self.forgotten.show_words(sorted(profile.forgotten))
        self.snippets.show_words(sorted(dictionary.snippets))
        self.paused.setChecked(dictionary.paused)
        self.offensive.setChecked(dictionary.offers_offensive)
        self._take_back.setVisible(profile.can_take_back_import)

    def _add(self) -> None:
        word = self.search.text().strip()
        self.status.clear()
        if word and self.tabs.currentWidget() is self.never:
            self._service.change(lambda profile: profile.never_suggest(word))
        elif word:
            self._service.change(lambda profile: profile.add_word(word))

    def _edit_snippet(self, trigger: str | None) -> None:
        if trigger and self._service.profile:
            self.trigger.setText(trigger)
            self.snippet.setPlainText(self._service.profile.dictionary.snippets.get(trigger, ""))

    def _save_snippet(self) -> None:
        trigger, text = (
            self.trigger.text(),
            self.snippet.document().toRawText().replace(SEPARATOR, "\n"),
        )
        self.status.setText("" if text else "Type the snippet's text first.")
        if text:
            self._service.change(lambda profile: profile.set_snippet(trigger, text))

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import My Words", "", _EXPORTS)[0]:
            self._service.change(lambda profile: profile.import_from(Path(name)))

    def _export(self) -> None:
        if path := ask_where_to_save(self, "Export My Words", Path("My words.foreword"), _EXPORTS):
            self._service.change(lambda profile: profile.export_to(path))

    def _erase(self) -> None:
        question = "Erase all learned and added words, the never-suggest list and the snippets?"
        if ask(self, f"{question} This cannot be undone.", {"&Erase": Answer.DestructiveRole}):
            self._service.erase()
