"""The Models dialog: the models and topics on this computer, and what can be done with each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHeaderView,
    QInputDialog,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from foreword import prediction
from foreword.storage.folders import models_folder
from foreword.ui.dialogs.new_model import Kind, NewModel
from foreword.ui.editing.text_view import dropped_files
from foreword.ui.services import model_files
from foreword.ui.services.builder_process import BuilderProcess, BuilderProgress
from foreword.ui.services.model_files import ModelFile
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.fitting import (
    let_shrink,
    resize_within_screen,
    scrolling,
)
from foreword.ui.widgets.notice import announce
from foreword.ui.widgets.parts import as_tooltip, button, close_button, column, plain_label, row
from foreword.ui.widgets.questions import Answer, ask
from foreword.ui.widgets.worker import Worker, call_soon

_WHEN = (
    "Build a model from texts that change or that others wrote, such as your work folder or a "
    "textbook. To have your own writing learned once, use Learn from My Files."
)
_ALWAYS, _AS_TOPIC = "For &All My Writing", "As a &Topic"
# What a job on the files has made, and what to say of it.
_Done = tuple[Path | None, str]


class ModelsDialog(QDialog):
    """The dialog that lists, builds and chooses models."""

    chosen = Signal(str, str)  # a language, and its model's path; empty for the installed one

    def __init__(self, parent: QWidget, service: PredictorService, current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Models")
        self.setAcceptDrops(True)
        self._service = service
        self._models: list[ModelFile] = []
        self._building, self._uses_built = Path(), False
        self.worker = Worker(self, "working on a model's file")
        self.worker.failed.connect(self._say)
        self._build = BuilderProcess(self, models_folder())
        self._build.ended.connect(self._finish)

        self.list = QTreeWidget()
        self.list.setAccessibleName("Models")
        let_shrink(self.list)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Model", "Language", "Words of text", "Size", "In use"])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.use, self.refresh = button("&Use", self._use), button("&Refresh", self._refresh)
        self.rename, self.delete = button("Rena&me…", self._rename), button("&Delete", self._delete)
        self.add = button("&Add a Model File…", self._add)
        self.new = NewModel(current)
        self.log = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.log.hide()
        self.log.setAccessibleName("What happened")
        self.log.setMaximumHeight(8 * self.fontMetrics().lineSpacing())
        body = column(
            plain_label(_WHEN),
            self.list,
            row(self.use, self.refresh, self.rename, self.delete, None, self.add),
            self.new,
        )
        body.setStretchFactor(self.list, 1)
        body.setContentsMargins(0, 0, 0, 0)
        self.setLayout(
            column(scrolling(body), BuilderProgress(self._build), self.log, close_button(self))
        )
        self.list.itemActivated.connect(self.use.click)
        self.list.currentItemChanged.connect(self._show_state)
        self.new.wanted.connect(self._start)
        self.finished.connect(self._build.cancel)
        service.changed.connect(self._show_state)
        resize_within_screen(self, 640, 560)
        self._show_state()
        self._work(lambda: (None, ""))

    @property
    def rows(self) -> list[QTreeWidgetItem]:
        return list(filter(None, map(self.list.topLevelItem, range(self.list.topLevelItemCount()))))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.new.isEnabled() and bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        # Later, or the program that they came from would wait for any question's answer.
        call_soon(self, self.new.build_from, dropped_files(event.mimeData()))

    @property
    def _current(self) -> ModelFile | None:
        row = self.list.currentIndex().row()
        return self._models[row] if 0 <= row < len(self._models) else None

    def _is_in_use(self, model: ModelFile) -> bool:
        return model.path in self._service.state.models.values()

    def _work(self, job: Callable[[], _Done], *, uses: bool = False) -> None:
        """Runs it in the background, and lists the models again. It `uses` what the job made."""

        def work() -> tuple[_Done, list[ModelFile]]:
            try:
                done = job()
            except OSError as error:
                done = None, f"That could not be done. {error.strerror}."
            return done, model_files.list_models()

        self.worker.submit(work, lambda result: self._show_done(*result, uses))

    def _show_done(self, done: _Done, models: list[ModelFile], uses: bool) -> None:
        (made, said), earlier = done, self._current
        self.list.clear()
        self._models = models
        self.list.addTopLevelItems(list(map(_item, models)))
        paths, wanted = [model.path for model in models], made or (earlier and earlier.path)
        self.list.setCurrentItem(self.rows[paths.index(wanted) if wanted in paths else 0])
        if made and uses:
            self._use()
        self._say(said)
        self._service.refresh()

    def _show_state(self) -> None:
        for one, item in zip(self._models, self.rows, strict=False):
            item.setText(4, "As a topic" if one.is_topic else "Yes" * self._is_in_use(one))
        is_idle = not self._build.is_running
        model = self._current if is_idle else None
        about, is_own = model.about if model else None, bool(model and model.is_own)
        self.use.setEnabled(bool(model and about and not model.is_topic))
        self.refresh.setEnabled(bool(is_own and about and about.sources))
        self.rename.setEnabled(is_own)
        self.delete.setEnabled(is_own)
        self.add.setEnabled(is_idle)
        self.new.setEnabled(is_idle)

    def _say(self, text: str) -> None:
        self.log.setPlainText(text)
        self.log.setVisible(bool(text))
        if text:
            announce(self.list, text)

    def _use(self) -> None:
        if (model := self._current) and model.about and not model.is_topic:
            self.chosen.emit(model.about.language, str(model.path) if model.is_own else "")

    def _start(self, output: Path, options: list[str], sources: list[str]) -> None:
        self._run(output, "build", options, sources, uses=self.new.kind is Kind.ADDED)

    def _refresh(self) -> None:
        if model := self._current:
            self._run(model.path, "refresh", [], [str(model.path)], uses=False)

    def _run(
        self, output: Path, command: str, options: list[str], paths: list[str], *, uses: bool
    ) -> None:
        self._building, self._uses_built = output, uses
        self._build.folder = output.parent
        self.list.setFocus()
        self._build.start(command, options, paths)
        self._say("")
        self._show_state()

    def _finish(self, succeeded: bool, said: str) -> None:
        built = self._building if succeeded else None
        if built:
            self.new.name.clear()
            said = f"{built.stem} is built{' and in use' * self._uses_built}.\n{said}".strip()
        self._work(lambda: (built, said), uses=self._uses_built)

    def _rename(self) -> None:
        if model := self._current:
            name, agreed = QInputDialog.getText(self, "Rename", "&Name:", text=model.path.stem)
            if agreed and name.strip():
                uses = self._is_in_use(model)
                self._work(lambda: (model_files.rename_model(model, name), ""), uses=uses)

    def _delete(self) -> None:
        if not (model := self._current):
            return
        question = f"Delete {model.path.stem}? The texts that it was built from stay as they are."
        if ask(self, question, {"&Delete": Answer.DestructiveRole}):
            if model.about and self._is_in_use(model):
                self.chosen.emit(model.about.language, "")

            def delete() -> _Done:
                model.path.unlink(missing_ok=True)
                return None, f"{model.path.stem} is deleted."

            self._work(delete)

    def _add(self) -> None:
        kinds = "Foreword models (*.fwm);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Add a Model File", "", kinds)[0]:
            self.worker.submit(partial(_check, Path(name)), partial(self._copy_in, Path(name)))

    def _copy_in(self, path: Path, checked: tuple[bool, str]) -> None:
        has_base, problem = checked
        if problem:
            self._say(problem)
            return
        uses = dict.fromkeys((_ALWAYS, _AS_TOPIC), Answer.AcceptRole)
        answer = ask(self, f"How is {path.stem} to be used?", uses) if has_base else ""
        if answer is not None:
            copy = partial(model_files.copy_in, path, is_topic=answer == _AS_TOPIC)
            self._work(lambda: (copy(), f"{path.stem} is added."), uses=answer == _ALWAYS)


def _check(path: Path) -> tuple[bool, str]:
    """Whether it has a base, and why it does not open."""
    try:
        return bool(prediction.open_model(path).overlays), ""
    except prediction.ModelError as error:
        return False, f"{error}."


def _item(model: ModelFile) -> QTreeWidgetItem:
    if not (about := model.about):
        item = QTreeWidgetItem([model.path.stem, "Cannot be read"])
        item.setToolTip(1, as_tooltip(model.problem))
        return item
    is_added = model.path in prediction.added_models().values()
    name = model.path.stem if model.is_own else "Added" if is_added else "Built in"
    words = "None" if is_added else f"{'+' * about.has_base}{about.words:,}"
    size = QLocale.c().formattedDataSize(about.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
    item = QTreeWidgetItem([name, prediction.language_name(about.language), words, size])
    item.setToolTip(0, "<br>".join(map(as_tooltip, about.sources[:10])))
    return item
