"""The commands that take more than a line. Dialogs are imported late, for a quick start."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QInputDialog, QMainWindow

from foreword.prediction import deep_setup
from foreword.storage.folders import data_folder
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.services.read_aloud import ReadAloud
from foreword.ui.services.speech import Speech
from foreword.ui.widgets.parts import without
from foreword.ui.window.editor_area import EditorArea


class Handlers(QObject):
    """What the menus' commands act on."""

    setting_changed = Signal(str, object)  # its name and value

    def __init__(self, window: QMainWindow, area: EditorArea, speech: Speech) -> None:
        super().__init__(window)
        self.window, self.area, self.tabs, self.speech = window, area, area.tabs, speech
        self.reading = ReadAloud(self, speech, area.settle_language)
        self.tabs.currentChanged.connect(self.reading.stop)
        self.tabs.closing.connect(self.reading.stop)
        # Here, so that a download goes on once Preferences is closed.
        self.deep_setup = BuilderProcess(self, data_folder())
        self.deep_setup.advanced.connect(self._make_way_for_network)
        self.deep_setup.ended.connect(self._finish_deep_setup)

    def print(self) -> None:
        from foreword.ui.dialogs.printing import print_document

        print_document(self.tabs.current)

    def export_pdf(self) -> None:
        from foreword.ui.dialogs.printing import export_pdf

        export_pdf(self.tabs.current)

    def learn_from_files(self) -> None:
        from foreword.ui.dialogs.learn_files import learn_from_files

        learn_from_files(self.window, self.area.service)

    def show_shortcuts(self) -> None:
        from foreword.ui.dialogs.help_dialogs import shortcuts_sheet

        _show(shortcuts_sheet(self.window, self.area.keymap))

    def show_about(self) -> None:
        from foreword.ui.dialogs.help_dialogs import about_box

        predictor = self.area.controller.predictor
        _show(about_box(self.window, predictor.model.header if predictor else None))

    def toggle_wrap(self) -> None:
        self.setting_changed.emit("wrap", not self.area.settings.wrap)

    def toggle_pointer_row(self) -> None:
        self.setting_changed.emit("pointer_row", not self.area.settings.pointer_row)

    def toggle_focus_mode(self) -> None:
        self.window.setWindowState(self.window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def zoom(self, steps: int) -> None:
        zoom = max(50, min(400, self.area.settings.zoom + 10 * steps))
        self.setting_changed.emit("zoom", zoom)

    def go_to_line(self) -> None:
        view = self.area.view
        here, last = view.textCursor().blockNumber() + 1, view.blockCount()
        line, agreed = QInputDialog.getInt(
            self.window, "Go to Line", f"&Line (1 to {last:,}):", here, 1, last
        )
        if agreed:
            view.move_caret(view.buffer.findBlockByNumber(line - 1).position())

    def leave_text(self) -> None:
        """To whatever waits for an answer, or else to the menus; and back."""
        area = self.area
        waiting = [
            part
            for part in (self.area.tabs.current.notice, area.notice, area.find_bar)
            if part.isVisible()
        ]
        if not area.view.hasFocus():
            area.view.setFocus()
        elif waiting:
            waiting[0].setFocus()
        else:
            self.window.setWindowState(
                without(self.window.windowState(), Qt.WindowState.WindowFullScreen)
            )
            self.window.menuBar().setActiveAction(self.window.menuBar().actions()[0])

    def show_preferences(self, on_deep: bool = False) -> None:
        from foreword.ui.dialogs.deep_page import DeepPage
        from foreword.ui.dialogs.preferences import Preferences

        settings = self.area.settings
        deep = DeepPage(settings.deep, self.area.service.deep_control, self.deep_setup)
        preferences = Preferences(self.window, settings, deep, self.area.keymap)
        preferences.changed.connect(self.setting_changed)
        if on_deep:
            preferences.tabs.setCurrentWidget(deep)
        _show(preferences)

    def _make_way_for_network(self) -> None:
        # Windows cannot replace files that the running network has open.
        if self.deep_setup.stage == deep_setup.INSTALLING:
            self.area.service.deep_control.switch(False)

    def _finish_deep_setup(self, succeeded: bool, said: str) -> None:
        from foreword.ui.dialogs.deep_page import DeepPage

        self.setting_changed.emit("deep", succeeded or self.area.settings.deep)
        if not succeeded and not self.window.findChild(DeepPage):
            self.area.notice.say(said)

    def show_my_words(self) -> None:
        from foreword.ui.dialogs.my_words import MyWords

        if self.area.service.profile:
            _show(MyWords(self.window, self.area.service, self.area.learning.waiting_words))

    def show_models(self) -> None:
        from foreword.ui.dialogs.models_dialog import ModelsDialog

        def choose(language: str, path: str) -> None:
            models = {**self.area.settings.models, language: path}
            self.setting_changed.emit("models", {k: v for k, v in models.items() if v})

        dialog = ModelsDialog(self.window, self.area.service, self.tabs.current.language)
        dialog.chosen.connect(choose)
        _show(dialog)

    def add_language(self) -> None:
        from foreword.ui.dialogs.add_language import AddLanguage

        _show(AddLanguage(self.window, self.area.service, self.tabs.current.paragraph_language))

    def toggle_pause(self) -> None:
        self.area.service.change(lambda profile: profile.set_paused(not profile.dictionary.paused))


def _show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
