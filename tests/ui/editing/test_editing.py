import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit

TEXT = "😀 Cat cat\r\nconcat a.t\ncat"


@pytest.fixture
def finder(writer, tmp_path):
    writer.open(tmp_path / "a.txt", TEXT.encode())
    writer.type("{Ctrl+H}")
    return writer.window.area.find_bar


@pytest.mark.parametrize(
    ("options", "wanted", "result"),
    [
        ([], "cat", "1 of 4"),
        ([0], "cat", "1 of 3"),
        ([1], "cat", "1 of 3"),
        ([], "a.t", "1 of 1"),
        ([2], r"^c\w+", "1 of 2"),
        ([2], "(", "Bad pattern: missing )"),
        ([], "dog", "0 found"),
    ],
)
def test_match_count(writer, finder, qtbot, options, wanted, result):
    for option in options:
        finder.options[option].click()
    writer.type(wanted)
    qtbot.waitUntil(lambda: finder.result.text() == result)


def test_next_and_previous_wrap_round(writer, finder):
    places = []
    for keys in ("cat", "{Return}", "{Shift+Return}", "{Shift+Return}", "{F3}"):
        writer.type(keys)
        places.append(writer.view.textCursor().selectionStart())
    assert places == [3, 7, 3, 22, 3]
    writer.type("{Esc}")
    assert writer.view.hasFocus()


def test_replace_one_then_all_in_one_undo_step(writer, finder):
    finder.options[2].click()
    writer.type(r"(c)at{Tab}\1ow{Return}")
    assert writer.text == "😀 Cow cat\r\nconcat a.t\ncat"
    writer.press(finder, "Replace All")
    assert (writer.text, finder.result.text()) == ("😀 Cow cow\r\nconcow a.t\ncow", "Replaced 3")
    writer.type("{Esc}{Ctrl+Z}")
    assert writer.text == "😀 Cow cat\r\nconcat a.t\ncat"


def test_a_bad_replacement_changes_nothing(writer, finder):
    finder.options[2].click()
    writer.type(r"cat{Tab}\7")
    writer.press(finder, "Replace All")
    assert writer.text == TEXT
    assert finder.result.text().startswith("Bad replacement")


def test_go_to_line_and_the_status_bar(writer, finder):
    QTimer.singleShot(
        0, lambda: (dialog := QApplication.activeModalWidget()).setIntValue(2) or dialog.accept()
    )
    writer.type("{Esc}{Ctrl+L}")
    writer.view.setFocus()
    writer.type("the gar{Tab}")
    status = writer.status
    shown = [
        part.text()
        for part in (
            status.words,
            status.place,
            status.keys_saved,
            status.line_ends,
            status.language,
            status.time,
        )
    ]
    assert shown == ["8 words", "Line 2, column 12", "3 keys saved", "Mixed", "English", ""]
    writer.set(show_time=True)
    assert writer.status.time.text().endswith(" ms")


def test_zoom_wrap_and_line_spacing(writer):
    def pitch():
        first, second = (writer.view.cursorRect(writer.view.buffer.span(at, at)) for at in (0, 100))
        return second.top() - first.top()

    writer.view.replace_selection("word " * 60)
    size, usual = writer.view.font().pointSizeF(), pitch()
    writer.set(line_spacing=230)
    assert pitch() == pytest.approx(2 * usual, abs=2)
    writer.window.commands["wrap"].trigger()
    assert pitch() == 0
    writer.type("{Ctrl+=}")
    assert writer.view.font().pointSizeF() == pytest.approx(1.1 * size, abs=0.1)
    writer.type("{Ctrl+0}")
    assert writer.view.font().pointSizeF() == size


def test_focus_mode_hides_all_but_the_page_and_the_bar(writer):
    window = writer.window
    writer.type("{F11}")
    assert window.isFullScreen()
    assert [
        part.isVisible() for part in (window.menuBar(), window.status_bar, window.area.bar)
    ] == [False, False, True]
    writer.type("{F11}")
    assert window.menuBar().isVisible()


def test_the_first_start_teaches_tab_once(writer):
    assert "Tab takes the highlighted word" in writer.view.placeholderText()
    writer.type("the gar{Tab}{Ctrl+N}")
    assert writer.view.placeholderText() == ""


def test_help(writer):
    writer.window.commands["about"].trigger()
    box = QApplication.activeModalWidget()
    assert "model.txt" in box.findChild(QPlainTextEdit).toPlainText()
    box.reject()
    writer.window.commands["shortcuts"].trigger()
    assert QApplication.activeModalWidget().windowTitle() == "Keyboard Shortcuts"
