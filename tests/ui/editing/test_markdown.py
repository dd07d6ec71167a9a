import pytest
from PySide6.QtGui import QColor, QFont, QInputMethodEvent, QTextCharFormat
from PySide6.QtWidgets import QApplication

from foreword.ui.editing.positions import qt_substring
from foreword.ui.widgets.theme import THEMES


def parts(writer, has_look):
    """The formatted parts of the text that have this look."""
    QApplication.processEvents()
    found, line = [], writer.view.buffer.begin()
    while line.isValid():
        formats = [each for each in line.layout().formats() if has_look(each.format)]
        found += [qt_substring(line.text(), f.start, f.start + f.length) for f in formats]
        line = line.next()
    return found


def bold(writer):
    return parts(writer, lambda look: look.fontWeight() == QFont.Weight.Bold)


def code(writer, theme="light"):
    return parts(writer, lambda look: look.foreground().color() == QColor(THEMES[theme].code))


def test_highlighting_follows_typing_undo_and_the_settings(writer):
    writer.type("😀 **so** `it`")
    assert (bold(writer), code(writer)) == (["so"], ["`it`"])
    writer.set(theme="dark")
    assert code(writer, "dark") == ["`it`"]
    writer.set(markdown=False)
    assert bold(writer) == []
    writer.set(markdown=True)
    writer.type("{Ctrl+Z}{Backspace}{Backspace}")
    assert (writer.text, bold(writer), code(writer, "dark")) == ("😀 **so*", [], [])


def test_a_fence_and_a_neighbour_change_other_lines(writer, tmp_path):
    writer.open(tmp_path / "a.md", b"\n# a\n```\nb\n    go on\n    x")
    assert (bold(writer), code(writer)) == (["# a"], ["```", "b", "    go on", "    x"])
    writer.type("```")
    assert (bold(writer), code(writer)) == ([], ["```", "# a", "```"])
    writer.type("{Ctrl+End}=1")
    assert code(writer)[3:] == ["    go on", "    x=1"]


def test_only_what_comes_into_sight_is_formatted_and_the_document_is_untouched(writer, tmp_path):
    writer.open(tmp_path / "a.md", b"".join(b"# %d\r\n" % number for number in range(2000)))
    buffer, changes = writer.view.buffer, []
    revision = buffer.revision()
    buffer.contentsChange.connect(lambda *change: changes.append(change))
    assert "# 0" in bold(writer)
    writer.type("{Ctrl+End}")
    assert "# 1999" in bold(writer) and len(bold(writer)) < 200
    assert (buffer.revision(), changes) == (revision, [])
    assert not buffer.isModified() and not buffer.isUndoAvailable()
    writer.type("{Ctrl+Home}a")
    assert changes[0][2] < 10


def test_an_input_method_keeps_its_underline_and_the_line_its_bold(writer):
    writer.type("a **so**{Home}")
    look = QTextCharFormat()
    look.setFontUnderline(True)
    underline = QInputMethodEvent.Attribute(QInputMethodEvent.AttributeType.TextFormat, 0, 2, look)
    QApplication.sendEvent(writer.view, QInputMethodEvent("ni", [underline]))
    QApplication.processEvents()
    formats = writer.view.buffer.begin().layout().formats()
    assert [(f.start, f.length) for f in formats if f.format.fontUnderline()] == [(0, 2)]
    assert [f.start for f in formats if f.format.fontWeight() == QFont.Weight.Bold] == [6]
    writer.compose(commit="你")
    assert bold(writer) == ["so"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("1. a{Return}b{Return}", "1. a\n2. b\n3. ¦"),
        ("- a{Return}{Return}b", "- a\nb¦"),
        ("- a{Return}{Backspace}", "- a\n¦"),
        ("- a{Return}{Ctrl+Z}", "- a\n¦"),
        ("- a{Return}b{Ctrl+Z}", "- a\n- ¦"),
        ("- a{Shift+Return}", "- a\n¦"),
        ("- a{Return}- b", "- a\n- b¦"),
        ("- [ ] a{Return}- [x] b", "- [ ] a\n- [x] b¦"),
        ("* a{Return}*b* c", "* a\n* *b* c¦"),
        ("- a soo{Tab}{Return}", "- a soon\n- ¦"),
        ("- 😀 b{Left}{Left}{Return}", "- 😀\n- ¦b"),
        ("- a{Home}{Return}", "\n¦- a"),
        ("- a{Return}{Esc}{Tab}", "- a\n\t- ¦"),
        ("- a{Return}{Esc}{Tab}{Esc}{Backtab}", "- a\n- ¦"),
        ("```{Return}  - a{Return}{Return}", "```\n  - a\n  \n  ¦"),
        ("3. Mai 2027{Return}", "3. Mai 2027\n¦"),
    ],
)
def test_lists(writer, keys, expected):
    writer.type(keys)
    assert writer.text_and_caret == expected


def test_tab_on_an_empty_item_takes_the_suggestion(writer):
    writer.type("- a{Return}")
    first = writer.words[0]
    writer.type("{Tab}")
    assert writer.text == f"- a\n- {first} "


def test_the_pointer_rows_enter_continues_a_list_with_the_files_line_ends(writer, tmp_path):
    writer.set(pointer_row=True)
    writer.open(tmp_path / "a.md", b"- a\r\n- b")
    writer.type("{Ctrl+End}")
    writer.press(writer.window.area.pointer_row, "Enter")
    assert writer.text == "- a\r\n- b\r\n- "


def test_without_markdown_enter_is_plain(writer):
    writer.set(markdown=False)
    writer.type("- a{Return}")
    assert writer.text == "- a\n"


def test_code_typed_into_an_opened_file_is_not_learned_or_marked(start, tmp_path):
    writer = start(model="en")
    writer.open(tmp_path / "a.md", b"```\n\n```\nRun `a  b` now.\n")
    code = "the Quuxly and teh Quuxly"
    writer.type(f"{{Down}}{code}{{Down}}{{Down}}{{Home}}{'{Right}' * 7}{code}")
    writer.type("{Ctrl+End}We met Zorblat and Zorblat becuase of it. {Ctrl+S}")
    assert {"Zorblat", "Quuxly"} & writer.learned.keys() == {"Zorblat"}
    assert writer.underlined == ["becuase"]
