"""The Models dialog: which model serves each language, and building one from the user's files."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from foreword.prediction import (
    ModelError,
    added_models,
    base_code,
    installed_models,
    language_name,
    open_model,
    shipped_languages,
    shipped_models,
)
from foreword.storage.folders import models_folder
from foreword.ui.services.builder_process import BuilderProcess, BuilderProgress
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.parts import button, close_button, column, plain_label, row
from foreword.ui.widgets.questions import Answer, ask

_DATA = Qt.ItemDataRole.UserRole


class ModelsDialog(QDialog):
    """The dialog that lists, builds and chooses models."""

    chosen = Signal(str, str)  # a language, and its model's path; empty for the installed one

    def __init__(self, parent: QWidget, service: PredictorService, current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Models")
        self._service, self._folder = service, models_folder()
        self.list = QTreeWidget()
        self.list.setAccessibleName("Models")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Model", "Language", "Size", "Words of text", "In use"])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemActivated.connect(self._use)

        self.name = QLineEdit("My model")
        self.name.setAccessibleName("Name of the new model")
        self.language = QComboBox()
        self.language.setAccessibleName("Language of the new model")
        for code in sorted({*shipped_languages(), *installed_models()}):
            self.language.addItem(language_name(code), code)
        self.language.setCurrentIndex(max(0, self.language.findData(current)))
        self._build = BuilderProcess(self, self._folder)
        self._build.ended.connect(self._finish)
        self._starters = [
            button(
                "Build from &Files…",
                lambda: self._start(lambda: QFileDialog.getOpenFileNames(self, "Texts")[0]),
            ),
            button(
                "From a F&older…",
                lambda: self._start(lambda: [QFileDialog.getExistingDirectory(self, "Texts")]),
            ),
        ]
        self.progress = BuilderProgress(self._build)
        self.log = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.log.setAccessibleName("What the builder said")
        self.setLayout(
            column(
                self.list,
                row(button("&Use for Its Language", self._use), None),
                plain_label("A model of your own knows only the text that it is built from."),
                row(self.name, self.language, *self._starters),
                self.progress,
                self.log,
                close_button(self),
            )
        )
        self.finished.connect(self._build.cancel)
        service.changed.connect(self._show_use)
        self.resize(640, 480)
        self._finish(False, "")

    @property
    def rows(self) -> list[QTreeWidgetItem]:
        return list(filter(None, map(self.list.topLevelItem, range(self.list.topLevelItemCount()))))

    def _list_models(self) -> None:
        self.list.clear()
        shipped = list(shipped_models().values())
        added = list(added_models().values())
        for path in [*shipped, *added, *sorted(self._folder.glob("*.fwm"))]:
            try:
                model = open_model(path)
            except ModelError as error:
                QTreeWidgetItem(self.list, [path.stem, str(error)])
                continue
            words = sum(source["words"] for source in model.header["sources"])
            name = "Built in" if path in shipped else "Added" if path in added else path.stem
            texts = [
                name,
                model.tokenizer.language.name,
                f"{path.stat().st_size / 1e6:.1f} MB",
                "None" if path in added else f"{words:,}",
            ]
            item = QTreeWidgetItem(self.list, texts)
            item.setData(0, _DATA, str(path))
            item.setData(1, _DATA, base_code(model.language))
        self._show_use()

    def _show_use(self) -> None:
        in_use = set(map(str, self._service.state.models.values()))
        for item in self.rows:
            item.setText(4, "Yes" if item.data(0, _DATA) in in_use else "")

    def _use(self) -> None:
        if (item := self.list.currentItem()) and (path := item.data(0, _DATA)):
            is_installed = Path(path) in installed_models().values()
            self.chosen.emit(item.data(1, _DATA), "" if is_installed else path)

    def _start(self, choose: Callable[[], list[str]]) -> None:
        name = re.sub(r'[\\/:*?"<>|]', "-", self.name.text()).strip(". ") or "My model"
        output = self._folder / f"{name}.fwm"
        if output.exists() and not ask(
            self, f"There is a model named {name}.", {"&Replace It": Answer.DestructiveRole}
        ):
            return
        if sources := list(filter(None, choose())):
            with contextlib.suppress(OSError):  # The builder will say so.
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            options = [f"--language={self.language.currentData()}", f"--output={output}"]
            self._build.start("build", options, sources)
            self._show_controls()

    def _finish(self, succeeded: bool, said: str) -> None:
        self.log.setPlainText("\n".join(["The model is built."] * succeeded + [said]).strip())
        self._show_controls()
        if succeeded or not self.rows:
            self._list_models()
            self._service.refresh()

    def _show_controls(self) -> None:
        running = self._build.is_running
        self.log.setVisible(bool(self.log.toPlainText()) and not running)
        for starter in self._starters:
            starter.setEnabled(not running)
