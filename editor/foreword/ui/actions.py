"""Every command, once: its label, default keys and menu. The menus and the docs follow this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

MOST_SUGGESTIONS = 9


@dataclass(frozen=True)
class Command:
    name: str
    label: str
    keys: str = ""  # several are separated by "; "
    menu: str = ""  # without one, the key counts only in the text, while suggestions show
    starts_group: bool = False
    checkable: bool = False


COMMANDS = (
    Command("new", "&New", "Ctrl+N", "&File"),
    Command("open", "&Open…", "Ctrl+O", "&File"),
    Command("save", "&Save", "Ctrl+S", "&File", starts_group=True),
    Command("save_as", "Save &As…", "Ctrl+Shift+S", "&File"),
    Command("quit", "&Quit", "Ctrl+Q", "&File", starts_group=True),
    Command("undo", "&Undo", "Ctrl+Z", "&Edit"),
    Command("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "&Edit"),
    Command("cut", "Cu&t", "Ctrl+X", "&Edit", starts_group=True),
    Command("copy", "&Copy", "Ctrl+C", "&Edit"),
    Command("paste", "&Paste", "Ctrl+V", "&Edit"),
    Command("select_all", "Select &All", "Ctrl+A", "&Edit"),
    Command("leave_text", "&Leave the Text Area", "F6", "&Edit", starts_group=True),
    Command("my_words", "&My Words…", "Ctrl+M", "&Words"),
    Command("add_word", "&Add This Word", "Ctrl+D", "&Words"),
    Command("learn_files", "&Learn from My Files…", "", "&Words"),
    Command("pause", "&Pause Learning", "", "&Words", checkable=True),
    Command("accept", "Take the highlighted suggestion", "Tab"),
    Command("accept_word", "Take only the next word of a highlighted phrase", "Ctrl+Right"),
    Command("highlight_next", "Highlight the next suggestion", "Shift+Tab"),
    Command("dismiss", "Hide suggestions until the next word", "Esc"),
    *(
        Command(f"pick_{n}", f"Take suggestion {n}", f"Ctrl+{n}")
        for n in range(1, MOST_SUGGESTIONS + 1)
    ),
)


class Keymap:
    def __init__(self) -> None:
        self.keys = {
            command.name: QKeySequence.listFromString(command.keys) for command in COMMANDS
        }
        self._typing = {
            key[0].toCombined(): command.name  # type: ignore[index]
            for command in COMMANDS
            if not command.menu
            for key in self.keys[command.name]
            if not key.isEmpty()
        }

    def label(self, name: str) -> str:
        keys = self.keys[name]
        return keys[0].toString(QKeySequence.SequenceFormat.NativeText) if keys else ""

    def typing_command(self, event: QKeyEvent) -> str | None:
        key = Qt.Key.Key_Tab if event.key() == Qt.Key.Key_Backtab else Qt.Key(event.key())
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.key() == Qt.Key.Key_Backtab:
            modifiers |= Qt.KeyboardModifier.ShiftModifier
        elif Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            # A French keyboard needs Shift to reach the digits.
            modifiers &= ~Qt.KeyboardModifier.ShiftModifier
        return self._typing.get(QKeyCombination(modifiers, key).toCombined())


def build_menus(
    window: QMainWindow, keymap: Keymap, handlers: Mapping[str, Callable[[], object]]
) -> dict[str, QAction]:
    menus: dict[str, QMenu] = {}
    actions = {}
    for command in (command for command in COMMANDS if command.menu):
        if command.menu not in menus:
            menus[command.menu] = window.menuBar().addMenu(command.menu)
        if command.starts_group:
            menus[command.menu].addSeparator()
        action = actions[command.name] = QAction(command.label, window)
        action.setCheckable(command.checkable)
        action.setShortcuts(keymap.keys[command.name])
        action.triggered.connect(lambda _=False, name=command.name: handlers[name]())
        menus[command.menu].addAction(action)
    return actions
