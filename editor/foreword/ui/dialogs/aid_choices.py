"""The tick boxes that the welcome and the Accessibility page share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QWidget

from foreword.prediction import deep_setup
from foreword.ui.dialogs.aids import Aid, Aids
from foreword.ui.editing.keymap import Keymap
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.services.live_settings import LiveSettings

_DEEP_GAIN = "They save 68% of keys instead of 59%, in English, and work offline."


class AidChoices(QObject):
    """A box for each aid and one for deep suggestions, kept in step with the settings."""

    def __init__(
        self,
        parent: QWidget,
        settings: LiveSettings,
        keymap: Keymap,
        setup: BuilderProcess,
        language: Callable[[], str],
    ) -> None:
        """The caller lays the boxes out. Each one's accessible description says what it does."""
        super().__init__(parent)
        self._settings, self._setup, self._language = settings, setup, language
        self._aids = Aids(keymap, settings.change)
        self._has_libraries = deep_setup.has_libraries()
        self.boxes = [QCheckBox(aid.label, parent) for aid in self._aids.all]
        for aid, box in zip(self._aids.all, self.boxes, strict=True):
            box.setAccessibleDescription(aid.effect)
            box.toggled.connect(partial(self._switch, aid))
        self.deep = QCheckBox(parent)
        self.deep.setAccessibleDescription(_DEEP_GAIN)
        self.deep.toggled.connect(self._switch_deep)
        for signal in (settings.changed, setup.advanced, setup.ended):
            signal.connect(self.update)
        self.update()

    @property
    def offers_deep(self) -> bool:
        """The language is not known until a model is open."""
        is_served = self._language() in ("", *deep_setup.PUBLISHED.languages)
        return self._has_libraries and (is_served or self._is_deep_on)

    def update(self) -> None:
        for aid, box in zip(self._aids.all, self.boxes, strict=True):
            box.setChecked(self._aids.is_on(aid, self._settings.current))
        self.deep.setChecked(self._is_deep_on)
        if self._setup.is_running:
            label = "Getting &deep suggestions. Untick to stop"
        elif deep_setup.has_network():
            label = "&Deep suggestions"
        else:
            label = f"&Download deep suggestions ({deep_setup.PUBLISHED.size / 1e6:.0f} MB)"
        self.deep.setText(label)

    @property
    def _is_deep_on(self) -> bool:
        return self._setup.is_running or self._settings.current.deep

    def _switch(self, aid: Aid, on: bool) -> None:
        if on != self._aids.is_on(aid, self._settings.current):
            self._aids.switch(aid, self._settings.current, on)

    def _switch_deep(self, on: bool) -> None:
        if on == self._is_deep_on:
            return
        if on and not deep_setup.has_network():
            self._setup.start("deep", [], [])
        else:
            self._settings.change({"deep": on})
            self._setup.cancel()
