"""One open document: its text view, the file behind it, and how that file stands on disk."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QWidget

from foreword.documents import odd_bytes
from foreword.documents.disk_state import DiskState
from foreword.documents.drafts import Drafted, Origin
from foreword.documents.errors import DocumentError, NotTextError
from foreword.documents.known_encodings import KnownEncodings
from foreword.documents.lines import TypedSpans
from foreword.documents.saving import save_bytes
from foreword.documents.text_file import (
    Encoding,
    TextFile,
    check_line,
    check_size,
    decode,
    line_over,
    read_bytes,
)
from foreword.ui.editing.positions import qt_spans
from foreword.ui.editing.text_view import TextView
from foreword.ui.widgets.notice import Notice
from foreword.ui.widgets.parts import column
from foreword.ui.widgets.theme import Role

SLOW_LINE = 50_000
_LETTERS_IN_LABEL = 24
_MOST_READ_FOR_LABEL = 500


def identity_of(path: Path) -> str:
    """The same for all ways to name one file."""
    return os.path.normcase(os.path.realpath(path))


def first_words(text: str, most_letters: int) -> str:
    """On one line, and cut between words where that is possible."""
    line = " ".join(text[:_MOST_READ_FOR_LABEL].split())
    line = "".join(filter(str.isprintable, line))
    if len(line) <= most_letters:
        return line
    return (line[: most_letters + 1].rpartition(" ")[0] or line[:most_letters]) + "…"


class Document(QWidget):
    """A tab's page: the text, its notice, and the file that it is saved in."""

    changed = Signal()  # its name, encoding or modified state
    about_to_write = Signal(object)  # a path
    about_to_overwrite = Signal()
    encoding_doubted = Signal()

    def __init__(self, encodings: KnownEncodings) -> None:
        super().__init__()
        self._encodings = encodings
        self.id = os.urandom(8).hex()
        self.path: Path | None = None
        self.identity = ""
        # Open for another program, as a commit message is. It is not listed or opened again.
        self.is_transient = False
        self.encoding, self.is_guessed = Encoding(), False
        self.style_name = ""  # the declared kind of text
        self.topic: str | None = None  # a declared one's name, or "" for none; None infers it
        # The user's choice, that at the caret, and that of the bar, which always has a model.
        self.declared_language = self.paragraph_language = self.language = ""
        # The profile's erasure that a restored draft names, until the profile is there to compare.
        self.drafted_under: str | None = None
        # The file as the unmodified text has it, as a save may replace it unasked, and as it is.
        self._loaded = self._replaceable = self._last_seen = DiskState()
        self.view = TextView()
        self.buffer = self.view.buffer
        self.notice = Notice()
        self.setLayout(column(self.notice, self.view, tight=True))
        self.setFocusProxy(self.view)
        self.buffer.modificationChanged.connect(self.changed)
        self.view.paste_refused.connect(self.notice.say)
        self.view.sight_changed.connect(self._mark_odd_bytes)

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    @property
    def label(self) -> str:
        """Its name, or without a file its first words."""
        if self.path:
            return self.name
        start = self.buffer.between(0, self.buffer.character_start(_MOST_READ_FOR_LABEL))
        return first_words(start, _LETTERS_IN_LABEL) or self.name

    @property
    def is_blank(self) -> bool:
        return not (self.path or self.buffer.length or self.buffer.isUndoAvailable())

    @property
    def is_on_disk(self) -> bool:
        return self._last_seen.digest is not None

    @property
    def has_unsaved_text(self) -> bool:
        differs = self.buffer.isModified() or self._last_seen.digest != self._loaded.digest
        return differs and bool(self.path or self.buffer.length)

    @property
    def origin(self) -> Origin:
        return Origin(
            bytes(self.path) if self.path else None,
            self.encoding.codec,
            self.encoding.bom,
            self.buffer.line_end,
            self._replaceable.digest,
            self.encoding.has_odd_bytes,
            self.buffer.typed.erasure,
        )

    def open(self, path: Path, codec: str | None = None) -> None:
        """A path that does not exist yet gives an empty document of that name."""
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a closed folder
            self._follow(path, Encoding(), DiskState())
            return
        file, disk = self._read(path, codec)
        self._load(file.text)
        self._follow(path, file.encoding, disk, file.is_guess)
        self._say_what_is_unusual(file.text)

    def restore(self, draft: Drafted) -> None:
        origin = draft.origin
        self.drafted_under = self.buffer.typed.erasure = origin.erasure
        path = Path(os.fsdecode(origin.path)) if origin.path else None
        encoding = Encoding(origin.codec, origin.bom, origin.has_odd_bytes)
        self._load(draft.text, draft.typed)
        self._follow(path, encoding, DiskState(origin.digest))
        self.buffer.setModified(True)
        self.notice.say("Your unsaved text is back.")
        self.check_disk()

    def reopen(self, codec: str) -> None:
        assert self.path
        caret, scrolled = self.view.textCursor().position(), self.view.verticalScrollBar().value()
        read_bytes(self.path)  # A file that has gone must not pass for a new one.
        self.open(self.path, codec)
        self.view.move_caret(caret)
        self.view.verticalScrollBar().setValue(scrolled)

    def save(self, path: Path, encoding: Encoding) -> None:
        data = encoding.encode(self.buffer.exact_text())
        check_size(len(data), f"Move some of the text to another tab: {path.name} would be")
        self.about_to_write.emit(path)
        save_bytes(path, data, self.about_to_overwrite.emit)
        disk = DiskState.of(data)
        replaced = self._loaded.digest if path == self.path else None
        self._encodings.note_content(str(disk.digest), encoding.codec, replaced)
        self.buffer.setModified(False)
        self._follow(path, encoding, disk)

    def discard_changes(self) -> None:
        """For a document that is about to close."""
        self._loaded = self._last_seen
        self.buffer.typed.discard()
        self.buffer.setModified(False)

    def would_overwrite_others(self) -> bool:
        now = DiskState().now(self.path) if self.path else DiskState()
        return now.digest not in (None, self._replaceable.digest)

    def check_disk(self) -> None:
        """Follows the file if there is nothing to lose by it, and else leaves the choice open."""
        if not self.path:
            return
        seen, self._last_seen = self._last_seen, self._last_seen.now(self.path)
        if self._last_seen.digest == seen.digest:
            return
        if self._last_seen.digest is None:
            self.notice.say(f"{self.name} is no longer on disk. Save to keep it.")
        elif self._last_seen.digest == self._replaceable.digest:
            # Some programs save by deleting the file and writing it again.
            self.notice.hide()
        elif self.buffer.isModified() or self._replaceable.digest != self._loaded.digest:
            choices = {"&Reload and Lose My Changes": self._reload, "&Keep Mine": self._keep_mine}
            self.notice.say(f"{self.name} was changed by another program.", choices)
        else:
            self._reload()
        self.changed.emit()

    def _read(self, path: Path, chosen: str | None = None) -> tuple[TextFile, DiskState]:
        data = read_bytes(path)
        disk = DiskState.of(data)
        known = self._encodings.of_content(disk.digest)
        earlier_choice = self._encodings.chosen_for(path)
        try:
            file = decode(data, path.name, chosen or known)
            # The choice stands, unless another program has since made the file plainly Unicode.
            is_open_to_choice = file.is_guess or (data.isascii() and not (chosen or known))
        except NotTextError:
            if chosen or not earlier_choice:
                raise
            is_open_to_choice = True
        if earlier_choice and is_open_to_choice:
            file = decode(data, path.name, earlier_choice)
        if not known:  # What was saved here opens again, however its lines grew.
            check_line(file.text, f"{path.name} has")
        if chosen:
            self._encodings.note_choice(path, str(disk.digest), chosen)
        return file, disk

    def _reload(self) -> None:
        assert self.path
        try:
            file, disk = self._read(self.path)
        except DocumentError as error:
            self.notice.say(str(error))
            return
        caret, scrolled = self.view.textCursor().position(), self.view.verticalScrollBar().value()
        self.view.prepare_for(file.text)
        self.buffer.reload(file.text)
        self.view.move_caret(caret)
        self.view.verticalScrollBar().setValue(scrolled)
        # Undo may bring the earlier text's odd bytes back.
        has_odd_bytes = file.encoding.has_odd_bytes or self.encoding.has_odd_bytes
        encoding = replace(file.encoding, has_odd_bytes=has_odd_bytes)
        self._follow(self.path, encoding, disk, file.is_guess)
        self.notice.say(
            f"Another program changed {self.name}. This is its text, and Undo brings yours back."
            + f" Its encoding, {encoding.label}, is a guess." * file.is_guess
        )

    def _keep_mine(self) -> None:
        self._replaceable = self._last_seen
        self.changed.emit()

    def _accept_guess(self) -> None:
        assert self.path
        self._encodings.note_choice(self.path, str(self._loaded.digest), self.encoding.codec)
        self.is_guessed = False
        self.changed.emit()

    def _load(self, text: str, typed: Iterable[TypedSpans] = ()) -> None:
        self.view.prepare_for(text)
        self.buffer.load(text, typed)
        self.view.move_caret(0)

    def _follow(
        self, path: Path | None, encoding: Encoding, disk: DiskState, is_guessed: bool = False
    ) -> None:
        identity = identity_of(path) if path else ""
        self.is_transient &= identity == self.identity
        self.path, self.identity = path, identity
        self.encoding, self.is_guessed = encoding, is_guessed
        self._loaded = self._replaceable = self._last_seen = disk
        self.notice.hide()
        self.changed.emit()

    def _say_what_is_unusual(self, text: str) -> None:
        label = self.encoding.label
        if self.is_guessed:
            self.notice.say(
                f"The encoding of this file, {label}, is a guess. Do its letters look right?",
                {"&Choose Encoding…": self.encoding_doubted.emit, "&Yes": self._accept_guess},
            )
        elif self.encoding.has_odd_bytes:
            count = len(odd_bytes.MARK.findall(text))
            self.notice.say(
                f"Bytes that are not valid {label}: {count:,}. They are marked, and are saved "
                "back as they were.",
                {"&Go to the First": self._select_first_odd_byte, "&OK": lambda: None},
            )
        elif longest := line_over(SLOW_LINE, text):
            self.notice.say(
                f"One line has {longest:,} characters. Typing in it is slow, because "
                "all of it is laid out again on each key. Breaking it up with Enter cures that."
            )

    def _select_first_odd_byte(self) -> None:
        text = self.buffer.searchable_text()
        if first := odd_bytes.MARK.search(text):
            self.view.setTextCursor(self.buffer.span(*qt_spans(text, [first.span()])[0]))
        self.view.setFocus()

    def _mark_odd_bytes(self) -> None:
        if self.encoding.has_odd_bytes:
            start, text = self.view.text_in_sight()
            look = QTextCharFormat()
            look.setBackground(self.palette().color(Role.BrightText))
            look.setForeground(self.palette().color(Role.Base))
            spans = (mark.span() for mark in odd_bytes.MARK.finditer(text))
            self.view.mark("odd bytes", qt_spans(text, spans, start), look)
