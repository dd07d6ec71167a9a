"""The part of the Models dialog that says what to build, and from which files."""

from enum import Enum
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QFormLayout, QGroupBox, QLineEdit

from foreword.prediction import installed_models, language_name
from foreword.ui.services import model_files
from foreword.ui.widgets.parts import button, plain_label, row
from foreword.ui.widgets.questions import Answer, ask


class Kind(Enum):
    """What a new model is for."""

    ADDED = "All my writing, with the built-in model"
    TOPIC = "A topic, in the documents that are about it"
    ALONE = "All my writing, without the built-in model"


class NewModel(QGroupBox):
    """The form for a new model."""

    wanted = Signal(Path, list, list)  # its file, the builder's options, and the sources

    def __init__(self, language: str) -> None:
        super().__init__("Build from texts")
        self.kinds, self.language = QComboBox(), QComboBox()
        self.kinds.addItems([kind.value for kind in Kind])
        for code in installed_models():
            self.language.addItem(language_name(code), code)
        self.language.setCurrentIndex(max(0, self.language.findData(language)))
        self.name = QLineEdit(placeholderText="As the file or folder")
        form = QFormLayout(self)
        form.addRow("Use it f&or", self.kinds)
        form.addRow("&Language", self.language)
        form.addRow("&Name", self.name)
        hint = plain_label("or drop them here.")
        hint.setWordWrap(False)
        form.addRow(
            row(
                button("Choose &Files…", self._choose_files),
                button("&Choose a Folder…", self._choose_folder),
                hint,
                None,
            )
        )

    @property
    def kind(self) -> Kind:
        return Kind(self.kinds.currentText())

    def build_from(self, sources: list[Path]) -> None:
        if not sources:
            return
        is_topic, code = self.kind is Kind.TOPIC, self.language.currentData()
        if name := self.name.text().strip():
            output = model_files.path_for(name, is_topic=is_topic)
            replacing = {"&Replace It": Answer.DestructiveRole}
            if output.exists() and not ask(self, f"There is a model named {name}.", replacing):
                return
        else:
            named = sources[0] if len(sources) == 1 else sources[0].parent
            output = model_files.free_path(named.stem, is_topic=is_topic)
        is_alone = self.kind is Kind.ALONE
        options = [f"--language={code}", "--remember"] if is_alone else [f"--base={code}"]
        self.wanted.emit(output, [*options, f"--output={output}"], list(map(str, sources)))

    def _choose_files(self) -> None:
        self.build_from(list(map(Path, QFileDialog.getOpenFileNames(self, "Texts")[0])))

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "A Folder of Texts"):
            self.build_from([Path(name)])
