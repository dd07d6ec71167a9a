"""The commands that take more than a line. Dialogs are imported late, for a quick start."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QInputDialog, QMainWindow

from foreword.ui.services.read_aloud import ReadAloud
from foreword.ui.services.speech import Speech
from foreword.ui.widgets.parts import without
from foreword.ui.window.delivery import Delivery
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.shared_state import SharedState


class Handlers(QObject):
    """What the menus' commands act on."""

    def __init__(
        self, window: QMainWindow, area: EditorArea, speech: Speech, shared: SharedState
    ) -> None:
        super().__init__(window)
        self.window, self.area, self.tabs, self.speech = window, area, area.tabs, speech
        self.shared = shared
        self.reading = ReadAloud(self, speech, area.settle_language)
        self.tabs.currentChanged.connect(self.reading.stop)
        self.tabs.closing.connect(self.reading.stop)
        self.delivery = Delivery(area, shared.sent)
        shared.deep_setup.ended.connect(self._say_why_not_set_up)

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

    def show_guide(self) -> None:
        from foreword.ui.dialogs.guide import Guide

        _show(Guide(self.window, self.area.keymap, self.area.view.font()))

    def show_welcome(self) -> None:
        from foreword.ui.window.greeter import Greeter

        if not self.area.top_strip:
            Greeter(self.area, self.shared, self.show_guide)

    def show_about(self) -> None:
        from foreword.ui.dialogs.help_dialogs import about_box

        predictor = self.area.controller.predictor
        _show(about_box(self.window, predictor.model.header if predictor else None))

    def toggle(self, setting: str) -> None:
        self.shared.change_setting(setting, not getattr(self.shared.settings, setting))

    def toggle_focus_mode(self) -> None:
        self.window.setWindowState(self.window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def zoom(self, steps: int) -> None:
        zoom = max(50, min(400, self.area.settings.zoom + 10 * steps))
        self.shared.change_setting("zoom", zoom)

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
            for part in (area.tabs.current.notice, area.notice, area.find_bar, area.top_strip)
            if part and part.isVisible()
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
        deep = DeepPage(settings.deep, self.area.service.deep_control, self.shared.deep_setup)
        preferences = Preferences(
            self.window,
            self.shared.live_settings,
            self.area.keymap,
            deep,
            self.shared.deep_setup,
            self.tabs.current.language,
        )
        if on_deep:
            preferences.tabs.setCurrentWidget(deep)
        _show(preferences)

    def _say_why_not_set_up(self, succeeded: bool, said: str) -> None:
        from foreword.ui.dialogs.deep_page import DeepPage

        page = self.window.findChild(DeepPage)
        if not succeeded and not (page and page.isVisible()):
            self.area.notice.say(f"Deep suggestions were not set up. {said}")

    def show_my_words(self, snippet: str | None = None) -> None:
        from foreword.ui.dialogs.my_words import MyWords

        if self.area.service.profile:
            _show(
                dialog := MyWords(self.window, self.area.service, self.area.learning.waiting_words)
            )
            if snippet is not None:
                dialog.start_snippet(snippet)

    def make_snippet(self) -> None:
        view = self.area.view
        self.show_my_words(view.buffer.copied_text(view.textCursor()))

    def show_models(self) -> None:
        from foreword.ui.dialogs.models_dialog import ModelsDialog

        def choose(language: str, path: str) -> None:
            models = {**self.area.settings.models, language: path}
            self.shared.change_setting("models", {k: v for k, v in models.items() if v})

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
