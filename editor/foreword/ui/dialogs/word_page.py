"""A page of My Words."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QModelIndex, QSortFilterProxyModel, QStringListModel, Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QListView, QWidget

from foreword.ui.widgets.fitting import let_shrink
from foreword.ui.widgets.parts import button, column, plain_label, row

WordsAction = Callable[[list[str]], object]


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
        self._word_by_row: dict[str, str] = {}
        self._found = QSortFilterProxyModel(self)
        self._found.setSourceModel(self._words)
        self._found.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        search.textChanged.connect(self._found.setFilterFixedString)
        self.list = QListView()
        self.list.setModel(self._found)
        self.list.setAccessibleName(about)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self._buttons = [button(label, self._applier(action)) for label, action in actions.items()]
        self.list.selectionModel().selectionChanged.connect(self._enable_buttons)
        let_shrink(self.list)
        self._halves = row(column(self.list, row(*self._buttons, None)))
        self._halves.setStretch(0, 1)
        self.setLayout(layout := column(plain_label(about), self._halves))
        layout.setStretchFactor(self._halves, 1)

    def put_beside(self, form: QLayout) -> None:
        self._halves.addLayout(form, stretch=1)

    @property
    def shown(self) -> list[str]:
        return [self._found.index(number, 0).data() for number in range(self._found.rowCount())]

    def word_at(self, index: QModelIndex) -> str:
        return self._word_by_row.get(index.data(), "")

    def show_words(self, words: list[str], notes: Mapping[str, str] | None = None) -> None:
        rows = [f"{word}  →  {notes[word]}" for word in words] if notes else words
        self._word_by_row = dict(zip(rows, words, strict=True))
        if rows != self._words.stringList():
            self._words.setStringList(rows)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for each in self._buttons:
            each.setEnabled(self.list.selectionModel().hasSelection())

    def _applier(self, action: WordsAction) -> Callable[[], object]:
        return lambda: action(list(map(self.word_at, self.list.selectedIndexes())))
