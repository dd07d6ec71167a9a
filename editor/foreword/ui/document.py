"""One open document: its text view, the file behind it, and how that file stands on disk."""

import os
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from foreword.documents.disk_state import DiskState
from foreword.documents.drafts import Origin
from foreword.documents.errors import DocumentError
from foreword.documents.saving import save_bytes
from foreword.documents.text_file import Encoding, decode, read_bytes
from foreword.ui.notice import Notice
from foreword.ui.parts import column
from foreword.ui.text_view import TextView

SLOW_LINE = 50_000


class Document(QWidget):
    changed = Signal()  # its name, encoding or modified state
    about_to_overwrite = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.id = os.urandom(8).hex()
        self.path: Path | None = None
        self.encoding = Encoding()
        self.style_name = ""  # the declared kind of text
        self.declared_language = self.language = ""
        self._disk = DiskState()
        self._last_seen = DiskState()
        self.view = TextView()
        self.buffer = self.view.buffer
        self.notice = Notice()
        self.setLayout(column(self.notice, self.view, tight=True))
        self.setFocusProxy(self.view)
        self.buffer.modificationChanged.connect(self.changed)

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    @property
    def is_blank(self) -> bool:
        return not (self.path or self.buffer.length or self.buffer.isUndoAvailable())

    @property
    def has_unsaved_text(self) -> bool:
        return self.buffer.isModified() and bool(self.path or self.buffer.length)

    @property
    def origin(self) -> Origin:
        path = bytes(self.path) if self.path else None
        return Origin(
            path, self.encoding.codec, self.encoding.bom, self.buffer.line_end, self._disk.digest
        )

    def open(self, path: Path, codec: str | None = None) -> None:
        """A path that does not exist yet gives an empty document of that name."""
        exists = os.path.exists(path)  # noqa: PTH110 - Path.exists raises on a closed folder
        data = read_bytes(path) if exists else b""
        file = decode(data, path.name, codec)
        self._show(file.text, path, file.encoding, DiskState.of(data) if exists else DiskState())
        if file.longest_line > SLOW_LINE:
            self.notice.say(
                f"One line has {file.longest_line:,} characters. Typing in it is slow, because "
                "all of it is laid out again on each key. Breaking it up with Enter cures that."
            )

    def restore(self, origin: Origin, text: str) -> None:
        path = Path(os.fsdecode(origin.path)) if origin.path else None
        self._show(text, path, Encoding(origin.codec, origin.bom), DiskState(origin.digest))
        self.buffer.setModified(True)
        self.notice.say("Your unsaved text is back.")
        self.check_disk()

    def save(self, path: Path, encoding: Encoding) -> None:
        data = encoding.encode(self.buffer.exact_text())
        save_bytes(path, data, self.about_to_overwrite.emit)
        self.path, self.encoding = path, encoding
        self._disk = self._last_seen = DiskState.of(data)
        self.buffer.setModified(False)
        self.notice.hide()
        self.changed.emit()

    def would_overwrite_others(self) -> bool:
        now = self._disk.now(self.path, trust_stamp=False) if self.path else DiskState()
        return now.digest not in (None, self._disk.digest)

    def check_disk(self) -> None:
        """Follows the file if there is nothing to lose by it, and else leaves the choice open."""
        if not self.path:
            return
        seen, self._last_seen = self._last_seen, self._last_seen.now(self.path)
        if self._last_seen.digest == seen.digest:
            return
        if self._last_seen.digest is None:
            self.notice.say(f"{self.name} is no longer on disk. Save to keep it.")
            self.buffer.setModified(True)
        elif self._last_seen.digest == self._disk.digest:
            # Some programs save by deleting the file and writing it again.
            self.notice.hide()
        elif self.buffer.isModified():
            choices = {"&Reload and Lose My Changes": self.reload, "&Keep Mine": self._keep_mine}
            self.notice.say(f"{self.name} was changed by another program.", choices)
        else:
            self.reload()

    def reload(self, codec: str | None = None) -> None:
        assert self.path
        caret, scrolled = self.view.textCursor().position(), self.view.verticalScrollBar().value()
        try:
            read_bytes(self.path)  # A file that has gone must not empty the document.
            self.open(self.path, codec)
        except DocumentError as error:
            self.notice.say(str(error))
            return
        self.view.move_caret(caret)
        self.view.verticalScrollBar().setValue(scrolled)

    def _keep_mine(self) -> None:
        self._disk = self._last_seen
        self.changed.emit()

    def _show(self, text: str, path: Path | None, encoding: Encoding, disk: DiskState) -> None:
        self.path, self.encoding = path, encoding
        self._disk = self._last_seen = disk
        self.view.prepare_for(text)
        self.buffer.load(text)
        self.view.move_caret(0)
        self.notice.hide()
        self.changed.emit()
