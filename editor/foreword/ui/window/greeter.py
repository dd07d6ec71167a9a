"""Puts the welcome into the main window, and takes it out again."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from foreword.ui.dialogs.aid_choices import AidChoices
from foreword.ui.dialogs.welcome import Welcome
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.shared_state import SharedState


class Greeter(QObject):
    """The link between a welcome and the page below it. It goes when the welcome does."""

    def __init__(
        self, area: EditorArea, shared: SharedState, show_guide: Callable[[], None]
    ) -> None:
        self.welcome = welcome = Welcome(area)
        super().__init__(welcome)
        self._area = area
        choices = AidChoices(
            welcome,
            shared.live_settings,
            area.keymap,
            shared.deep_setup,
            lambda: area.tabs.current.language,
        )
        welcome.ask(choices, area.keymap)
        area.put_on_top(welcome)
        welcome.guide_wanted.connect(show_guide)
        welcome.dismissed.connect(self._dismiss)
        shared.settings_changed.connect(self._teach)
        area.keys_saved.connect(self._note_pick)
        for signal in (area.languages.changed, area.service.changed, area.tabs.currentChanged):
            signal.connect(welcome.follow_language)

    def _teach(self) -> None:
        self.welcome.teach(self._area.keymap)

    def _note_pick(self) -> None:
        self.welcome.note_pick(self._area.keymap)

    def _dismiss(self) -> None:
        self._area.view.setFocus()
        self._area.put_on_top(None)
