from PySide6.QtWidgets import QApplication


def open_snippets(writer, qtbot):
    writer.window.commands["snippet"].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    qtbot.waitUntil(dialog.trigger.hasFocus)
    return dialog


def test_names_and_terms_come_before_everyday_words(start):
    writer = start(model="en")
    writer.type("I told the nurse and the doctor that I gave the baclofen to Okonkwo. {Ctrl+M}")
    shown = QApplication.activeModalWidget().words.shown
    assert (set(shown[:2]), shown[2]) == ({"baclofen", "Okonkwo"}, "the")


def test_a_selection_becomes_a_snippet_whose_text_shows(writer, qtbot):
    writer.type("7 Elm Lane{Return}Ashworth{Ctrl+A}")
    dialog = open_snippets(writer, qtbot)
    writer.type("addr{Return}")
    assert writer.profile.dictionary.snippets == {"addr": "7 Elm Lane\nAshworth"}
    assert dialog.snippets.shown == ["addr  →  7 Elm Lane Ashworth"]
    dialog.snippets.list.selectAll()
    writer.press(dialog, "Remove")
    assert writer.profile.dictionary.snippets == {}


def test_an_error_shows_once(writer, qtbot):
    writer.type("Yours{Ctrl+A}")
    dialog = open_snippets(writer, qtbot)
    writer.type("two words{Return}")
    writer.settle()
    assert "without spaces" in dialog.status.text()
    assert writer.window.area.notice.isHidden()
