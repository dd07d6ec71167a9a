"""The "My words" dialog: what Foreword has learned and was told, to search and to change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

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
from foreword.ui.dialogs.learn_files import learn_from_files
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.parts import button, close_button, column, plain_label, row
from foreword.ui.widgets.questions import Answer, ask, ask_where_to_save

if TYPE_CHECKING:
    from foreword.prediction.profile.user_profile import Profile

WordChange = Callable[["Profile", str], object]
_EXPORTS = "Foreword profiles (*.foreword)"


class WordPage(QWidget):
    """A searchable list of words, with buttons that act on the selected ones."""

    def __init__(
        self,
        about: str,
        search: QLineEdit,
        service: PredictorService,
        changes: Mapping[str, WordChange],
    ) -> None:
        super().__init__()
        self._service = service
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
        self._buttons = [button(label, self._applier(change)) for label, change in changes.items()]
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

    def _applier(self, change: WordChange) -> Callable[[], None]:
        def apply() -> None:
            words = [index.data() for index in self.list.selectedIndexes()]
            self._service.change(lambda profile: [change(profile, word) for word in words])

        return apply


class MyWords(QDialog):
    """The dialog that shows and changes the profile."""

    def __init__(self, parent: QWidget, service: PredictorService) -> None:
        super().__init__(parent)
        self.setWindowTitle("My Words")
        self._service = service
        self.search = QLineEdit(
            placeholderText="Search, or type a word to add", clearButtonEnabled=True
        )
        self.search.setAccessibleName(self.search.placeholderText())
        forget: WordChange = lambda profile, word: profile.forget(word)  # noqa: E731
        self.words = WordPage(
            "The words that you added, then those that you write most.",
            self.search,
            service,
            {
                "&Forget": forget,
                "&Never Suggest": lambda profile, word: profile.never_suggest(word),
            },
        )
        self.never = WordPage(
            "These are never suggested, however often you write them.",
            self.search,
            service,
            {"Suggest A&gain": lambda profile, word: profile.suggest_again(word)},
        )
        self.forgotten = WordPage(
            "Erased from your profile. This list is not stored, and goes when Foreword closes.",
            self.search,
            service,
            {"Add &Back": lambda profile, word: profile.add_word(word)},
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
        self.setLayout(
            column(
                row(self.search, add),
                self.tabs,
                self.paused,
                self.offensive,
                whole_profile,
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
            self._service,
            {"&Remove": lambda profile, trigger: profile.set_snippet(trigger, "")},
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

    def _refresh(self) -> None:
        if not self._service.predictor:
            return
        profile = self._service.predictor.profile
        choices, uses = profile.choices, profile.habits.word_uses()
        learned = [w for w in uses if w not in choices.added and w.lower() not in choices.never]
        self.words.show_words(sorted(choices.added) + sorted(learned, key=lambda word: -uses[word]))
        self.never.show_words(sorted(choices.never))
        self.forgotten.show_words(sorted(profile.forgotten))
        self.snippets.show_words(sorted(choices.snippets))
        self.paused.setChecked(choices.paused)
        self.offensive.setChecked(choices.offers_offensive)

    def _add(self) -> None:
        word = self.search.text().strip()
        self.status.clear()
        if word and self.tabs.currentWidget() is self.never:
            self._service.change(lambda profile: profile.never_suggest(word))
        elif word:
            self._service.change(lambda profile: profile.add_word(word))

    def _edit_snippet(self, trigger: str | None) -> None:
        if trigger and self._service.predictor:
            self.trigger.setText(trigger)
            self.snippet.setPlainText(
                self._service.predictor.profile.choices.snippets.get(trigger, "")
            )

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
            self._service.change(lambda profile: profile.erase())
