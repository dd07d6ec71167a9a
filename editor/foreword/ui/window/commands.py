"""What each command in the menus does. Dialogs are imported late, for a quick start."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QInputDialog

from foreword.prediction.deep.setup import INSTALLING
from foreword.storage.folders import data_folder
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.services.speech import sentence_at_caret
from foreword.ui.widgets.parts import without

if TYPE_CHECKING:
    from foreword.ui.window.main_window import Window


class Handlers(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._area = window, window.area
        # Here, so that a download goes on once Preferences is closed.
        self.deep_setup = BuilderProcess(self, data_folder())
        self.deep_setup.advanced.connect(self._make_way_for_network)
        self.deep_setup.ended.connect(self._finish_deep_setup)

    def by_name(self) -> dict[str, Callable[[], object]]:
        window, area, tabs = self._window, self._area, self._area.tabs

        def late(module: str) -> Any:
            return import_module(f"foreword.ui.dialogs.{module}")

        return {
            "new": tabs.new,
            "open": tabs.choose_and_open,
            "reopen": lambda: tabs.reopen(tabs.current),
            "save": lambda: tabs.save(tabs.current),
            "save_as": lambda: tabs.save_as(tabs.current),
            "print": lambda: late("printing").print_document(tabs.current),
            "export_pdf": lambda: late("printing").export_pdf(tabs.current),
            "close": lambda: tabs.close_document(tabs.current),
            "quit": window.close,
            "undo": lambda: area.view.undo(),
            "redo": lambda: area.view.redo(),
            "cut": lambda: area.view.cut(),
            "copy": lambda: area.view.copy(),
            "paste": lambda: area.view.paste(),
            "select_all": lambda: area.view.selectAll(),
            "find": lambda: area.find_bar.open(replacing=False),
            "find_next": area.find_bar.find_next,
            "find_previous": lambda: area.find_bar.find_next(-1),
            "replace": lambda: area.find_bar.open(replacing=True),
            "go_to_line": self._go_to_line,
            "preferences": self._show_preferences,
            "zoom_in": lambda: self.zoom(1),
            "zoom_out": lambda: self.zoom(-1),
            "zoom_reset": lambda: window.change_setting("zoom", 100),
            "wrap": lambda: window.change_setting("wrap", not area.settings.wrap),
            "focus_mode": lambda: window.setWindowState(
                window.windowState() ^ Qt.WindowState.WindowFullScreen
            ),
            "next_tab": lambda: tabs.switch(1),
            "previous_tab": lambda: tabs.switch(-1),
            "leave_text": self._leave_text,
            "summon": lambda: area.controller.summon(),
            "correct": lambda: area.spelling.correct_previous(),
            "speak_suggestion": lambda: window.speech.say(area.controller.highlighted_text),
            "speak_sentence": lambda: window.speech.say(sentence_at_caret(area.view)),
            "my_words": self._show_my_words,
            "add_word": lambda: area.controller.add_word_at_caret(),
            "learn_files": lambda: late("learn_files").learn_from_files(window, area.service),
            "models": self._show_models,
            "pause": self.toggle_pause,
            "shortcuts": lambda: _show(late("help_dialogs").shortcuts_sheet(window, area.keymap)),
            "about": lambda: _show(
                late("help_dialogs").about_box(
                    window, area.service.predictor and area.service.predictor.model.header
                )
            ),
        }

    def zoom(self, steps: int) -> None:
        zoom = max(50, min(400, self._area.settings.zoom + 10 * steps))
        self._window.change_setting("zoom", zoom)

    def _go_to_line(self) -> None:
        view = self._area.view
        here, last = view.textCursor().blockNumber() + 1, view.blockCount()
        line, agreed = QInputDialog.getInt(
            self._window, "Go to Line", f"&Line (1 to {last:,}):", here, 1, last
        )
        if agreed:
            view.move_caret(view.buffer.findBlockByNumber(line - 1).position())

    def _leave_text(self) -> None:
        """To whatever waits for an answer, or else to the menus; and back."""
        area = self._area
        waiting = [
            part
            for part in (self._area.tabs.current.notice, area.notice, area.find_bar)
            if part.isVisible()
        ]
        if not area.view.hasFocus():
            area.view.setFocus()
        elif waiting:
            waiting[0].setFocus()
        else:
            self._window.setWindowState(
                without(self._window.windowState(), Qt.WindowState.WindowFullScreen)
            )
            self._window.menuBar().setActiveAction(self._window.menuBar().actions()[0])

    def _show_preferences(self) -> None:
        from foreword.ui.dialogs.deep_page import DeepPage
        from foreword.ui.dialogs.preferences import Preferences

        settings = self._area.settings
        deep = DeepPage(settings.deep, self._area.service.deep_control, self.deep_setup)
        preferences = Preferences(self._window, settings, deep)
        preferences.changed.connect(self._window.change_setting)
        _show(preferences)

    def _make_way_for_network(self) -> None:
        # Windows cannot replace files that the running network has open.
        if self.deep_setup.stage == INSTALLING:
            self._area.service.use_deep(False)

    def _finish_deep_setup(self, succeeded: bool, said: str) -> None:
        from foreword.ui.dialogs.deep_page import DeepPage

        self._window.change_setting("deep", succeeded or self._area.settings.deep)
        if not succeeded and not self._window.findChild(DeepPage):
            self._area.notice.say(said)

    def _show_my_words(self) -> None:
        from foreword.ui.dialogs.my_words import MyWords

        if self._area.service.predictor:
            self._area.learn(self._area.tabs.current)
            _show(MyWords(self._window, self._area.service))

    def _show_models(self) -> None:
        from foreword.ui.dialogs.models_dialog import ModelsDialog

        def choose(language: str, path: str) -> None:
            models = {**self._area.settings.models, language: path}
            self._window.change_setting("models", {k: v for k, v in models.items() if v})

        dialog = ModelsDialog(self._window, self._area.service)
        dialog.chosen.connect(choose)
        _show(dialog)

    def toggle_pause(self) -> None:
        self._area.service.change(lambda profile: profile.set_paused(not profile.choices.paused))


def _show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
