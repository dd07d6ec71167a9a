import errno
import os
import stat
import sys

import pytest

from foreword.documents import drafts
from foreword.documents.drafts import read_draft


def test_drafts_tabs_and_carets_come_back(start, tmp_path, home):
    (tmp_path / "a.txt").write_bytes(b"one\r\ntwo")
    writer = start(tmp_path / "a.txt")
    writer.type("{Down}{Ctrl+N}secret plan{Left}{Left}")
    writer.crash()
    for path in home.rglob("*") if sys.platform != "win32" else ():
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
    draft.write_bytes(draft.read_bytes().rpartition(b"lost")[0])
    (home / "session.json").write_text("{")
    assert start().text == "kept"


def test_a_damaged_draft_is_named_and_left(start, home):
    (home / "drafts").mkdir()
    (home / "drafts/x.draft").write_bytes(b"\xc1 my words")
    writer = start()
    writer.window.session.flush()
    assert "x.draft is damaged" in writer.window.area.notice.label.text()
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


@pytest.fixture
def full_disk(monkeypatch):
    """Set its first item to False to make room."""
    is_full, write = [True], drafts.replace_file

    def replace_file(*arguments, **options):
        if is_full[0]:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(*arguments, **options)

    monkeypatch.setattr(drafts, "replace_file", replace_file)
    return is_full


def test_the_window_stays_until_a_draft_can_be_kept(writer, home, full_disk):
    writer.type("first{Ctrl+N}second")
    told = writer.will_answer("Discard", "Keep as Draft", "OK")
    writer.type("{Ctrl+Q}")
    assert "No space left" in told[2]
    assert writer.window.isVisible()
    assert all(document.has_unsaved_text for document in writer.window.tabs.documents)
    full_disk[0] = False
    writer.will_answer("Discard", "Keep as Draft")
    assert writer.window.close()
    assert [read_draft(path)[1] for path in home.glob("drafts/*")] == ["second"]


def test_a_drafts_folder_that_cannot_be_made_keeps_the_window_open(writer, home):
    (home / "drafts").write_bytes(b"")
    writer.type("only here")
    writer.will_answer("Keep as Draft", "OK")
    assert not writer.window.close()


class SessionManager:
    is_cancelled = False

    def allowsInteraction(self):
        return True

    def cancel(self):
        self.is_cancelled = True


def test_logging_out_keeps_text_and_words_and_asks_nothing(writer, home):
    writer.type("We met Okonkwo there.")
    writer.window.prepare_for_logout(manager := SessionManager())
    assert [read_draft(path)[1] for path in home.glob("drafts/*")] == ["We met Okonkwo there."]
    assert b"Okonkwo" in (home / "profile/en.habits").read_bytes()
    assert writer.window.close()
    assert not manager.is_cancelled


def test_logging_out_is_called_off_for_text_that_is_nowhere_else(writer, full_disk):
    writer.type("only here")
    writer.window.prepare_for_logout(manager := SessionManager())
    assert manager.is_cancelled


def test_a_tab_whose_file_is_missing_is_named(start, tmp_path):
    writer = start()
    for name in ("gone.txt", "here.txt"):
        writer.open(tmp_path / name, b"text")
    writer.open(tmp_path / "never saved.txt")
    writer.crash()
    (tmp_path / "gone.txt").unlink()
    window = start().window
    assert window.area.notice.label.text().endswith(f"not found now: {tmp_path / 'gone.txt'}.")
    assert [document.name for document in window.tabs.documents] == ["here.txt"]


def test_what_a_killed_save_left_goes_at_the_next_start(start, tmp_path, monkeypatch):
    def be_killed(*_):
        (tmp_path / ".new.txt.0123abcd.tmp").write_bytes(b"secret")
        raise OSError(errno.EIO, "Killed")

    (tmp_path / ".other.txt.0123abcd.tmp").write_bytes(b"not ours to judge")
    writer = start()
    monkeypatch.setattr("foreword.documents.saving.replace_file", be_killed)
    writer.will_save_as(tmp_path / "new.txt")
    writer.will_answer("OK")
    writer.type("secret{Ctrl+S}")
    writer.crash()
    assert start().text == "secret"
    assert [path.name for path in tmp_path.iterdir()] == [".other.txt.0123abcd.tmp"]


def test_settings_are_written_while_another_program_has_them_open(writer, home):
    writer.set(count=7)
    with (home / "settings.json").open("rb"):
        writer.set(count=3)
    assert b'"count": 3' in (home / "settings.json").read_bytes()
    assert not writer.window.area.notice.isVisible()
