import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("a soo{Tab},b", "a soon, b"),
        ("a soon,ple{Tab}", "a soon, please "),
        ("a soo{Tab}.ple{Tab}", "a soon. Please "),
        ("He sai{Tab}'no'", "He said 'no'"),
        ("**a hap{Tab}**", "**a happy**"),
        ("a hap{Tab}{Backspace}", "a hap"),
        ("a hap{Tab}{Backspace}{Backspace}", "a ha"),
        ("a hap{Tab}x{Backspace}{Backspace}", "a happy"),
        ("a hap{Tab} {Backspace}", "a happy"),
        ("in london {Ctrl+E}", "in London "),
        ("in london {Ctrl+E}{Ctrl+E}", "in london "),
    ],
)
def test_keys(writer, keys, expected):
    writer.type(keys)
    assert writer.text == expected


def test_a_pick_that_was_taken_back_gives_up_its_slot_for_that_word_only(writer):
    writer.type("I want to {Tab}{Backspace}")
    assert writer.text == "I want to "
    assert "go" not in [offer.split()[0] for offer in writer.words]
    assert len(writer.words) == 5
    writer.type("{Tab}{Backspace}g")
    assert not {"go", "get"} & set(writer.words)
    writer.type("et. I want to ")
    assert writer.words[0] in ("go", "get")


def test_one_key_goes_through_a_words_forms_and_the_space_stays_the_picks(start):
    writer = start(model="en")
    writer.type("Yesterday we walk")
    writer.click("walk")
    writer.type("{Ctrl+E},")
    assert writer.text == "Yesterday we walked,"


@pytest.mark.parametrize(
    ("is_on", "expected"),
    [
        (False, "hello. the day i came on tuesday in may, see example.org now"),
        (True, "Hello. The day I came on Tuesday in may, see example.org now"),
    ],
)
def test_capitals_are_put_in_only_on_request(start, is_on, expected):
    writer = start(model="en")
    writer.set(**{"auto_capitals": True} if is_on else {})
    writer.type("hello. the day i came on tuesday in may, see example.org now")
    assert writer.text == expected


def test_in_mid_sentence_the_best_word_shows_at_the_caret_and_covers_none_of_the_line(writer):
    writer.type("I want go home{Ctrl+Left}{Ctrl+Left}")
    ghost, view = writer.window.area.controller.ghost, writer.view
    assert (ghost.text, ghost.isVisible()) == ("to", True)
    assert (
        ghost.geometry().bottom()
        <= view.viewport().mapToParent(view.cursorRect().topLeft()).y() + 2
    )
    writer.type("{Tab}")
    assert writer.text == "I want to go home"


def test_enter_puts_in_a_missing_capital_too(start):
    writer = start(model="en")
    writer.set(auto_capitals=True)
    writer.type("see you on monday.{Return}it is at example.org{Return}love,{Return}")
    assert writer.text == "See you on Monday.\nIt is at example.org\nLove,\n"


def test_the_row_for_the_pointer(writer):
    row = writer.window.area.pointer_row
    assert not row.isVisible()
    writer.window.commands["pointer_row"].trigger()

    def click(label):
        QTest.mouseClick(
            next(b for b in row.buttons if b.text() == label), Qt.MouseButton.LeftButton
        )

    places = [each.text() for each in row.buttons]
    writer.type("a soo{Tab}")
    assert [each.text() for each in row.buttons] == places
    click(",")
    writer.click(writer.words[0])
    click("Undo")
    click("Enter")
    assert (writer.text, row.isVisible(), writer.view.hasFocus()) == ("a soon,\n", True, True)


def test_the_window_learns_how_its_writer_types(writer, tmp_path):
    writer.open(tmp_path / "a.txt")
    writer.type("We go to the gsr{Tab}in the mornng{Backspace}{Backspace}ing.{Return}{Ctrl+S}")
    assert writer.text == "We go to the garden in the morning.\n"
    assert writer.profile.typing.slips == 2
