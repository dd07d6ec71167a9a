import stat

from foreword.documents.drafts import read_draft


def test_c7_drafts_tabs_and_carets_come_back(start, tmp_path, home):
    (tmp_path / "a.txt").write_bytes(b"one\r\ntwo")
    writer = start(tmp_path / "a.txt")
    writer.type("{Down}{Ctrl+N}secret plan{Left}{Left}")
    writer.crash()
    for path in home.rglob("*"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0

    writer = start()
    assert (writer.text_and_caret, writer.window.isWindowModified()) == ("secret pl¦an", True)
    writer.type("{Ctrl+Tab}")
    assert (writer.text_and_caret, writer.window.isWindowModified()) == ("one\n¦two", False)


def test_a_draft_is_written_while_typing_goes_on_and_goes_once_saved(writer, tmp_path, home, qtbot):
    writer.open(tmp_path / "a.txt")
    qtbot.waitUntil(lambda: writer.type("a ") or any(home.glob("drafts/*.draft")))
    writer.type("{Ctrl+S}")
    qtbot.waitUntil(lambda: not any(home.glob("drafts/*")))


def test_quitting_discards_or_keeps_a_draft(start, home):
    writer = start()
    writer.type("first{Ctrl+N}second")
    writer.will_answer("Discard", "Keep as Draft")
    writer.type("{Ctrl+Q}")
    assert [read_draft(path)[1] for path in home.glob("drafts/*")] == ["second"]
    assert [document.buffer.exact_text() for document in start().window.tabs.documents] == [
        "second"
    ]


def test_a_draft_outlives_a_cut_off_edit_and_a_damaged_list_of_tabs(start, home):
    writer = start()
    writer.type("kept")
    writer.window.session.flush()
    writer.type(" and lost")
    writer.crash()
    [draft] = home.glob("drafts/*")
    draft.write_bytes(draft.read_bytes()[:-3])
    (home / "session.json").write_text("{")
    assert start().text == "kept"


def test_a_damaged_draft_is_named_and_left(start, home):
    (home / "drafts").mkdir()
    (home / "drafts/x.draft").write_bytes(b"\xc1 my words")
    writer = start()
    writer.window.session.flush()
    assert "x.draft is damaged" in writer.window.desk.notice.label.text()
    assert (home / "drafts/x.draft").read_bytes() == b"\xc1 my words"


def test_a_restored_draft_does_not_overwrite_a_file_that_changed_meanwhile(start, tmp_path):
    writer = start()
    path = writer.open(tmp_path / "a.txt", b"old")
    writer.type("my ")
    writer.crash()
    path.write_text("theirs")
    writer = start()
    asked = writer.will_answer("Cancel")
    writer.type("{Ctrl+S}")
    assert (len(asked), writer.text, path.read_text()) == (1, "my old", "theirs")
