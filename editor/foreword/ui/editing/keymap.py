"""What a command is, and which keys run each one."""

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from foreword.settings import MOST_SUGGESTIONS
from foreword.ui.widgets.parts import without

SLOTS = range(1, MOST_SUGGESTIONS + 1)


@dataclass(frozen=True)
class Command[Target]:
    """Something that a key or a menu item does."""

    name: str
    label: str
    run: Callable[[Target], object]
    keys: str = ""  # several are separated by "; "
    menu: str = ""  # without one, the key counts only in the text, while suggestions show
    starts_group: bool = False
    checkable: bool = False
    # Where macOS keeps the usual keys for itself. There Qt's Ctrl is Command, and Meta is Control.
    mac_keys: str = ""
    # For a newer command, whose default keys the user may already have given to others.
    yields_keys: bool = False

    @property
    def default_keys(self) -> str:
        return self.mac_keys if self.mac_keys and sys.platform == "darwin" else self.keys

    @property
    def title(self) -> str:
        return self.label.replace("&", "").removesuffix("…")


@cache
def _parse(keys: str) -> list[QKeySequence]:
    return [key for key in QKeySequence.listFromString(keys) if key.toString()]


class Keymap:
    """The keys in force for each command."""

    def __init__(self, commands: Sequence[Command[Any]], changed: Mapping[str, str]) -> None:
        self.commands = commands
        self.keys = {
            command.name: _parse(changed.get(command.name, command.default_keys))
            for command in commands
        }
        chosen = [key for name in self.keys if name in changed for key in self.keys[name]]
        for command in commands:
            if command.yields_keys and command.name not in changed:
                self.keys[command.name] = [k for k in self.keys[command.name] if k not in chosen]
        self._labels = {name: self.all_labels(name)[:1] for name in self.keys}
        self._commands: defaultdict[int, list[Command[Any]]] = defaultdict(list)
        for command in commands:
            for key in self.keys[command.name]:
                self._commands[_plain(key[0].toCombined())].append(command)  # type: ignore[index]

    def label(self, name: str) -> str:
        return "".join(self._labels[name])

    def all_labels(self, name: str) -> list[str]:
        return [key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys[name]]

    def single_key_preset(self) -> dict[str, str]:
        """Suggestions without holding two keys. Other commands give up the keys that this needs."""
        summon = "F10" if sys.platform == "darwin" else "Ins"  # A Mac has no Insert key.
        preset = {f"pick_{n}": f"F{n}" for n in SLOTS} | {"highlight_next": "F12", "summon": summon}
        if sys.platform == "darwin":
            del preset["pick_9"]  # The system has F11, so F9 must go on copying the text.
        else:
            preset["other_form"] = "Pause; Ctrl+E"
        taken = set(preset.values())
        for command in self.commands:
            keys = command.default_keys.split("; ")
            if taken & set(keys):
                preset[command.name] = "; ".join(key for key in keys if key not in taken)
        # F7 and F1 are now slots.
        preset["proofread"] = "Shift+F7"
        preset["guide"] = "Shift+F1"
        if "pick_9" in preset:
            preset |= {"deliver": f"F11; {preset['deliver']}", "focus_mode": "Shift+F11"}
        return preset

    def with_single_keys(self, changed: Mapping[str, str]) -> dict[str, str]:
        """The user's own bindings stay, and the preset does without those keys."""
        own = self.without_single_keys(changed)
        taken = [key for keys in own.values() for key in _parse(keys)]
        preset = self.single_key_preset()
        free = {n: keys for n, keys in preset.items() if not any(k in taken for k in _parse(keys))}
        return free | own

    def without_single_keys(self, changed: Mapping[str, str]) -> dict[str, str]:
        preset = self.single_key_preset()
        return {name: keys for name, keys in changed.items() if preset.get(name) != keys}

    def has_single_keys(self, changed: Mapping[str, str]) -> bool:
        return any(changed.get(f"pick_{n}") == f"F{n}" for n in SLOTS)

    def clashes(self) -> dict[str, list[Command[Any]]]:
        """For each command that shares a key, the others that have it."""
        return {
            command.name: [other for other in sharing if other != command]
            for sharing in self._commands.values()
            for command in sharing
            if len(set(sharing)) > 1
        }

    def typing_command(self, event: QKeyEvent) -> Command[Any] | None:
        return next((command for command in self._of(event) if not command.menu), None)

    def is_menu_key(self, event: QKeyEvent) -> bool:
        return any(command.menu for command in self._of(event))

    def _of(self, event: QKeyEvent) -> list[Command[Any]]:
        return self._commands.get(_plain(event.keyCombination().toCombined()), [])


@cache
def _plain(combined: int) -> int:
    """One number for all the ways in which a key and its modifiers are reported."""
    pressed = QKeyCombination.fromCombined(combined)
    key = pressed.key()
    modifiers = without(pressed.keyboardModifiers(), Qt.KeyboardModifier.KeypadModifier)
    if key == Qt.Key.Key_Backtab:
        key, modifiers = Qt.Key.Key_Tab, modifiers | Qt.KeyboardModifier.ShiftModifier
    elif Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
        # A French keyboard needs Shift to reach the digits.
        modifiers = without(modifiers, Qt.KeyboardModifier.ShiftModifier)
    return QKeyCombination(modifiers, key).toCombined()
