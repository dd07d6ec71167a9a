import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTreeWidgetItemIterator

from foreword.ui.dialogs.learn_files import LearnFiles

PHRASE = "zebra quiz walnut oyster jaguar violin cactus lobster pumpkin wizard galaxy mango"
FILES = {
    "diary.txt": f"We met Okonkwo at the gate.\n{PHRASE}\nMy password is Xylokrat.\n"
    "It was a good day to be out in the sun with all of them.\n",
    "passwords.txt": "bank Qwzzrtplk\nmail Vlorpenk\n",
    "words.txt": "\n".join(f"{n}. {word}" for n, word in enumerate(PHRASE.split(), 1)),
    "secret plans.txt": "We will go to Ruritania in the spring.\n",
    "chat.txt": "3/1/26, 09:05 - Maria: I am in Wetzikon.\n"
    "3/1/26, 09:06 - Bob: I am in Zermatten.\n",
    "a.eml": "From: spam@example.org\nSubject: x\n\nBuy Snakeoilex for the family.\n",
}
SECRETS = {"zebra", "mango", "Xylokrat", "Qwzzrtplk", "Ruritania", "Zermatten", "Snakeoilex"}


@pytest.fixture
def dialog(writer, tmp_path, qtbot):
    (folder := tmp_path / "texts").mkdir()
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode())
    (folder / "b.txt").write_bytes(bytes(range(256)))
    (opened := LearnFiles(writer.window, writer.window.service, folder)).open()
    qtbot.waitUntil(opened.learn.isEnabled)
    return opened


def rows(dialog):
    return {at.value().text(0): at.value() for at in QTreeWidgetItemIterator(dialog.list)}


def learn(writer, dialog, qtbot):
    rows(dialog)["Maria (1 message)"].setCheckState(0, Qt.CheckState.Checked)
    qtbot.keyClick(dialog.list, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: dialog.message.text().startswith("Learned from 2 files"))
    dialog.reject()
    writer.refocus()


def test_files_and_authors_are_shown_before_anything_is_learned(writer, dialog):
    shown = rows(dialog)
    ticked = [text for text, item in shown.items() if item.checkState(0) == Qt.CheckState.Checked]
    assert ticked == ["diary.txt"]
    assert {"Bob (1 message)", "spam@example.org (1 message)", "secret plans.txt"} <= shown.keys()
    left_out = [text for text, item in shown.items() if item.parent() is shown["Left out"]]
    assert all(name in " ".join(left_out) for name in ("passwords.txt", "words.txt", "b.txt"))
    assert writer.learned == {}


def test_only_the_chosen_prose_is_learned(writer, dialog, qtbot):
    learn(writer, dialog, qtbot)
    assert {"Okonkwo", "Wetzikon"} <= writer.learned.keys()
    assert not SECRETS & writer.learned.keys()


def test_the_last_import_is_taken_back_after_a_restart_and_typing_stays(
    writer, dialog, start, tmp_path, home, qtbot
):
    writer.window.area.controller.predictor.learn("We met Xanthe.")
    learn(writer, dialog, qtbot)
    writer.open(tmp_path / "new.txt")
    writer.type("We met Okafor.{Ctrl+S}")
    writer.window.close()
    writer = start()
    writer.type("{Ctrl+M}")
    writer.press(QApplication.activeModalWidget(), "Take Back the Last Learn from My Files")
    assert set(writer.learned) == {"We", "Xanthe", "Okafor"}
    assert not any(b"Okonkwo" in path.read_bytes() for path in home.glob("profile/*"))


def test_cancelling_learns_nothing(writer, dialog):
    with writer.busy_service():
        dialog.learn.click()
        writer.press(dialog, "Cancel")
    assert writer.learned == {}
