"""The Add a Language dialog: makes and removes the models of further languages."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from foreword.prediction import added_models, base_code, more_languages
from foreword.storage.folders import languages_folder
from foreword.ui.services.builder_process import BuilderProcess, BuilderProgress
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.fitting import resize_within_screen
from foreword.ui.widgets.notice import announce
from foreword.ui.widgets.parts import button, column, plain_label, row

_ABOUT = (
    "Foreword makes the model on this computer, from a list of the language's words. It completes "
    "words at once, and learns what follows what from your writing."
)
_NO_FILTER = "It has no filter for offensive words, so some may be offered."


class AddLanguage(QDialog):
    """The dialog that lists the languages which have a list of words."""

    def __init__(self, parent: QWidget, service: PredictorService, detected: str) -> None:
        """It opens on the `detected` language, or else on the system's."""
        super().__init__(parent)
        self.setWindowTitle("Add a Language")
        self._service, self._languages = service, more_languages().languages
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName("Languages")
        self.list.setHeaderLabels(["Language", "Its own name", "State"])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.rows: dict[str, QTreeWidgetItem] = {}
        for code, listed in sorted(self._languages.items(), key=lambda pair: pair[1].english_name):
            self.rows[code] = QTreeWidgetItem(self.list, [listed.english_name, listed.name])
        likely = (detected, base_code(QLocale.system().name()), *self.rows)
        self.list.setCurrentItem(next(self.rows[code] for code in likely if code in self.rows))

        self._build, self._adding = BuilderProcess(self, languages_folder()), ""
        self.note = plain_label("")
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        self.add, self.remove = button("&Add", self._add), button("&Remove", self._remove)
        self.setLayout(
            column(
                plain_label(_ABOUT),
                self.list,
                self.note,
                BuilderProgress(self._build),
                row(self.add, self.remove, None, button("Close", self.reject)),
            )
        )
        self.list.currentItemChanged.connect(self._show)
        self.list.itemActivated.connect(self.add.click)
        self._build.ended.connect(self._finish)
        self.finished.connect(self._build.cancel)
        resize_within_screen(self, 520, 520)
        self._show()

    @property
    def _code(self) -> str:
        return next(code for code, item in self.rows.items() if item is self.list.currentItem())

    def _show(self) -> None:
        added, is_idle = added_models(), not self._build.is_running
        for code, item in self.rows.items():
            state = "Not available" if self._languages[code].left_out else ""
            item.setText(2, "Added" if code in added else state)
        listed = self._languages[self._code]
        self.add.setEnabled(is_idle and not listed.left_out and self._code not in added)
        self.remove.setEnabled(is_idle and self._code in added)
        if not is_idle:
            self.note.setText(f"Adding {self._languages[self._adding].english_name}…")
        elif listed.left_out:
            self.note.setText(f"{listed.english_name} cannot be added. {listed.left_out}.")
        else:
            self.note.setText("" if listed.has_filter else _NO_FILTER)

    def _add(self) -> None:
        self._adding = self._code
        self._build.start("add-language", [], [self._code])
        self.list.setFocus()
        self._show()

    def _finish(self, succeeded: bool, said: str) -> None:
        name = self._languages[self._adding].english_name
        self._tell(f"{name} is added. Write in it, and Foreword follows." if succeeded else said)

    def _remove(self) -> None:
        name, path = (
            self._languages[self._code].english_name,
            languages_folder() / f"{self._code}.fwm",
        )
        self.list.setFocus()
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._tell(f"Cannot remove {path}: {error.strerror}.")
        else:
            self._tell(f"{name} is removed. What was learned from you stays in My Words.")

    def _tell(self, outcome: str) -> None:
        self._service.refresh()
        self._show()
        self.note.setText(outcome)
        announce(self.list, outcome)
