import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication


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


def test_half_a_word_waits_for_its_other_half(writer, note):
    writer.type("I want Okon{Ctrl+S}kwo soon.{Ctrl+Home}Xy{Ctrl+S}")
    assert set(writer.learned) == {"I", "want", "Okonkwo", "soon"}


def test_typed_lines_are_learned_as_one_passage(writer, note):
    writer.type("See you,{Return}Okonkwo{Return}{Ctrl+S}")
    habits = writer.profile.ngrams("en")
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
    assert writer.profile.dictionary.added == {"becuase"}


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
    assert writer.window.area.controller.predictor.style == "news"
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


def test_the_last_word_is_learned_with_its_context_once_it_is_left(writer, note):
    writer.type("Best wishes,{Return}Maria Kowalczyk{Ctrl+S}")
    assert "Kowalczyk" not in writer.learned
    writer.type("{Ctrl+N}")
    assert [round(writer.learned[name]) for name in ("Maria", "Kowalczyk")] == [1, 1]
    assert len(writer.profile.ngrams("en").spans(["wishes", ",", "<line>", "Maria"])) == 4


def test_a_restored_draft_teaches_what_was_typed_and_nothing_else(start, tmp_path):
    writer = start()
    writer.open(tmp_path / "a.txt", "😀 Zebedee was here.\n".encode())
    writer.type("{Ctrl+End}We met Okafor. {Ctrl+S}")
    QApplication.clipboard().setText("Pasted Quillon. ")
    writer.type("😀 We met Okonkwo. {Ctrl+V}")
    writer.window.session.flush()
    writer.type("{Ctrl+Home}Dear Xanthe,{Return}")
    writer.crash()
    writer = start()
    writer.type("{Ctrl+S}")
    names = {"Okafor", "Okonkwo", "Xanthe", "Zebedee", "Quillon"}
    learned = {word: round(uses) for word, uses in writer.learned.items() if word in names}
    assert learned == {"Okafor": 1, "Okonkwo": 1, "Xanthe": 1}


@pytest.mark.parametrize(
    "keys", ["{Ctrl+C}{Del}", "{Ctrl+X}", "{Shift+Del}", "{Ctrl+C}{Ctrl+C}{Ctrl+S}"]
)
def test_text_that_is_copied_out_is_learned_once(writer, tmp_path, keys):
    writer.open(tmp_path / "a.txt")
    writer.type("We met Okonkwo{Ctrl+A}" + keys + "{Ctrl+N}")
    assert writer.learned["Okonkwo"] == pytest.approx(1, abs=0.01)


def test_only_the_copied_part_is_learned_and_never_a_lone_word(writer):
    writer.type("We met Okafor.{Return}We say Okonkwo.{Shift+Home}{Ctrl+C}{End}{Return}")
    writer.type("Qwzzrtplk{Shift+Home}{Ctrl+C}")
    assert set(writer.learned) == {"We", "say", "Okonkwo"}


@pytest.mark.parametrize("keys", ["{Ctrl+W}", "{Ctrl+Q}"])
def test_discarded_text_is_not_learned(writer, home, keys):
    writer.type("We met Okonkwo.{Ctrl+M}")
    assert "Okonkwo" in QApplication.activeModalWidget().words.shown
    QApplication.activeModalWidget().reject()
    writer.refocus()
    writer.will_answer("Discard")
    writer.type(keys)
    assert (writer.learned, writer.profile.recent) == ({}, {})


def test_nothing_is_written_while_paused(writer, note, home):
    writer.type("We met Okonkwo.")
    writer.window.commands["pause"].trigger()
    writer.type("{Ctrl+A}{Ctrl+C}{Ctrl+S}{Ctrl+W}")
    assert (writer.learned, writer.profile.recent) == ({}, {})
    assert not list(home.glob("profile/*.habits"))


def test_each_line_is_learned_in_its_own_language_and_all_are_listed(writer, note):
    writer.type("We met Okonkwo at the gate.{Return}Ich habe die Blumen von Wetzikon.{Return}")
    writer.type("Danke Zwingli!{Ctrl+S}")
    english, german = (set(writer.profile.ngrams(code).words) for code in ("en", "de"))
    assert english & {"Okonkwo", "Wetzikon", "Zwingli"} == {"Okonkwo"}
    assert german & {"Okonkwo", "Wetzikon", "Zwingli"} == {"Wetzikon", "Zwingli"}
    writer.type("{Ctrl+M}")
    assert {"Okonkwo", "Wetzikon"} <= set(QApplication.activeModalWidget().words.shown)


def test_a_failure_in_the_background_reaches_the_user(writer):
    writer.window.service.change(lambda profile: 1 / 0)
    writer.settle()
    assert "ZeroDivisionError" in writer.window.area.notice.label.text()
    writer.type("the gard")
    assert writer.words[0] == "garden"
