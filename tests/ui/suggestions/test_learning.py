import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from foreword.ui.dialogs.learn_files import FolderLearning


@pytest.fixture
def note(writer, tmp_path):
    path = tmp_path / "note.txt"
    path.write_bytes(b"Someone met Zebedee here.\n")
    writer.open(path)
    writer.type("{Ctrl+End}")
    return path


def test_only_what_was_typed_and_kept_is_learned_and_once(writer, note):
    QApplication.clipboard().setText("Pasted Quillon text. ")
    writer.type("I want Okonkwo in the gard{Tab}{Ctrl+V}")
    writer.type("and Xanthe {Ctrl+Z}so on.")
    writer.type("{Ctrl+S}" * 10)
    assert "Xanthe" not in writer.text
    assert writer.learned == pytest.approx(
        dict.fromkeys(["I", "want", "Okonkwo", "in", "the", "garden", "and", "so", "on"], 1),
        abs=0.01,
    )


def test_half_a_word_is_not_learned(writer, note):
    writer.type("I want Okon{Ctrl+S}kwo soon.{Ctrl+Home}Xy{Ctrl+S}")
    assert set(writer.learned) == {"I", "want", "soon"}


def test_typed_lines_are_learned_as_one_passage(writer, note):
    writer.type("See you,{Return}Okonkwo{Return}{Ctrl+S}")
    habits = writer.profile.habits
    assert len(habits.spans(["you", ",", "<line>"])) == 3


def test_pausing_shows_and_what_is_typed_meanwhile_is_never_learned(writer, note):
    writer.window.commands["pause"].trigger()
    writer.settle()
    assert writer.status.paused.isVisible()
    writer.type("We met Okonkwo. ")
    writer.status.paused.click()
    writer.settle()
    writer.type("We met Okafor.{Ctrl+S}")
    assert not writer.status.paused.isVisible()
    assert {"Okonkwo", "Okafor"} & set(writer.learned) == {"Okafor"}


def test_one_key_adds_the_word_at_the_caret(writer):
    writer.type("a becuase {Ctrl+D}")
    assert writer.profile.choices.added == {"becuase"}


def test_never_suggest_from_a_slots_menu(writer):
    writer.type("the gard")
    slot = writer.window.area.bar.slots[0]
    QApplication.sendEvent(
        slot, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5))
    )
    writer.choose("Never Suggest “garden”")
    writer.settle()
    assert "garden" not in writer.words


def test_a_phrase_whole_or_word_by_word(writer):
    writer.type("Please le")
    phrase = next(word for word in writer.words if word.startswith("let me know"))
    writer.type("{Shift+Tab}" * writer.words.index(phrase) + "{Ctrl+Right}")
    assert writer.text == "Please let "
    writer.type("{Ctrl+Z}")
    writer.type(f"{{Ctrl+{writer.words.index(phrase) + 1}}}")
    assert writer.text == f"Please {phrase} "


def test_a_correction_is_marked_and_waits_to_be_asked_for(writer):
    writer.type("We recieve")
    assert "spelling" in writer.window.area.bar.slots[0].accessibleDescription()
    writer.type(" and recieve{Tab}")
    assert writer.text == "We recieve and receive "


def test_the_style_menu(writer):
    button = writer.status.style_button
    next(action for action in button.choices.actions() if action.text() == "News").trigger()
    assert writer.window.service.predictor.style == "news"
    assert writer.status.style_button.text() == "News"


def test_my_words_adds_searches_forgets_and_makes_snippets(writer, note, qtbot):
    writer.type("We met Okonkwo and Okafor.{Ctrl+S}{Ctrl+M}")
    dialog = QApplication.activeModalWidget()
    qtbot.keyClicks(dialog.search, "Okapi\r")
    writer.settle()
    dialog.search.setText("ok")
    assert sorted(dialog.words.shown) == ["Okafor", "Okapi", "Okonkwo"]
    dialog.search.setText("okon")
    dialog.words.list.selectAll()
    writer.press(dialog, "Forget")
    writer.settle()
    assert (dialog.words.shown, dialog.forgotten.shown) == ([], ["okonkwo"])

    qtbot.keyClicks(dialog.trigger, "addr")
    qtbot.keyClicks(dialog.snippet, "1 Quay Street\rLeeds")
    writer.press(dialog, "Save Snippet")
    dialog.reject()
    writer.settle()
    writer.type(" addr{Tab}")
    assert writer.text.endswith("Okafor. 1 Quay Street\nLeeds ")


def test_learning_from_a_folder_names_what_it_cannot_read(writer, tmp_path, qtbot):
    (tmp_path / "a.txt").write_text("We met Okonkwo.")
    (tmp_path / "b.txt").write_bytes(bytes(range(256)))
    told = writer.will_answer("OK")
    FolderLearning(writer.window, writer.window.service, tmp_path).open()
    qtbot.waitUntil(lambda: bool(told))
    assert "Learned from 1 file" in told[0]
    assert "b.txt" in told[0]
    assert "Okonkwo" in writer.learned


def test_learning_from_a_folder_can_be_cancelled(writer, tmp_path):
    (tmp_path / "a.txt").write_text("We met Okonkwo.")
    with writer.busy_service():
        writer.press(FolderLearning(writer.window, writer.window.service, tmp_path), "Cancel")
    assert writer.learned == {}
