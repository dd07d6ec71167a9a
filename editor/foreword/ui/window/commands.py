"""Every command of the menus, once: its label, handler, default keys and menu."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from foreword.ui.editing.keymap import Command
from foreword.ui.editing.sentences import sentence_at_caret
from foreword.ui.suggestions.controller import SUGGESTION_COMMANDS
from foreword.ui.window.handlers import Handlers

_MENU_COMMANDS: tuple[Command[Handlers], ...] = (
    Command("new", "&New", lambda h: h.tabs.new(), "Ctrl+N; Ctrl+T", "&File"),
    Command("open", "&Open…", lambda h: h.tabs.choose_and_open(), "Ctrl+O", "&File"),
    Command(
        "reopen", "Reopen &with Encoding…", lambda h: h.tabs.reopen(h.tabs.current), "", "&File"
    ),
    Command(
        "save", "&Save", lambda h: h.tabs.save(h.tabs.current), "Ctrl+S", "&File", starts_group=True
    ),
    Command(
        "save_as", "Save &As…", lambda h: h.tabs.save_as(h.tabs.current), "Ctrl+Shift+S", "&File"
    ),
    Command(
        "deliver",
        "Copy and C&lear",
        lambda h: h.delivery.copy_and_clear(),
        "F9; Ctrl+Return; Ctrl+Enter",
        "&File",
        starts_group=True,
        yields_keys=True,
    ),
    Command(
        "mail",
        "Send as E-&mail",
        lambda h: h.delivery.mail(),
        "Ctrl+Shift+Return",
        "&File",
        yields_keys=True,
    ),
    Command(
        "recent_texts",
        "Recent &Texts…",
        lambda h: h.delivery.show_recent(),
        "Ctrl+B",
        "&File",
        yields_keys=True,
    ),
    Command("print", "&Print…", Handlers.print, "Ctrl+P", "&File", starts_group=True),
    Command("export_pdf", "&Export to PDF…", Handlers.export_pdf, "", "&File"),
    Command(
        "close",
        "&Close Tab",
        lambda h: h.tabs.close_document(h.tabs.current),
        "Ctrl+W",
        "&File",
        starts_group=True,
    ),
    Command(
        "main_window",
        "&Open the Main Window",
        lambda h: h.shared.main_window_wanted.emit([]),
        "",
        "&File",
    ),
    Command("quit", "&Quit", lambda h: h.shared.quit_wanted.emit(), "Ctrl+Q", "&File"),
    Command("undo", "&Undo", lambda h: h.area.view.undo(), "Ctrl+Z", "&Edit"),
    Command("redo", "&Redo", lambda h: h.area.view.redo(), "Ctrl+Shift+Z; Ctrl+Y", "&Edit"),
    Command(
        "cut", "Cu&t", lambda h: h.area.view.cut_selection(), "Ctrl+X", "&Edit", starts_group=True
    ),
    Command("copy", "&Copy", lambda h: h.area.view.copy_selection(), "Ctrl+C", "&Edit"),
    Command("paste", "&Paste", lambda h: h.area.view.paste(), "Ctrl+V", "&Edit"),
    Command("select_all", "Select &All", lambda h: h.area.view.selectAll(), "Ctrl+A", "&Edit"),
    Command(
        "find",
        "&Find…",
        lambda h: h.area.find_bar.open(replacing=False),
        "Ctrl+F",
        "&Edit",
        starts_group=True,
    ),
    Command(
        "find_next", "Find &Next", lambda h: h.area.find_bar.find_next(), "Ctrl+G; F3", "&Edit"
    ),
    Command(
        "find_previous",
        "Find Pre&vious",
        lambda h: h.area.find_bar.find_next(-1),
        "Ctrl+Shift+G; Shift+F3",
        "&Edit",
    ),
    Command(
        "replace",
        "R&eplace…",
        lambda h: h.area.find_bar.open(replacing=True),
        "Ctrl+R; Ctrl+H",
        "&Edit",
        mac_keys="Ctrl+R",
    ),
    Command("go_to_line", "&Go to Line…", Handlers.go_to_line, "Ctrl+L", "&Edit"),
    Command(
        "preferences",
        "Preference&s…",
        Handlers.show_preferences,
        "Ctrl+,",
        "&Edit",
        starts_group=True,
    ),
    Command("zoom_in", "Zoom &In", lambda h: h.zoom(1), "Ctrl++; Ctrl+=", "&View"),
    Command("zoom_out", "Zoom &Out", lambda h: h.zoom(-1), "Ctrl+-", "&View"),
    Command(
        "zoom_reset",
        "Normal &Size",
        lambda h: h.shared.change_setting("zoom", 100),
        "Ctrl+0",
        "&View",
    ),
    Command(
        "wrap",
        "&Wrap Long Lines",
        lambda h: h.toggle("wrap"),
        "",
        "&View",
        starts_group=True,
        checkable=True,
    ),
    Command("toolbar", "&Toolbar", lambda h: h.toggle("toolbar"), "", "&View", checkable=True),
    Command(
        "pointer_row",
        "Punctuation &Row",
        lambda h: h.toggle("pointer_row"),
        "",
        "&View",
        checkable=True,
    ),
    Command(
        "focus_mode",
        "&Focus Mode",
        Handlers.toggle_focus_mode,
        "F11",
        "&View",
        checkable=True,
        mac_keys="Ctrl+Meta+F",
    ),
    Command(
        "next_tab",
        "&Next Tab",
        lambda h: h.tabs.switch(1),
        "Ctrl+Tab; Ctrl+PgDown",
        "&View",
        starts_group=True,
        mac_keys="Meta+Tab; Ctrl+}",
    ),
    Command(
        "previous_tab",
        "&Previous Tab",
        lambda h: h.tabs.switch(-1),
        "Ctrl+Shift+Tab; Ctrl+PgUp",
        "&View",
        mac_keys="Meta+Shift+Tab; Ctrl+{",
    ),
    Command(
        "leave_text",
        "&Leave the Text Area",
        Handlers.leave_text,
        "F6; F10",
        "&View",
        mac_keys="F6; Ctrl+Shift+E",
    ),
    Command(
        "summon", "&Show Suggestions", lambda h: h.area.controller.summon(), "Ctrl+J", "&Words"
    ),
    Command(
        "other_form",
        "Another &Form of the Last Word",
        lambda h: h.area.controller.next_form(),
        "Ctrl+E",
        "&Words",
    ),
    Command(
        "correct",
        "&Correct the Last Mark…",
        lambda h: h.area.correct_previous(),
        "Ctrl+.",
        "&Words",
    ),
    Command("proofread", "Proofread the &Document", lambda h: h.area.proofread(), "F7", "&Words"),
    Command(
        "speak_suggestion",
        "Speak the Su&ggestion",
        lambda h: h.speech.say(h.area.highlighted_text),
        "Ctrl+K",
        "&Words",
        starts_group=True,
    ),
    Command(
        "speak_sentence",
        "Speak the Se&ntence",
        lambda h: h.speech.say(sentence_at_caret(h.area.view)),
        "Ctrl+Shift+K",
        "&Words",
    ),
    Command(
        "read_aloud",
        "&Read Aloud",
        lambda h: h.reading.start(h.area.view),
        "Ctrl+Shift+R",
        "&Words",
    ),
    Command(
        "my_words",
        "&My Words…",
        Handlers.show_my_words,
        "Ctrl+M",
        "&Words",
        starts_group=True,
        mac_keys="Ctrl+Shift+M",
    ),
    Command(
        "add_word",
        "&Add This Word",
        lambda h: h.area.controller.add_word_at_caret(),
        "Ctrl+D",
        "&Words",
    ),
    Command("snippet", "Make Sn&ippet from Selection…", Handlers.make_snippet, "", "&Words"),
    Command("learn_files", "&Learn from My Files…", Handlers.learn_from_files, "", "&Words"),
    Command("pause", "&Pause Learning", Handlers.toggle_pause, "", "&Words", checkable=True),
    Command("add_language", "Add a Languag&e…", Handlers.add_language, "", "&Words"),
    Command("models", "M&odels…", Handlers.show_models, "", "&Words"),
    Command("guide", "&Guide", Handlers.show_guide, "F1", "&Help", yields_keys=True),
    Command("shortcuts", "&Keyboard Shortcuts", Handlers.show_shortcuts, "Ctrl+/", "&Help"),
    Command("welcome", "&Welcome", Handlers.show_welcome, "", "&Help"),
    Command("about", "&About Foreword", Handlers.show_about, "", "&Help"),
)
COMMANDS: tuple[Command[Any], ...] = (*SUGGESTION_COMMANDS, *_MENU_COMMANDS)

_NOT_FOR_COMPOSING = (
    "new", "open", "reopen", "save", "save_as", "print", "export_pdf",
    "toolbar", "focus_mode", "next_tab", "previous_tab", "welcome",
)  # fmt: skip
_WHEN_COMPOSING: dict[str, dict[str, Any]] = {
    "deliver": {"label": "&Copy and Hide"},
    "close": {"label": "&Hide", "run": lambda h: h.window.close()},
}
MAIN_COMMANDS = tuple(command for command in _MENU_COMMANDS if command.name != "main_window")
COMPOSE_COMMANDS = tuple(
    replace(command, **_WHEN_COMPOSING.get(command.name, {}))
    for command in _MENU_COMMANDS
    if command.name not in _NOT_FOR_COMPOSING
)


def build_menus(
    handlers: Handlers, commands: Sequence[Command[Handlers]]
) -> tuple[dict[str, QMenu], dict[str, QAction]]:
    window, menus, actions = handlers.window, dict[str, QMenu](), {}
    for command in commands:
        if command.menu not in menus:
            menus[command.menu] = window.menuBar().addMenu(command.menu)
        if command.starts_group:
            menus[command.menu].addSeparator()
        action = actions[command.name] = QAction(command.label, window)
        action.setCheckable(command.checkable)
        action.triggered.connect(lambda _=False, command=command: command.run(handlers))
        menus[command.menu].addAction(action)
        # On the window too, so that its keys work while focus mode hides the menus.
        window.addAction(action)
    actions["proofread"].setIconText("Proofread")  # For the toolbar.
    actions["deliver"].setAutoRepeat(False)
    actions["mail"].setAutoRepeat(False)  # A held key would start a message at each repeat.
    return menus, actions
