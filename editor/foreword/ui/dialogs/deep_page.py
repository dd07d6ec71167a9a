"""The page of Preferences on which deep suggestions are fetched and turned on."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from foreword.prediction import deep_setup
from foreword.ui.services.builder_process import BuilderProcess, BuilderProgress
from foreword.ui.services.deep_control import DeepControl
from foreword.ui.widgets.parts import button, column, plain_label, row

_ABOUT = (
    "A small language model reads the last page or so of your text and sharpens the suggestions "
    "and the proofreading, in English. It runs on this computer, and no text is sent anywhere. It "
    "takes about 210 MB of disk and, while you write, 400 MB of memory."
)


class DeepPage(QWidget):
    """The page of Preferences for deep suggestions."""

    switched = Signal(bool)

    def __init__(self, is_on: bool, control: DeepControl, setup: BuilderProcess) -> None:
        super().__init__()
        self._control, self._setup = control, setup
        self.switch = QCheckBox("Use &deep suggestions")
        self.switch.setChecked(is_on)
        self.switch.toggled.connect(self.switched)
        self.download = button("", lambda: self._set_up([]))
        self.folder = button("Use a &Folder…", self._choose_folder)
        self.progress, self.state = BuilderProgress(setup), plain_label("")
        published = deep_setup.PUBLISHED
        source = f"The model is {published.repository} ({published.licence}), from huggingface.co."
        self.setLayout(
            column(
                plain_label(_ABOUT),
                plain_label(source),
                self.switch,
                row(self.download, self.folder, None),
                self.progress,
                self.state,
                None,
            )
        )
        setup.advanced.connect(self._show_state)
        setup.ended.connect(self._finish)
        control.state_changed.connect(self._show_state)
        self._show_state()

    def _choose_folder(self) -> None:
        title = f"The folder with {', '.join(deep_setup.PUBLISHED.files)}"
        if folder := QFileDialog.getExistingDirectory(self, title):
            self._set_up([folder])

    def _set_up(self, folders: list[str]) -> None:
        self._setup.start("deep", [], folders)

    def _finish(self, succeeded: bool, said: str) -> None:
        if succeeded:
            self.switch.setChecked(True)
        self._show_state()
        if not succeeded:
            self.state.setText(said)

    def _show_state(self) -> None:
        can_run, is_here = deep_setup.has_libraries(), deep_setup.has_network()
        size = f"{deep_setup.PUBLISHED.size / 1e6:.0f} MB"
        if deep_setup.download_folder().exists():
            self.download.setText(f"Resume the Down&load ({size} in all)")
        else:
            self.download.setText(f"Down&load {size} {'Again' if is_here else 'and Turn On'}")
        self.switch.setEnabled((can_run and is_here) or self.switch.isChecked())
        for starter in (self.download, self.folder):
            starter.setEnabled(can_run and not self._setup.is_running)
        if self._setup.is_running:
            self.state.setText("You may close this window and write on.")
        else:
            self.state.setText(self._control.state if can_run else f"{deep_setup.NEEDS_EXTRA}.")
