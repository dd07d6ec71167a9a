import os
import subprocess
import sys

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from foreword.documents import text_file
from foreword.documents.drafts import read_draft
from foreword.storage.folders import data_folder
from foreword.ui.editing import text_buffer

ODD = [
    *"\n\r\xa0\u2028\u2029\f\v\x85\t\ufeff\ufffe\ufffc\ufffd\ufdd0\ufdd1\u200b\u202e😀 aé",
    "\r\n",
]
TEXT = st.lists(st.sampled_from(ODD) | st.characters(codec="utf-8"), max_size=12).map("".join)


@given(TEXT, TEXT, st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]))
@example("\ufeff", "", "utf-8")
@example("\ufffea", "\n\ufeffb", "utf-8")
def test_an_edit_changes_no_other_byte(writer, tmp_path, before, after, codec):
    assume(
        not (before.endswith("\r") and after.startswith("\n"))
        and not (before + after).startswith("\0")
    )
    writer.close_all()
    path = tmp_path / "a.txt"
    path.write_bytes(f"\ufeff{before}{after}".encode(codec))
    writer.open(path)
    writer.view.move_caret(len(before.replace("\r\n", "\n").encode("utf-16-le")) // 2)
    writer.type("x{Ctrl+S}")
    assert path.read_bytes() == f"\ufeff{before}x{after}".encode(codec)
    writer.type("{Ctrl+Z}{Ctrl+S}")
    assert path.read_bytes() == f"\ufeff{before}{after}".encode(codec)


LINES = st.lists(st.sampled_from(["a", "\n", "\r\n", "\rb", "\u2029"]), max_size=10)
EDITS = st.lists(
    st.tuples(st.integers(0, 12), st.integers(0, 3), st.sampled_from(["", "x", "\n"])), max_size=5
)


@given(LINES, EDITS)
def test_each_line_end_keeps_its_kind_through_edits_drafts_and_undo(
    writer, tmp_path, home, pieces, edits
):
    writer.close_all()
    path, original = tmp_path / "a.txt", "".join(pieces)
    path.write_bytes(original.encode())
    writer.open(path)
    buffer = writer.view.buffer
    units = [unit for piece in pieces for unit in ([piece] if piece == "\r\n" else piece)]
    for start, length, typed in edits:
        start = min(start, len(units))
        if typed or units[start : start + length]:
            writer.view.setTextCursor(buffer.span(start, start + length))
            writer.type({"": "{Del}", "\n": "{Shift+Return}"}.get(typed, typed))
            units[start : start + length] = [buffer.line_end if typed == "\n" else typed] * len(
                typed
            )
    assert writer.text == "".join(units)
    writer.window.session.flush()
    drafts = [read_draft(draft)[1] for draft in home.glob("drafts/*")]
    assert drafts == [writer.text] * buffer.isModified()
    writer.type("{Ctrl+Z}" * 10)
    assert writer.text == original


def test_copy_keeps_odd_characters(writer, tmp_path):
    writer.open(tmp_path / "a.txt", "a\xa0b\u2028c\u2029d\fe\nf".encode())
    writer.type("{Ctrl+A}{Ctrl+C}")
    assert QApplication.clipboard().text() == "a\xa0b\u2028c\u2029d\fe\nf"


def test_a_file_past_the_limit_is_refused_unread(writer, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(text_file.LARGEST_FILE + 1)
    told = writer.will_answer("OK")
    writer.open(tmp_path / "huge.txt")
    assert "up to 64 MB" in told[0]


def test_a_line_without_spaces_does_not_hang(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"x" * 1_000_000)
    writer.type("y{Ctrl+S}")
    assert path.read_bytes() == b"y" + b"x" * 1_000_000


def test_a_very_long_line_is_whole_and_explained(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"word " * 20_000)
    assert "100,000 characters" in writer.window.tabs.current.notice.label.text()
    writer.type("x{Ctrl+S}")
    assert path.read_bytes() == b"x" + b"word " * 20_000


@pytest.mark.parametrize(
    ("answer", "text", "saved"), [("Cancel", "new", ""), ("Discard", "", ""), ("Save", "", "new")]
)
def test_a_question_comes_before_discarding(writer, tmp_path, answer, text, saved):
    path = writer.open(tmp_path / "a.txt", b"")
    asked = writer.will_answer(answer)
    writer.type("new{Ctrl+W}")
    assert asked == ["Save the changes to a.txt?"]
    assert (writer.text, path.read_text()) == (text, saved)


def test_a_name_is_never_read_as_markup(writer, tmp_path):
    writer.open(tmp_path / "<b>R&D[*].txt")
    assert writer.window.tabs.tabText(0) == "<b>R&&D[*].txt"
    assert "&lt;b&gt;R&amp;D" in writer.window.tabs.tabToolTip(0)
    assert writer.window.windowHandle().title() == "<b>R&D[*].txt — Foreword"
    asked = writer.will_answer("Discard")
    writer.type("new{Ctrl+W}")
    assert asked == ["Save the changes to <b>R&D[*].txt?"]


def test_a_failed_save_says_why_and_keeps_the_text(writer, tmp_path):
    writer.open(tmp_path / "gone" / "a.txt")
    asked = writer.will_answer("OK")
    writer.type("text{Ctrl+S}")
    assert "No such file or directory" in asked[0]
    assert writer.window.isWindowModified()


def test_an_unmodified_document_follows_its_file(writer, tmp_path, qtbot):
    path = writer.open(tmp_path / "a.txt", b"old")
    for text in ("new", "newer"):
        (tmp_path / "next").write_text(text)
        (tmp_path / "next").replace(path)
        qtbot.waitUntil(lambda text=text: writer.text == text)


@pytest.mark.parametrize(
    ("choice", "result"), [("Keep Mine", "my old"), ("Reload and Lose My Changes", "theirs")]
)
def test_otherwise_the_user_chooses(writer, tmp_path, qtbot, choice, result):
    path = writer.open(tmp_path / "a.txt", b"old")
    writer.type("my ")
    path.write_text("theirs")
    notice = writer.window.tabs.current.notice
    qtbot.waitUntil(notice.isVisible)
    writer.press(notice, choice)
    writer.type("{Ctrl+S}")
    assert path.read_text() == writer.text == result


def test_a_change_that_went_unnoticed_is_not_overwritten(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"old")
    writer.type("my ")
    before = path.stat()
    path.write_text("new")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    writer.will_answer("Cancel")
    writer.type("{Ctrl+S}")
    assert path.read_text() == "new"


def test_a_vanished_file_stays_open_as_unsaved(writer, tmp_path, qtbot):
    writer.open(tmp_path / "a.txt", b"old").unlink()
    qtbot.waitUntil(writer.window.isWindowModified)
    assert writer.text == "old"


def test_the_editor_works_without_its_model(start, small_model, tmp_path):
    (tmp_path / "cut.fwm").write_bytes(small_model.read_bytes()[:-9])
    writer = start(model=tmp_path / "cut.fwm")
    assert "truncated" in writer.window.area.notice.label.text()
    writer.type("still{Tab}here")
    assert writer.text == "still\there"


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Older PySide6 takes only a QPoint.
def test_tabs_recent_files_and_dropping(start, tmp_path):
    paths = [tmp_path / f"{name}.txt" for name in "abc"]
    for path in paths:
        path.write_text(path.stem)
    writer = start(*paths[:2], paths[0])
    assert (writer.window.tabs.count(), writer.text) == (2, "a")
    writer.type("{Ctrl+Tab}")
    assert writer.text == "b"
    writer.type("{Ctrl+W}")
    writer.window.recent.aboutToShow.emit()
    writer.choose(str(paths[1]), writer.window.recent)
    assert writer.text == "b"

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(paths[2])])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for event in (QDragEnterEvent(QPoint(9, 9), *how), QDropEvent(QPointF(9, 9), *how)):
        QApplication.sendEvent(writer.view.viewport(), event)
    assert [document.buffer.exact_text() for document in writer.window.tabs.documents] == [*"abc"]


def test_save_as_and_export_to_pdf(writer, tmp_path):
    writer.will_save_as(tmp_path / "letter.txt")
    writer.type("Dear all{Ctrl+S}")
    writer.will_save_as(tmp_path / "letter")
    writer.window.commands["export_pdf"].trigger()
    assert (tmp_path / "letter.txt").read_text() == "Dear all"
    assert b"/Type /Page\n" in (tmp_path / "letter.pdf").read_bytes()


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("letter", "", "letter.txt"),
        ("To Dr. Okafor", "", "To Dr. Okafor.txt"),
        ("notes.md", "", "notes.md"),
        ("Makefile", "All files (*)", "Makefile"),
    ],
)
def test_a_new_name_without_a_suffix_gets_one(writer, tmp_path, typed, kind, name):
    writer.will_save_as(tmp_path / typed, kind)
    writer.type("Dear all{Ctrl+S}")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_added_suffix_replaces_no_file_unasked(writer, tmp_path):
    (tmp_path / "letter.txt").write_bytes(b"older")
    writer.will_save_as(tmp_path / "letter")
    writer.will_answer("Cancel")
    writer.type("Dear all{Ctrl+S}")
    assert (tmp_path / "letter.txt").read_bytes() == b"older"


@pytest.mark.parametrize(
    ("edit", "answers", "texts"),
    [
        ("", (), ["new"]),
        ("x", ("Replace It and Lose Them",), ["new"]),
        ("x", ("Cancel",), ["xold", "new"]),
    ],
)
def test_saving_over_an_open_file_leaves_one_tab_of_it(writer, tmp_path, edit, answers, texts):
    path = writer.open(tmp_path / "a.txt", b"old")
    writer.will_save_as(path)
    if answers:
        writer.will_answer(*answers)
    writer.type(edit + "{Ctrl+N}new{Ctrl+S}")
    assert [document.buffer.exact_text() for document in writer.window.tabs.documents] == texts


@given(LINES, LINES)
def test_one_undo_brings_back_what_another_program_replaced(writer, tmp_path, mine, theirs):
    mine, theirs = "".join(mine), "".join(theirs)
    assume(mine != theirs)
    writer.close_all()
    path = writer.open(tmp_path / "a.txt", mine.encode())
    path.write_bytes(theirs.encode())
    document = writer.window.tabs.current
    document.check_disk()
    assert (writer.text, document.has_unsaved_text) == (theirs, False)
    assert "Undo brings yours back" in document.notice.label.text()
    writer.window.session.flush()
    writer.type("{Ctrl+Z}")
    writer.window.session.flush()
    assert read_draft(data_folder() / f"drafts/{document.id}.draft")[1] == mine
    writer.type("{Ctrl+S}")
    assert path.read_bytes() == mine.encode()


def test_a_file_that_comes_back_unchanged_is_not_marked(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"old")
    path.unlink()
    writer.window.tabs.check_disk()
    assert writer.window.isWindowModified()
    path.write_bytes(b"old")
    writer.window.tabs.check_disk()
    assert not writer.window.isWindowModified()


@pytest.mark.parametrize("keeps", [False, True])
def test_undoing_to_a_text_that_is_no_longer_on_disk_keeps_the_mark(writer, tmp_path, keeps):
    path = writer.open(tmp_path / "a.txt", b"old")
    writer.type("my")
    path.write_bytes(b"theirs")
    writer.window.tabs.check_disk()
    if keeps:
        writer.press(writer.window.tabs.current.notice, "Keep Mine")
    writer.type("{Ctrl+Z}")
    assert (writer.text, writer.window.isWindowModified()) == ("old", True)


def test_a_file_that_another_program_has_open_is_saved(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", b"old")
    with path.open("rb"):
        writer.type("my {Ctrl+S}")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"my old"]


def test_a_read_only_file_is_not_saved_over(writer, tmp_path, monkeypatch):
    path = writer.open(tmp_path / "a.txt", b"old")
    path.chmod(0o444)
    # Root may write to any file, so the system is asked as for its owner.
    monkeypatch.setattr(os, "access", lambda name, mode: os.stat(name).st_mode >> 6 & mode == mode)  # noqa: PTH116
    told = writer.will_answer("OK")
    writer.type("my {Ctrl+S}")
    assert "read-only" in told[0]
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("pasted", "cause"), [("x" * 60, "a line of 110 characters"), ("é\n" * 100, "MB")]
)
def test_a_paste_past_a_limit_is_refused(writer, tmp_path, monkeypatch, pasted, cause):
    monkeypatch.setattr(text_file, "LONGEST_LINE", 100)
    for module in (text_file, text_buffer):
        monkeypatch.setattr(module, "LARGEST_FILE", 300)
    writer.open(tmp_path / "a.txt", b"a" * 50)
    QApplication.clipboard().setText(pasted)
    writer.type("{Ctrl+V}")
    assert writer.text == "a" * 50
    assert cause in writer.window.tabs.current.notice.label.text()


def test_a_line_that_grew_past_the_limit_opens_again(writer, tmp_path, monkeypatch):
    monkeypatch.setattr(text_file, "LONGEST_LINE", 100)
    path = writer.open(tmp_path / "a.txt", b"a" * 60 + b"\n" + b"b" * 60)
    writer.type("{End}{Del}{Ctrl+S}{Ctrl+W}")
    writer.open(path)
    assert writer.text == "a" * 60 + "b" * 60


def test_a_line_past_the_limit_is_refused_by_name(writer, tmp_path):
    told = writer.will_answer("OK")
    writer.open(tmp_path / "odd.txt", b"x" * 2_000_001)
    assert "odd.txt has a line of 2,000,001" in told[0]


def test_the_program_ends_cleanly_after_a_copy():
    script = (
        "from PySide6.QtWidgets import QApplication\n"
        "from foreword.ui.editing.text_view import TextView\n"
        "application = QApplication([]); view = TextView(); view.replace_selection('text')\n"
        "view.selectAll(); view.copy(); print(application.clipboard().text())"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "text\n")


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_desktop_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    subprocess.run([sys.executable, "-m", "foreword", "--install-desktop-entry"], check=True)
    entry = dict(
        line.split("=", 1)
        for line in (tmp_path / "applications/foreword.desktop").read_text().splitlines()[1:]
    )
    assert entry["Exec"].endswith("-m foreword %F")
    assert "<svg" in (tmp_path / entry["Icon"]).read_text()
