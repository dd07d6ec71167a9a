import pytest

from foreword.ui.window import Window


@pytest.mark.parametrize(
    "data",
    [
        b"one\r\ntwo\r\n",
        b"one\ntwo\r\nthree\rfour",
        "a\xa0b\u2028c\u2029d\fe".encode("utf-8-sig"),
        "\ufeffone\ntwo".encode("utf-16-be"),
        "Grüße aus Köln".encode("cp1252"),
    ],
)
def test_an_edit_changes_no_other_byte(writer, tmp_path, data):
    path = tmp_path / "a.txt"
    path.write_bytes(data)
    writer.window.open_path(path)
    writer.type("{Ctrl+End}x{Ctrl+S}")
    assert path.read_bytes() in (data + b"x", data + b"\0x")
    assert not writer.window.isWindowModified()


@pytest.mark.parametrize(
    ("answer", "text", "saved"), [("Cancel", "new", ""), ("Discard", "", ""), ("Save", "", "new")]
)
def test_a_question_comes_before_discarding(writer, tmp_path, answer, text, saved):
    path = tmp_path / "<b>R&D.txt"
    path.touch()
    writer.window.open_path(path)
    asked = writer.will_answer(answer)
    writer.type("new{Ctrl+N}")
    assert asked == ["Save the changes to <b>R&D.txt?"]
    assert (writer.text, path.read_text()) == (text, saved)


def test_a_failed_save_says_why_and_keeps_the_text(writer, tmp_path):
    writer.window.open_path(tmp_path / "gone" / "a.txt")
    asked = writer.will_answer("OK")
    writer.type("text{Ctrl+S}")
    assert "No such file or directory" in asked[0]
    assert writer.window.isWindowModified()


def test_the_editor_works_without_its_model(qtbot, small_model, tmp_path):
    (tmp_path / "cut.fwm").write_bytes(small_model.read_bytes()[:-9])
    window = Window()
    qtbot.addWidget(window, before_close_func=lambda w: w.view.buffer.setModified(False))
    window.show()
    window.load_model(tmp_path / "cut.fwm")
    qtbot.waitUntil(window.notice.isVisible)
    assert "truncated" in window.notice.text()
    qtbot.keyClicks(window.view, "still\there")
    assert window.view.toPlainText() == "still\there"
