"""The Preferences dialog. Each change applies at once."""

from dataclasses import Field, fields
from functools import partial
from typing import Any

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from foreword.settings import ACCESSIBILITY
from foreword.ui.dialogs.aid_choices import AidChoices
from foreword.ui.dialogs.deep_page import DeepPage
from foreword.ui.dialogs.shortcuts_page import ShortcutsPage
from foreword.ui.editing.keymap import Keymap
from foreword.ui.services.builder_process import BuilderProcess
from foreword.ui.services.live_settings import LiveSettings
from foreword.ui.widgets.fitting import resize_within_screen, scrolling
from foreword.ui.widgets.parts import close_button, column, plain_label
from foreword.ui.widgets.theme import Role

# Of a tick box's label.
_INDENT = 24


class Preferences(QDialog):
    """The dialog of all settings."""

    def __init__(
        self,
        parent: QWidget,
        settings: LiveSettings,
        keymap: Keymap,
        deep: DeepPage,
        deep_setup: BuilderProcess,
        language: str,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self._settings = settings
        self.controls: dict[str, QWidget] = {}
        self.tabs = QTabWidget()
        self._forms: dict[str, QFormLayout] = {}
        self.choices = AidChoices(self, settings, keymap, deep_setup, lambda: language)
        self._add_choices(self._form(ACCESSIBILITY))
        for setting in (setting for setting in fields(settings.current) if setting.metadata):
            form = self._form(setting.metadata["page"])
            control = self.controls[setting.name] = self._control(setting)
            if isinstance(control, QCheckBox):
                form.addRow(control)
            else:
                form.addRow(setting.metadata["label"], control)
        self.deep = deep
        deep.switched.connect(partial(self._set, "deep"))
        self.tabs.addTab(deep, "Deep suggestions")
        self.shortcuts = ShortcutsPage(keymap, settings.current.keys)
        self.shortcuts.changed.connect(partial(self._set, "keys"))
        self.tabs.addTab(self.shortcuts, "Shortcuts")
        self.setLayout(column(self.tabs, close_button(self)))
        resize_within_screen(self, 620, 520)
        settings.changed.connect(self._show_settings)

    def _form(self, page: str) -> QFormLayout:
        if page not in self._forms:
            self._forms[page] = QFormLayout(verticalSpacing=10)
            self.tabs.addTab(scrolling(self._forms[page]), page)
        return self._forms[page]

    def _add_choices(self, form: QFormLayout) -> None:
        self.choices.deep.setVisible(offers_deep := self.choices.offers_deep)
        for box in self.choices.boxes + [self.choices.deep] * offers_deep:
            effect = plain_label(box.accessibleDescription())
            effect.setForegroundRole(Role.PlaceholderText)
            effect.setIndent(_INDENT)
            form.addRow(column(box, effect, tight=True))

    def _control(self, setting: Field[Any]) -> QWidget:
        value, allowed = getattr(self._settings.current, setting.name), setting.metadata["allowed"]
        set_value = partial(self._set, setting.name)
        if isinstance(value, bool):
            box = QCheckBox(setting.metadata["label"])
            _show_value(box, value)
            box.toggled.connect(set_value)
            return box
        if isinstance(allowed, range):
            spin = QSpinBox(
                minimum=allowed[0],
                maximum=allowed[-1],
                singleStep=allowed.step,
                suffix=setting.metadata["unit"],
            )
            _show_value(spin, value)
            spin.valueChanged.connect(set_value)
            return spin
        choices = QComboBox(
            minimumContentsLength=18,
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon,
        )
        labels = allowed or {"": "Default"} | {
            family: family for family in QFontDatabase.families()
        }
        for data, label in labels.items():
            choices.addItem(label, data)
        _show_value(choices, value)
        choices.currentIndexChanged.connect(lambda: set_value(choices.currentData()))
        return choices

    def _set(self, name: str, value: Any) -> None:
        self._settings.change({name: value})

    def _show_settings(self) -> None:
        """An aid changes settings on other pages."""
        settings = self._settings.current
        for name, control in self.controls.items():
            _show_value(control, getattr(settings, name))
        self.deep.switch.setChecked(settings.deep)
        self.shortcuts.show_keys(settings.keys)


def _show_value(control: QWidget, value: Any) -> None:
    if isinstance(control, QCheckBox):
        control.setChecked(value)
    elif isinstance(control, QSpinBox) and control.value() != value:
        control.setValue(value)
    elif isinstance(control, QComboBox):
        control.setCurrentIndex(max(0, control.findData(value)))
