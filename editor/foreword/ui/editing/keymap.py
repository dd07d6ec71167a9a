"""Every command, once: its label, default keys and menu. Menus and help follow this."""

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from foreword.settings import MOST_SUGGESTIONS
from foreword.ui.widgets.parts import without

_SLOTS = range(1, MOST_SUGGESTIONS + 1)


@dataclass(frozen=True)
class Command:
    """Something that a key or a menu item does."""

    name: str
    label: str
    keys: str = ""  # several are separated by "; "
    menu: str = ""  # without one, the key counts only in the text, while suggestions show
    starts_group: bool = False
    checkable: bool = False
    # Where macOS keeps the usual keys for itself. There Qt's Ctrl is Command, and Meta is Control.
    mac_keys: str = ""

    @property
    def default_keys(self) -> str:
        return self.mac_keys if self.mac_keys and sys.platform == "darwin" else self.keys

    @property
    def title(self) -> str:
        return self.label.replace("&", "").removesuffix("…")


COMMANDS = (
    Command("accept", "Take the highlighted suggestion", "Tab"),
    Command(
        "accept_word", "Take only the next word of a phrase", "Ctrl+Right", mac_keys="Alt+Right"
    ),
    Command("highlight_next", "Highlight the next suggestion", "Shift+Tab"),
    Command("dismiss", "Hide suggestions until the next word", "Esc"),
    *(Command(f"pick_{n}", f"Take suggestion {n}", f"Ctrl+{n}") for n in _SLOTS),
    Command("new", "&New", "Ctrl+N; Ctrl+T", "&File"),
    Command("open", "&Open…", "Ctrl+O", "&File"),
    Command("reopen", "Reopen &with Encoding…", "", "&File"),
    Command("save", "&Save", "Ctrl+S", "&File", starts_group=True),
    Command("save_as", "Save &As…", "Ctrl+Shift+S", "&File"),
    Command("print", "&Print…", "Ctrl+P", "&File", starts_group=True),
    Command("export_pdf", "&Export to PDF…", "", "&File"),
    Command("close", "&Close Tab", "Ctrl+W", "&File", starts_group=True),
    Command("quit", "&Quit", "Ctrl+Q", "&File"),
    Command("undo", "&Undo", "Ctrl+Z", "&Edit"),
    Command("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "&Edit"),
    Command("cut", "Cu&t", "Ctrl+X", "&Edit", starts_group=True),
    Command("copy", "&Copy", "Ctrl+C", "&Edit"),
    Command("paste", "&Paste", "Ctrl+V", "&Edit"),
    Command("select_all", "Select &All", "Ctrl+A", "&Edit"),
    Command("find", "&Find…", "Ctrl+F", "&Edit", starts_group=True),
    Command("find_next", "Find &Next", "Ctrl+G; F3", "&Edit"),
    Command("find_previous", "Find Pre&vious", "Ctrl+Shift+G; Shift+F3", "&Edit"),
    Command("replace", "R&eplace…", "Ctrl+R; Ctrl+H", "&Edit", mac_keys="Ctrl+R"),
    Command("go_to_line", "&Go to Line…", "Ctrl+L", "&Edit"),
    Command("preferences", "Preference&s…", "Ctrl+,", "&Edit", starts_group=True),
    Command("zoom_in", "Zoom &In", "Ctrl++; Ctrl+=", "&View"),
    Command("zoom_out", "Zoom &Out", "Ctrl+-", "&View"),
    Command("zoom_reset", "Normal &Size", "Ctrl+0", "&View"),
    Command("wrap", "&Wrap Long Lines", "", "&View", starts_group=True, checkable=True),
    Command("focus_mode", "&Focus Mode", "F11", "&View", checkable=True, mac_keys="Ctrl+Meta+F"),
    Command(
        "next_tab",
        "&Next Tab",
        "Ctrl+Tab; Ctrl+PgDown",
        "&View",
        starts_group=True,
        mac_keys="Meta+Tab; Ctrl+}",
    ),
    Command(
        "previous_tab",
        "&Previous Tab",
        "Ctrl+Shift+Tab; Ctrl+PgUp",
        "&View",
        mac_keys="Meta+Shift+Tab; Ctrl+{",
    ),
    Command("leave_text", "&Leave the Text Area", "F6; F10", "&View", mac_keys="F6; Ctrl+E"),
    Command("summon", "&Show Suggestions", "Ctrl+J", "&Words"),
    Command("correct", "&Correct the Last Misspelling…", "Ctrl+.; F7", "&Words"),
    Command("speak_suggestion", "Speak the Su&ggestion", "Ctrl+K", "&Words", starts_group=True),
    Command("speak_sentence", "Speak the Se&ntence", "Ctrl+Shift+K", "&Words"),
    Command(
        "my_words", "&My Words…", "Ctrl+M", "&Words", starts_group=True, mac_keys="Ctrl+Shift+M"
    ),
    Command("add_word", "&Add This Word", "Ctrl+D", "&Words"),
    Command("learn_files", "&Learn from My Files…", "", "&Words"),
    Command("pause", "&Pause Learning", "", "&Words", checkable=True),
    Command("models", "M&odels…", "", "&Words"),
    Command("shortcuts", "&Keyboard Shortcuts", "Ctrl+/; F1", "&Help"),
    Command("about", "&About Foreword", "", "&Help"),
)


def single_key_preset() -> dict[str, str]:
    """Suggestions without holding two keys. Other commands give up the keys that this needs."""
    summon = "F10" if sys.platform == "darwin" else "Ins"  # A Mac has no Insert key.
    preset = {f"pick_{n}": f"F{n}" for n in _SLOTS} | {"highlight_next": "F12", "summon": summon}
    taken = set(preset.values())
    for command in COMMANDS:
        keys = command.default_keys.split("; ")
        if taken & set(keys):
            preset[command.name] = "; ".join(key for key in keys if key not in taken)
    return preset


@cache
def _parse(keys: str) -> list[QKeySequence]:
    return [key for key in QKeySequence.listFromString(keys) if key.toString()]


class Keymap:
    """The keys in force for each command."""

    def __init__(self, changed: Mapping[str, str]) -> None:
        self.keys = {
            command.name: _parse(changed.get(command.name, command.default_keys))
            for command in COMMANDS
        }
        self._labels = {name: self.all_labels(name)[:1] for name in self.keys}
        self._commands: defaultdict[int, list[Command]] = defaultdict(list)
        for command in COMMANDS:
            for key in self.keys[command.name]:
                self._commands[_plain(key[0].toCombined())].append(command)  # type: ignore[index]

    def label(self, name: str) -> str:
        return "".join(self._labels[name])

    def all_labels(self, name: str) -> list[str]:
        return [key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys[name]]

    def clashes(self) -> dict[str, list[Command]]:
        """For each command that shares a key, the others that have it."""
        return {
            command.name: [other for other in sharing if other != command]
            for sharing in self._commands.values()
            for command in sharing
            if len(set(sharing)) > 1
        }

    def typing_command(self, event: QKeyEvent) -> str | None:
        return next((command.name for command in self._of(event) if not command.menu), None)

    def is_menu_key(self, event: QKeyEvent) -> bool:
        return any(command.menu for command in self._of(event))

    def _of(self, event: QKeyEvent) -> list[Command]:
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


def build_menus(
    window: QMainWindow, handlers: Mapping[str, Callable[[], object]]
) -> tuple[dict[str, QMenu], dict[str, QAction]]:
    menus: dict[str, QMenu] = {}
    actions = {}
    for command in (command for command in COMMANDS if command.menu):
        if command.menu not in menus:
            menus[command.menu] = window.menuBar().addMenu(command.menu)
        if command.starts_group:
            menus[command.menu].addSeparator()
        action = actions[command.name] = QAction(command.label, window)
        action.setCheckable(command.checkable)
        action.triggered.connect(lambda _=False, name=command.name: handlers[name]())
        menus[command.menu].addAction(action)
        # On the window too, so that its keys work while focus mode hides the menus.
        window.addAction(action)
    return menus, actions
