"""The guide: a page of the manual, shown with the keys that are in force."""

import html
import re

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from foreword.ui.editing.keymap import Keymap
from foreword.ui.widgets.fitting import resize_within_screen
from foreword.ui.widgets.parts import close_button, column
from foreword_assets import FOLDER

SOURCE = FOLDER / "GUIDE.md"
# A command's name, and the default key that a reader of the manual sees.
KEY = re.compile(r'<kbd title="(\w+)">(.+?)</kbd>')
_LOOK = """
h1 { font-size: x-large }
h2 { font-size: large; margin-top: 18px; margin-bottom: 4px }
li { margin-bottom: 4px }
"""


class Guide(QDialog):
    """The dialog that shows the guide. It follows no link, and so fetches nothing."""

    def __init__(self, parent: QWidget, keymap: Keymap, font: QFont) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guide")
        self.page = QTextBrowser(openLinks=False)
        self.page.setTabChangesFocus(True)
        self.page.setAccessibleName("Guide")
        # With a caret, which a screen reader follows.
        self.page.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        document = self.page.document()
        document.setDocumentMargin(16)
        document.setIndentWidth(20)
        document.setDefaultStyleSheet(_LOOK)
        self.page.setFont(font)

        def in_force(key: re.Match[str]) -> str:
            return f"<b>{html.escape(keymap.label(key[1]) or '(no key)')}</b>"

        self.page.setHtml(KEY.sub(in_force, MarkdownIt().render(SOURCE.read_text("utf-8"))))
        self.setLayout(column(self.page, close_button(self)))
        resize_within_screen(self, 680, 620)
