"""The list of commands and their keys: to read, and in Preferences to change."""

from typing import Any

from PySide6.QtCore import QKeyCombination, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHeaderView, QKeySequenceEdit, QTreeWidget, QTreeWidgetItem, QWidget

from foreword.ui.editing.keymap import Command, Keymap
from foreword.ui.widgets.parts import button, column, plain_label, row
from foreword.ui.widgets.theme import Role

_NOT_TYPING = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class ShortcutList(QTreeWidget):
    """A table of the commands and their keys."""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setAccessibleName("Commands and their keys")
        self.setHeaderLabels(["Command", "Keys"])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._commands = keymap.commands
        self.rows = [QTreeWidgetItem(self, [command.title]) for command in keymap.commands]
        self.setCurrentItem(self.rows[0])
        self.show_keys(keymap)

    @property
    def command(self) -> Command[Any]:
        return self._commands[self.currentIndex().row()]

    def show_keys(self, keymap: Keymap) -> None:
        clashes = keymap.clashes()
        for command, item in zip(self._commands, self.rows, strict=True):
            text = "  or  ".join(keymap.all_labels(command.name))
            others = ", ".join(other.title for other in clashes.get(command.name, ()))
            item.setText(1, f"{text}  (clashes with {others})" if others else text)
            item.setForeground(1, self.palette().color(Role.BrightText if others else Role.Text))


class ShortcutsPage(QWidget):
    """The page of Preferences on which keys are changed."""

    changed = Signal(object)

    def __init__(self, keymap: Keymap, keys: dict[str, str]) -> None:
        super().__init__()
        self._keys, self._commands = keys, keymap.commands
        self.list = ShortcutList(keymap)
        self.recorder = QKeySequenceEdit(maximumSequenceLength=1)
        self.recorder.setAccessibleName("New key for the selected command")
        # Tab must be recordable. Recording ends with the first key, so this is no trap.
        self.recorder.setFinishingKeyCombinations([])
        self.recorder.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.recorder.keySequenceChanged.connect(self._record)
        self.list.itemActivated.connect(lambda: self.recorder.setFocus())
        self.hint = plain_label("Select a command, press Enter, then press its new key.")
        restore = button("&Restore Defaults", lambda: self._change({}))
        clear = button("&No Key", lambda: self._change(self._keys | {self.list.command.name: ""}))
        self.setLayout(column(self.list, self.hint, row(self.recorder, clear, restore)))

    def show_keys(self, keys: dict[str, str]) -> None:
        self._keys = keys
        self.list.show_keys(Keymap(self._commands, keys))

    def _record(self, keys: QKeySequence) -> None:
        if keys.isEmpty():
            return
        pressed: QKeyCombination = keys[0]  # type: ignore[index]
        name = keys.toString().replace("Backtab", "Tab")
        self.list.setFocus()
        self.recorder.clear()
        types_text = (
            pressed.key() < Qt.Key.Key_Escape and not pressed.keyboardModifiers() & _NOT_TYPING
        )
        if types_text and self.list.command.menu:
            self.hint.setText(f"{name} is needed for typing. Add Ctrl or Alt.")
        else:
            self._change(self._keys | {self.list.command.name: name})

    def _change(self, keys: dict[str, str]) -> None:
        keymap = Keymap(self._commands, keys)
        clashing = [one.title for one in self._commands if one.name in keymap.clashes()]
        self.hint.setText(
            f"These share a key: {', '.join(clashing)}." if clashing else "No keys clash."
        )
        self.changed.emit(keys)
