import re
import sys

import pytest
from PySide6.QtWidgets import QApplication

from foreword.ui.dialogs.guide import KEY, SOURCE
from foreword.ui.editing.keymap import Keymap
from foreword.ui.window.commands import COMMANDS


def test_the_manuals_page_names_the_default_keys_and_has_no_links():
    page, keys = SOURCE.read_text("utf-8"), {command.name: command.keys for command in COMMANDS}
    for name, shown in KEY.findall(page):
        assert shown == keys[name].split("; ")[0]
    assert not re.search(r"\]\(|://|<|Ctrl\+|\bF\d", KEY.sub("", page))


@pytest.mark.skipif(sys.platform == "darwin", reason="its keys differ")
def test_the_guide_names_the_keys_in_force(writer):
    writer.type("{F1}")
    guide = QApplication.activeModalWidget()
    assert "such as Ctrl+2" in guide.page.toPlainText()
    guide.reject()
    writer.refocus()
    writer.set(keys=Keymap(COMMANDS, {}).single_key_preset() | {"accept": "Ctrl+<"})
    writer.type("{Shift+F1}")
    text = QApplication.activeModalWidget().page.toPlainText()
    assert all(part in text for part in ("such as F2", "F11 copies", "Ctrl+< takes"))
