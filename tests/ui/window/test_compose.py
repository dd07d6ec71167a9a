"""The small window, and how it lives beside the main one."""

import pytest
from PySide6.QtGui import QColor

from foreword.ui.widgets.theme import THEMES, Role


@pytest.fixture
def composer(start):
    return start(compose=True)


def test_one_key_copies_learns_clears_and_hides(composer):
    composer.type("Okonkwo saw the gar{Tab}{F9}")
    assert (composer.clipboard, composer.text) == ("Okonkwo saw the garden", "")
    assert "Okonkwo" in composer.learned
    assert not (composer.window.isVisible() or composer.editor.main or composer.editor.has_ended)
    composer.turn_to(composer.editor.compose())
    composer.type("{Ctrl+Z}")
    assert composer.text == "Okonkwo saw the garden"


@pytest.mark.parametrize("key", ["{Esc}", "{Ctrl+W}"])
def test_hiding_keeps_the_text_and_learns_nothing(composer, key):
    composer.type("We met Okonkwo the" + key)
    assert not composer.window.isVisible()
    assert "Okonkwo" not in composer.learned
    composer.turn_to(composer.editor.compose())
    assert composer.text_and_caret == "We met Okonkwo the¦"


def test_esc_ends_proofreading_before_it_hides(composer):
    composer.type("the gardn is{F7}")
    composer.wait_until(lambda: composer.window.area.walk_bar.highlighted_text == "garden")
    composer.type("{Esc}")
    assert composer.window.isVisible()
    composer.type("{F7}")
    composer.wait_until(lambda: composer.window.area.walk_bar.highlighted_text == "garden")
    composer.type("{Return}{F9}")
    assert composer.clipboard == "the garden is"


def test_each_window_gets_its_own_text_back_after_a_crash(start):
    writer = start()
    writer.type("a letter")
    writer.crash()
    composer = start(compose=True)
    assert composer.text == ""
    composer.type("unsent")
    composer.crash()
    writer = start()
    assert [document.label for document in writer.window.tabs.documents] == ["a letter"]
    writer.turn_to(writer.editor.compose())
    assert writer.text_and_caret == "unsent¦"


def test_both_windows_share_the_model_the_settings_and_the_sent_texts(writer):
    main = writer.window
    engine = main.area.controller.predictor.engine
    writer.turn_to(writer.editor.compose())
    assert writer.window.area.controller.predictor.engine is engine
    for theme in ("contrast", "dark"):
        writer.set(theme=theme, count=3, keys={"deliver": "F4"})
        for view in (writer.view, main.area.view):
            assert view.palette().color(Role.Base) == QColor(THEMES[theme].page)
    writer.type("the ")
    assert len(writer.words) == 3
    writer.type("end{F4}")
    writer.turn_to(main)
    writer.type("{Ctrl+B}")
    writer.choose("the end")
    assert writer.text == "the end"


def test_forget_and_erase_all_reach_the_page_and_the_sent_texts(composer):
    for text in ("We met Okonkwo{F9}", "We met Tarvek{F9}"):
        composer.type(text)
        composer.turn_to(composer.editor.compose())
    composer.window.service.forget(["okonkwo"])
    assert composer.editor.shared.sent.texts == ["We met Tarvek"]
    composer.type("We met Zorblat")
    composer.window.service.erase()
    composer.settle()
    assert composer.editor.shared.sent.texts == []
    composer.type(" x" + "{Ctrl+Z}" * 9)
    assert (composer.text, composer.window.tabs.current.has_unsaved_text) == (
        "We met Zorblat",
        True,
    )
    composer.type("{F9}")
    assert not composer.learned


def test_the_main_window_closes_and_opens_again_while_the_small_one_stays(writer):
    editor = writer.editor
    writer.type("kept{Ctrl+N}dropped")
    writer.turn_to(editor.compose())
    writer.type("unsent{Esc}")
    writer.turn_to(editor.main)
    writer.will_answer("Keep as Draft", "Discard")
    assert writer.window.close()
    assert not editor.has_ended
    writer.turn_to(editor.show_main())
    assert [document.label for document in writer.window.tabs.documents] == ["kept"]
    assert writer.words
    writer.turn_to(editor.compose())
    assert writer.text == "unsent"


def test_quitting_keeps_an_unsent_text_without_asking(start):
    composer = start(compose=True)
    composer.type("We met Okonkwo there.{Ctrl+Q}")
    assert composer.editor.has_ended
    once = composer.learned["Okonkwo"]
    composer = start(compose=True)
    composer.type("{F9}")
    assert (composer.clipboard, composer.learned["Okonkwo"]) == ("We met Okonkwo there.", once)


def test_it_does_not_quit_over_a_text_that_is_nowhere_else(composer, home):
    (home / "compose").mkdir(exist_ok=True)
    (home / "compose/drafts").write_bytes(b"")
    composer.type("only here{Esc}")
    composer.editor.quit()
    assert composer.window.isVisible()
    assert not composer.editor.has_ended
