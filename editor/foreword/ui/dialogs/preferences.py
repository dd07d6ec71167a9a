"""The Preferences dialog. Each change applies at once."""

from collections.abc import Callable
from dataclasses import Field, fields
from typing import Any

from PySide6.QtCore import Signal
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

from foreword.settings import Settings
from foreword.ui.dialogs.deep_page import DeepPage
from foreword.ui.dialogs.shortcuts_page import ShortcutsPage
from foreword.ui.editing.keymap import Keymap
from foreword.ui.widgets.parts import close_button, column


class Preferences(QDialog):
    """The dialog of all settings."""

    changed = Signal(str, object)  # a setting's name and value

    def __init__(self, parent: QWidget, settings: Settings, deep: DeepPage, keymap: Keymap) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self._settings = settings
        self.controls: dict[str, QWidget] = {}
        self.tabs = QTabWidget()
        forms: dict[str, QFormLayout] = {}
        for setting in (setting for setting in fields(settings) if setting.metadata):
            page, label = setting.metadata["page"], setting.metadata["label"]
            if page not in forms:
                holder = QWidget()
                forms[page] = QFormLayout(holder, verticalSpacing=10)
                self.tabs.addTab(holder, page)
            control = self.controls[setting.name] = self._control(setting)
            if isinstance(control, QCheckBox):
                forms[page].addRow(control)
            else:
                forms[page].addRow(label, control)
        self.deep = deep
        deep.switched.connect(self._setter("deep"))
        self.tabs.insertTab(1, deep, "Deep suggestions")
        self.shortcuts = ShortcutsPage(keymap, settings.keys)
        self.shortcuts.changed.connect(self._setter("keys"))
        self.tabs.addTab(self.shortcuts, "Shortcuts")
        self.setLayout(column(self.tabs, close_button(self)))
        self.resize(580, 520)

    def _control(self, setting: Field[Any]) -> QWidget:
        value, allowed = getattr(self._settings, setting.name), setting.metadata["allowed"]
        set_value = self._setter(setting.name)
        if isinstance(value, bool):
            box = QCheckBox(setting.metadata["label"])
            box.setChecked(value)
            box.toggled.connect(set_value)
            return box
        if isinstance(allowed, range):
            spin = QSpinBox(
                minimum=allowed[0],
                maximum=allowed[-1],
                singleStep=allowed.step,
                suffix=setting.metadata["unit"],
            )
            spin.setValue(value)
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
        choices.setCurrentIndex(max(0, choices.findData(value)))
        choices.currentIndexChanged.connect(lambda: set_value(choices.currentData()))
        return choices

    def _setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.changed.emit(name, value)
