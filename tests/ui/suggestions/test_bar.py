"""The bar shows what the Python interface returns."""

import pytest
from PySide6.QtWidgets import QApplication

from foreword.prediction import open_predictor
from foreword.ui.editing.positions import qt_length
from support import SENTENCES


def test_the_bar_reads_the_lines_above_and_below(writer, small_model, tmp_path):
    before = "We met Okonkwo at the quartz harbour.\n" + SENTENCES
    after = "\nLater Okafor left the quartz mine.\n"
    writer.open(tmp_path / "a.txt", (before + after).encode())
    writer.view.move_caret(len(before))
    predictor = open_predictor(small_model)
    for key in "We met Oka at the quartz ":
        writer.type(key)
        before += key
        assert writer.words == [s.text.strip() for s in predictor.suggest(before, after=after)]
    assert {"harbour", "mine"} <= set(writer.words)


@pytest.mark.parametrize("filler", ["word ", "😀 ab "])
@pytest.mark.parametrize("length", [59_000, 89_990, 150_000])
def test_the_bar_reads_as_far_as_the_predictor_does(writer, small_model, tmp_path, filler, length):
    def line(number):
        name = "Zq" + "".join("bcdfghjklm"[int(digit)] for digit in str(number))
        return f"We met {name} " + filler * (40 + number % 7) + "\n"

    whole = "".join(map(line, range(1000)))
    before, after = whole[:length].rpartition(" ")[0], "\n" + whole[length:]
    writer.open(tmp_path / "a.txt", (before + after).encode())
    writer.view.move_caret(qt_length(before))
    for key in " We met Zq":
        writer.type(key)
        before += key
    shown = writer.window.area.controller._suggestions
    expected = open_predictor(small_model).suggest(before, after=after)
    assert [s.text for s in shown] == [s.text for s in expected]
    assert [s.score for s in shown] == pytest.approx([s.score for s in expected], rel=1e-4)


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "a{Return}",
        "{Return}{Tab}",
        "- a{Return}",
        "a {Esc}",
        "a{Ctrl+A}",
        "a {Ctrl+F}",
        "a {Ctrl+F}{Esc}",
    ],
)
def test_tab_takes_a_suggestion_exactly_when_the_bar_says_so(writer, keys):
    writer.type(keys)
    QApplication.processEvents()
    claimed = [slot.offer.text for slot in writer.window.area.bar.slots if slot.offer.key == "Tab"]
    words = writer.text.split()
    writer.type("{Tab}")
    assert writer.text.split() == words + claimed


def test_the_hints_name_tab_only_while_it_takes_a_word(writer):
    assert writer.status.keys_saved.text() == "Tab takes the suggestion"
    writer.set(show="demand")
    assert (writer.status.keys_saved.text(), writer.view.placeholderText()) == ("", "Start typing.")
    writer.set(show="always")
    writer.type("a{Return}")
    assert writer.status.keys_saved.text() == ""
