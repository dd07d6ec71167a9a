"""What the main window and the small one have in common."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from foreword.prediction import deep_setup
from foreword.settings import Settings
from foreword.storage.folders import data_folder
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.services.live_settings import LiveSettings
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.theme import Theme, theme_named
from foreword.ui.window.sent_texts import SentTexts


class SharedState(QObject):
    """The settings, the theme, the models and the sent texts: one of each for all windows."""

    settings_changed = Signal()
    style_sheet_changed = Signal(str)
    problem = Signal(str)
    quit_wanted = Signal()
    main_window_wanted = Signal(list)  # with these files

    def __init__(self, parent: QObject, model: str | Path) -> None:
        super().__init__(parent)
        self._model = model
        self.has_started = False
        self.service = PredictorService(self)
        self.sent = SentTexts(self.service)
        # Here, so that a download goes on once Preferences is closed.
        self.deep_setup = BuilderProcess(self, data_folder())
        self.deep_setup.advanced.connect(self._make_way_for_network)
        self.deep_setup.ended.connect(self._finish_deep_setup)
        self.settings = Settings()
        self.theme: Theme | None = None
        self._early_problems: list[str] = []
        self.live_settings = LiveSettings(self, self._report)
        self.live_settings.changed.connect(self._apply)
        self._apply()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def start(self) -> None:
        """Once a window shows, which opening the model would hold up."""
        if not self.has_started:
            self.has_started = True
            for problem in self._early_problems:
                self.problem.emit(problem)
            self.service.start(self._model)

    def close(self) -> None:
        self.deep_setup.cancel()
        self.service.close()

    def change_setting(self, name: str, value: Any) -> None:
        self.live_settings.change({name: value})

    def _apply(self) -> None:
        settings = self.live_settings.current
        if (theme := theme_named(settings.theme)) is not self.theme:
            self.theme = theme
            # Under a style sheet, widgets keep the palette that they had when it was set.
            self.style_sheet_changed.emit("")
            QApplication.setPalette(theme.palette())
            QApplication.sendPostedEvents(None, QEvent.Type.ApplicationPaletteChange)
            self.style_sheet_changed.emit(theme.style_sheet)
        if settings.models != self.settings.models:
            self.service.choose_models(settings.models)
        self.service.deep_control.switch(settings.deep)
        self.settings = settings
        self.settings_changed.emit()

    def _report(self, problem: str) -> None:
        if self.has_started:
            self.problem.emit(problem)
        else:
            self._early_problems.append(problem)

    def _make_way_for_network(self) -> None:
        # Windows cannot replace files that the running network has open.
        if self.deep_setup.stage == deep_setup.INSTALLING:
            self.service.deep_control.switch(False)

    def _finish_deep_setup(self, succeeded: bool) -> None:
        self.change_setting("deep", succeeded or self.settings.deep)
        self.service.deep_control.switch(self.settings.deep)  # It may have made way.
