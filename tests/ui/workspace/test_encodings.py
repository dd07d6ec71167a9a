import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QApplication

from foreword.documents.charsets import SCRIPTS
from foreword.documents.errors import NotTextError
from foreword.documents.text_file import decode

MOSTLY_UTF_8 = "It’s a café.\n".encode() * 50 + b"caf\xe9\n"


def notice_of(writer):
    notice = writer.window.tabs.current.notice
    return notice.label.text() if notice.isVisible() else ""


def correct_the_guess(writer, label):
    previews = writer.will_choose_encoding(label)
    writer.press(writer.window.tabs.current.notice, "Choose Encoding…")
    return previews[label]


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        ("Grüße", "utf-8", "UTF-8"),
        ("a+b-c +AGE- ~{a~}", "utf-8", "UTF-8"),
        ("Grüße", "utf-8-sig", "UTF-8 with BOM"),
        ("Grüße", "utf-16", "UTF-16-LE with BOM"),
        ("Viele Grüße aus Köln", "cp1252", "Windows-1252 (guess)"),
        ("Привет, как дела?", "cp1251", "Windows-1251 (guess)"),
        ("Привет, как у тебя дела?", "cp866", "CP866 (guess)"),
    ],
)
def test_a_file_is_read_right_and_saved_the_same_way(writer, tmp_path, text, codec, label):
    path = writer.open(tmp_path / "a.txt", text.encode(codec))
    assert (writer.text, writer.status.encoding.text()) == (text, label)
    assert ("is a guess" in notice_of(writer)) == label.endswith("(guess)")
    writer.type("{End}!{Ctrl+S}")
    assert path.read_bytes() == f"{text}!".encode(codec)


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        ("Price: £5", "cp1252", "Windows-1252"),
        ("ПРИВЕТ КАК ДЕЛА", "cp1251", "Windows-1251"),
        ("Año 5", "cp850", "CP850"),
        ("Я тут", "mac-cyrillic", "Mac Cyrillic"),
    ],
)
def test_a_choice_of_encoding_lasts_through_reload_and_restart(start, tmp_path, text, codec, label):
    writer = start()
    path = writer.open(tmp_path / "a.txt", text.encode(codec))
    assert correct_the_guess(writer, label) == writer.text == text
    assert notice_of(writer) == ""
    path.write_bytes(f"{text}!".encode(codec))
    writer.window.tabs.check_disk()
    assert writer.text == f"{text}!"
    writer.window.close()
    writer = start()
    assert (writer.text, writer.status.encoding.text()) == (f"{text}!", label)
    path.write_bytes(text.encode())
    writer.window.tabs.check_disk()
    assert writer.text == text


def test_an_odd_byte_is_marked_and_saved_back_even_from_a_draft(start, tmp_path, qtbot):
    writer = start()
    path = writer.open(tmp_path / "a.txt", MOSTLY_UTF_8)
    correct_the_guess(writer, "UTF-8")
    assert writer.text.startswith("It’s a café.")
    assert "not valid UTF-8: 1." in notice_of(writer)
    writer.press(writer.window.tabs.current.notice, "Go to the First")
    qtbot.waitUntil(lambda: len(writer.view.marked("odd bytes")) == 1)
    writer.type("{Right}s")
    writer.crash()
    start().type("{Ctrl+S}")
    assert path.read_bytes() == MOSTLY_UTF_8.replace(b"\xe9\n", b"\xe9s\n")


@given(st.binary(max_size=20), st.sampled_from(list(SCRIPTS)))
def test_any_bytes_in_any_encoding_save_back_or_are_refused(data, codec):
    try:
        file = decode(data, "a.txt", codec)
    except NotTextError as error:
        assert "a.txt is not valid" in str(error)
    else:
        assert file.encoding.encode(file.text) == data


def test_text_that_outgrows_a_guess_is_not_made_utf_8_without_a_warning(writer, tmp_path):
    path = writer.open(tmp_path / "a.txt", "Viele Grüße aus Köln".encode("cp1252"))
    asked = writer.will_answer("Save as UTF-8")
    writer.type("я{Ctrl+S}")
    assert "cannot hold “я”. That encoding is a guess" in asked[0]
    assert path.read_bytes() == "яViele Grüße aus Köln".encode()


def test_the_status_bar_leads_to_the_list_too(writer, tmp_path):
    writer.open(tmp_path / "a.txt", "Grüße".encode())
    writer.will_choose_encoding("Windows-1252")
    writer.status.encoding.click()
    assert writer.text == "GrÃ¼ÃŸe"


@pytest.mark.parametrize("data", [bytes(range(256)), b"\xff\xfea\x00\x00\xd8b\x00"])
def test_what_is_not_text_is_refused_by_name(writer, tmp_path, data):
    told = writer.will_answer("OK")
    writer.open(tmp_path / "odd.bin", data)
    assert told[0].startswith("odd.bin is not a text file")
    assert writer.window.tabs.current.path is None


def test_a_refused_file_offers_the_list(writer, tmp_path):
    writer.will_answer("Choose Encoding…")
    writer.will_choose_encoding("UTF-8")
    writer.open(tmp_path / "log.txt", b"\x1b[31merror\x1b[0m")
    assert writer.text == "\x1b[31merror\x1b[0m"


@pytest.mark.parametrize(
    "text", ["\x1b[31merror\x1b[0m", "%PDF-1.4 is", "a\x00b\x00c\x00", "\x01\x02"]
)
def test_whatever_is_saved_opens_again_even_if_moved(start, tmp_path, text):
    writer = start()
    path = writer.open(tmp_path / "a.txt")
    QApplication.clipboard().setText(text)
    writer.type("{Ctrl+V}{Ctrl+S}{Ctrl+W}")
    writer.window.close()
    assert start(path.rename(tmp_path / "b.txt")).text == text
