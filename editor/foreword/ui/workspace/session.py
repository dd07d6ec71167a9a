"""Keeps drafts and the list of open tabs on disk, and brings them back at the next start."""

import contextlib
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from foreword.documents.drafts import SUFFIX, Draft, Origin, read_draft
from foreword.documents.errors import DocumentError
from foreword.documents.lines import Edit
from foreword.storage.files import clear_leftovers
from foreword.storage.folders import data_folder, models_folder
from foreword.storage.records import RecordFile, check_like
from foreword.storage.scratch_folders import clear_abandoned
from foreword.ui.workspace.document import Document
from foreword.ui.workspace.tabs import Tabs

_WRITE_EVERY_MS = 400
_MOST_RECENT = 12
_MOST_NAMED = 5
_TAB: dict[str, Any] = {"id": "", "path": "", "caret": 0, "style": "", "language": ""}


@dataclass(frozen=True)
class State:
    """What session.json holds."""

    tabs: list[dict[str, Any]] = field(default_factory=list)
    current: int = 0
    recent: list[str] = field(default_factory=list)
    keys_saved: int = 0
    geometry: str = ""
    last_written: str = ""  # the file beside which a killed save may have left its text

    def __post_init__(self) -> None:
        for path in self.recent:
            check_like(path, "")
        for tab in self.tabs:
            for name, example in _TAB.items():
                check_like(tab[name], example)
        bytes.fromhex(self.geometry)


class Session(QObject):
    """The keeper of the drafts and of the list of open tabs."""

    counted = Signal()  # words
    problem = Signal(str)

    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._folder = data_folder() / "drafts"
        self._file = RecordFile(State, data_folder() / "session.json", self.problem.emit)
        self._written = State()
        self.recent: list[str] = []
        self.keys_saved = 0
        self.geometry = b""
        self._drafts: dict[Document, Draft] = {}
        self._writer = ThreadPoolExecutor(1)
        self._has_started = False
        self._last_written = ""
        self._failures: dict[Draft, str] = {}  # Only the writer's thread changes this.
        self._timer = QTimer(self, singleShot=True, interval=_WRITE_EVERY_MS)
        self._timer.timeout.connect(self.write)
        tabs.added.connect(self._follow)
        tabs.closing.connect(self.drop)
        tabs.saved.connect(lambda _: self.write())
        tabs.used_path.connect(self._note_recent)
        tabs.current_changed.connect(self._write_soon)

    def read(self) -> None:
        self._written = state = self._file.read()
        self.recent, self.keys_saved = state.recent, state.keys_saved
        self.geometry = bytes.fromhex(state.geometry)
        self._tabs.encodings.read()

    def restore(self) -> None:
        """A draft comes back even if the list of tabs has lost it."""
        drafts = {path.stem: path for path in sorted(self._folder.glob(f"*{SUFFIX}"))}
        listed = {tab["id"]: tab for tab in self._written.tabs}
        self._clear_litter()
        restored, missing, current = [], [], None
        unlisted = {name: _TAB for name in drafts if name not in listed}
        for number, (name, tab) in enumerate((listed | unlisted).items()):
            document = Document(self._tabs.encodings)
            try:
                if name in drafts:
                    document.restore(*read_draft(drafts[name]))
                    document.id = name
                elif Path(tab["path"]).is_file():
                    document.open(Path(tab["path"]))
                elif tab["path"]:
                    missing.append(tab["path"])
            except (DocumentError, OSError) as error:
                self.problem.emit(str(error))
            if not document.is_blank:
                document.style_name, document.declared_language = tab["style"], tab["language"]
                restored.append((document, tab["caret"]))
                current = document if number <= self._written.current else current
        self._tabs.add(document for document, _ in restored)
        for document, caret in restored:
            document.view.move_caret(caret)
        if current:
            self._tabs.setCurrentWidget(current)
        if missing:
            more = f", and {len(missing) - _MOST_NAMED} more" * (len(missing) > _MOST_NAMED)
            names = ", ".join(missing[:_MOST_NAMED])
            self.problem.emit(f"Open last time, but not found now: {names}{more}.")
        self._has_started = True

    def words(self, document: Document) -> int:
        draft = self._drafts.get(document)
        return draft.lines.words if draft else 0

    def write(self) -> None:
        self._timer.stop()
        for document, draft in self._drafts.items():
            origin = document.origin if document.has_unsaved_text else None
            self._submit(draft, document.buffer.take_edits(), origin)
        tabs = [
            {
                "id": d.id,
                "path": str(d.path) if d.is_on_disk else "",
                "caret": d.view.textCursor().position(),
                "style": d.style_name,
                "language": d.declared_language,
            }
            for d in self._tabs.documents
        ]
        state = State(
            tabs,
            self._tabs.currentIndex(),
            self.recent,
            self.keys_saved,
            self.geometry.hex(),
            self._last_written,
        )
        if self._has_started and state != self._written:
            self._written = state
            self._writer.submit(self._file.write, state)

    def flush(self) -> None:
        self.write()
        self._writer.submit(lambda: None).result()

    def why_not_kept(self, documents: Iterable[Document]) -> str | None:
        """Brings the drafts up to date, and says what keeps any of these from having one."""
        self.flush()
        for document in documents:
            if cause := self._failures.get(self._drafts[document]):
                return f"The draft of {document.name} cannot be kept in {self._folder}: {cause}."
        return None

    def close(self) -> None:
        self.flush()
        self._drafts.clear()
        self._has_started = False

    def forget_recent(self) -> None:
        self.recent = []
        self._write_soon()

    def drop(self, document: Document) -> None:
        if draft := self._drafts.pop(document, None):
            self._submit(draft, [], None)
        self._write_soon()

    def _clear_litter(self) -> None:
        """Of a save or a build that was killed."""
        written = [self._written.last_written, *(tab["path"] for tab in self._written.tabs)]
        clear_leftovers(map(Path, filter(None, written)))
        for leftover in self._folder.glob(".*.tmp"):
            with contextlib.suppress(OSError):
                leftover.unlink()
        for folder in (data_folder(), models_folder()):
            clear_abandoned(folder)

    def _follow(self, document: Document) -> None:
        self._drafts[document] = Draft(self._folder / f"{document.id}{SUFFIX}")
        document.about_to_write.connect(self._note_writing)
        document.about_to_overwrite.connect(self.flush)
        for signal in (
            document.view.textChanged,
            document.view.cursorPositionChanged,
            document.changed,
        ):
            signal.connect(self._write_soon)
        self._write_soon()

    def _write_soon(self) -> None:
        # Not restarted by each key, or steady typing would put the write off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def _note_writing(self, path: Path) -> None:
        self._last_written = str(path)
        if self._last_written not in (tab["path"] for tab in self._written.tabs):
            self.flush()

    def _note_recent(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path), *self.recent]))[:_MOST_RECENT]

    def _submit(self, draft: Draft, edits: list[Edit], origin: Origin | None) -> None:
        self._writer.submit(self._update, draft, edits, origin).add_done_callback(Future.result)

    def _update(self, draft: Draft, edits: list[Edit], origin: Origin | None) -> None:
        try:
            draft.update(edits, origin)
            self._failures.pop(draft, None)
        except OSError as error:
            if origin and not self._failures:
                self.problem.emit(f"Drafts cannot be kept in {self._folder}: {error.strerror}.")
            if origin:
                self._failures[draft] = error.strerror or str(error)
        if edits:
            self.counted.emit()
