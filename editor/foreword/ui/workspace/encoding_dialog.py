"""Lets the user pick a file's encoding by how the text looks in each."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from foreword.documents.charsets import SCRIPTS, preview, telling_part
from foreword.documents.text_file import Encoding
from foreword.ui.widgets.fitting import resize_within_screen
from foreword.ui.widgets.parts import button, column, plain_label, row

_CODEC = Qt.ItemDataRole.UserRole


def choose_encoding(parent: QWidget, name: str, data: bytes, current: str = "utf-8") -> str | None:
    dialog = EncodingDialog(parent, name, data, current)
    chosen = dialog.codec if dialog.exec() else None
    dialog.deleteLater()
    return chosen


class EncodingDialog(QDialog):
    """A list of all encodings, each with a preview. One click chooses."""

    def __init__(self, parent: QWidget, name: str, data: bytes, current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Reopen with Encoding")
        self.codec = current
        self.list = QTreeWidget()
        self.list.setAccessibleName("Encodings")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Encoding", "Used for", "Preview"])
        part = telling_part(data)
        for codec in _each_script_once_first():
            texts = [Encoding(codec).label, SCRIPTS[codec], preview(part, codec)]
            item = QTreeWidgetItem(self.list, texts)
            item.setData(0, _CODEC, codec)
            if codec == current:
                self.list.setCurrentItem(item)
        for number in (0, 1):
            self.list.header().setSectionResizeMode(number, QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.setLayout(
            column(
                plain_label(f"Choose the row in which {name} looks right."),
                self.list,
                row(None, button("Cancel", self.reject)),
            )
        )
        resize_within_screen(self, 760, 560)

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.codec = item.data(0, _CODEC)
        self.accept()


def _each_script_once_first() -> list[str]:
    """So that the likeliest of each script is in sight without scrolling."""
    commonest = {script: codec for codec, script in reversed(SCRIPTS.items())}.values()
    return sorted(SCRIPTS, key=lambda codec: codec not in commonest)
