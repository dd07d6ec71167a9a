import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def caret_height(view):
    QApplication.processEvents()
    return view.viewport().y() + view.cursorRect().top()


def dimmed(view):
    return [part.selectedText() for part in view.marked("dimmed")]


def turn_wheel(view, notches):
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    place, turn = QPointF(9, 9), QPoint(0, -120 * notches)
    QApplication.sendEvent(
        view.viewport(), QWheelEvent(place, place, QPoint(), turn, *nothing, False)
    )


@pytest.fixture
def focused(writer, tmp_path):
    writer.open(tmp_path / "a.txt", (b"word " * 40 + b"\n") * 60)
    writer.view.set_focus_mode(True)
    return writer


def test_there_is_room_below_the_line_being_typed(writer):
    view = writer.view
    for keys in ("a{Return}" * 40, "word " * 40, "{Ctrl+Home}" + "{Down}" * 30):
        writer.type(keys)
        caret = view.cursorRect()
        assert 1.5 <= (view.viewport().height() - caret.bottom()) / caret.height() < 4


def test_a_short_text_has_no_scroll_bar(writer):
    writer.type("a{Return}b{Return}")
    assert not writer.view.verticalScrollBar().isVisible()


def test_all_but_the_paragraph_and_the_selection_is_dimmed(writer):
    view = writer.view
    writer.type("one{Return}two{Return}six{Up}")
    view.set_focus_mode(True)
    writer.type("{Home}a{End}b")
    assert dimmed(view) == ["one", "six"]
    writer.type("{Shift+Up}")
    assert dimmed(view) == ["six"]
    writer.type("{Ctrl+End}{Return}")
    assert dimmed(view) == ["one\u2029atwob\u2029six"]
    view.set_focus_mode(False)
    assert dimmed(view) == [] and view.viewport().y() < 40


def test_the_caret_stays_at_eye_level_from_the_first_line_to_the_last(focused):
    view = focused.view
    for keys in ("a", "{Down}" * 3, "{Ctrl+End}", "a{Return}" * 3, "{Up}" * 25, "{Ctrl+Home}"):
        focused.type(keys)
        assert caret_height(view) == pytest.approx(0.4 * view.height(), abs=30), keys


def test_the_pointer_and_the_wheel_are_left_alone(focused):
    view = focused.view
    focused.type("{Down}" * 30)
    top = view.verticalScrollBar().value()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(50, 10))
    assert caret_height(view) < 70 and view.verticalScrollBar().value() == top
    turn_wheel(view, 2)
    focused.type("{Shift}")
    assert view.verticalScrollBar().value() > top


def test_the_wheel_moves_the_first_line_up_by_degrees(focused):
    view = focused.view
    level = caret_height(view)
    turn_wheel(view, 1)
    assert 0 < level - caret_height(view) < 4 * view.cursorRect().height()


def test_lines_wrap_in_a_column_whatever_the_setting(focused):
    focused.set(wrap=False)
    focused.window.resize(2400, 700)
    QApplication.processEvents()
    assert focused.view.viewport().width() < 1000
    assert focused.view.buffer.begin().lineCount() > 1


def test_full_screen_is_focus_mode_in_every_tab(writer):
    def modes():
        return [tab.view.scroller.holds_eye_level for tab in writer.window.tabs.documents]

    writer.type("One{Ctrl+N}Two{F11}")
    writer.window.tabs.new()
    assert modes() == [True] * 3
    writer.window.commands["focus_mode"].trigger()
    assert modes() == [False] * 3
