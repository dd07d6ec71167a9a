"""Keeps drafts and the list of open tabs on disk, and brings them back at the next start."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtCore import QObject, QTimer, Signal

from foreword.documents.drafts import SUFFIX, Draft, Origin, read_draft
from foreword.documents.errors import DocumentError
from foreword.documents.lines import Edit, TypedSpans
from foreword.storage.files import clear_leftovers
from foreword.storage.folders import data_folder, models_folder, topics_folder
from foreword.storage.records import RecordFile
from foreword.storage.scratch_folders import clear_abandoned
from foreword.storage.versioned import Number, Text
from foreword.ui.widgets.worker import Worker, call_soon
from foreword.ui.workspace.document import Document
from foreword.ui.workspace.tabs import Tabs

_WRITE_EVERY_MS = 400
_MOST_RECENT = 12
_MOST_NAMED = 5


@dataclass(frozen=True)
class Tab:
    """What the session keeps of an open document."""

    id: Text = ""
    path: Text = ""
    caret: Number = 0
    style: Text = ""
    language: Text = ""
    topic: Text | None = None


@dataclass(frozen=True)
class State:
    """What session.json holds."""

    tabs: list[Tab] = field(default_factory=list)
    current: Number = 0
    recent: list[Text] = field(default_factory=list)
    keys_saved: Number = 0
    geometry: str = ""
    last_written: Text = ""  # the file beside which a killed save may have left its text

    def __post_init__(self) -> None:
        bytes.fromhex(self.geometry)


class Session(QObject):
    """The keeper of the drafts and of the list of open tabs."""

    counted = Signal()  # words
    problem = Signal(str)

    def __init__(self, tabs: Tabs, folder: Path) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._folder = folder / "drafts"
        path = folder / "session.json"
        self.was_stored = path.exists()
        self._file = RecordFile(State, path, self._report)
        self._written = State()
        self.recent: list[str] = []
        self.keys_saved = 0
        self.geometry = b""
        self._drafts: dict[Document, Draft] = {}
        self._writer = Worker(self, "keeping a draft")
        self._writer.failed.connect(self.problem)
        self._has_started = False
        self._last_written = ""
        # The writer's thread owns each draft. These are what it last said of them.
        self._failures = WeakKeyDictionary[Draft, str]()
        self._words = WeakKeyDictionary[Draft, int]()
        self._unconfirmed = WeakSet[Draft]()
        self._timer = QTimer(self, singleShot=True, interval=_WRITE_EVERY_MS)
        self._timer.timeout.connect(self.write)
        tabs.added.connect(self._follow)
        tabs.closing.connect(self.drop)
        tabs.saved.connect(lambda _: self.write())
        tabs.used_path.connect(self._note_recent)
        tabs.current_changed.connect(self.write_soon)

    def read(self) -> None:
        self._written = state = self._file.read()
        self.recent, self.keys_saved = state.recent, state.keys_saved
        self.geometry = bytes.fromhex(state.geometry)
        self._tabs.encodings.read()

    def restore(self) -> None:
        """A draft comes back even if the list of tabs has lost it."""
        drafts = {path.stem: path for path in sorted(self._folder.glob(f"*{SUFFIX}"))}
        listed = {tab.id: tab for tab in self._written.tabs}
        self._clear_litter()
        restored, missing, current = [], [], None
        unlisted = {name: Tab() for name in drafts if name not in listed}
        for number, (name, tab) in enumerate((listed | unlisted).items()):
            document = Document(self._tabs.encodings)
            try:
                if name in drafts:
                    document.restore(read_draft(drafts[name]))
                    document.id = name
                elif Path(tab.path).is_file():
                    document.open(Path(tab.path))
                elif tab.path:
                    missing.append(tab.path)
            except (DocumentError, OSError) as error:
                self.problem.emit(str(error))
            if not document.is_blank:
                document.style_name, document.declared_language = tab.style, tab.language
                document.topic = tab.topic
                restored.append((document, tab.caret))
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
        return self._words.get(draft, 0) if draft else 0

    def write(self) -> None:
        self._timer.stop()
        for document, draft in self._drafts.items():
            origin = document.origin if document.has_unsaved_text else None
            self._submit(draft, document.buffer.take_edits(), origin)
        tabs = [
            Tab(
                d.id,
                str(d.path) if d.is_on_disk and not d.is_transient else "",
                d.view.textCursor().position(),
                d.style_name,
                d.declared_language,
                d.topic,
            )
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
            self._writer.submit(partial(self._file.write, state))

    def flush(self) -> None:
        self.write()
        self._writer.wait()

    def why_not_kept(self, documents: Iterable[Document]) -> str | None:
        """Brings the drafts up to date, and says what keeps any of these from having one."""
        self.flush()
        for document in documents:
            draft = self._drafts[document]
            if cause := self._failures.get(draft) or "it failed" * (draft in self._unconfirmed):
                return f"The draft of {document.name} cannot be kept in {self._folder}: {cause}."
        return None

    def close(self) -> None:
        self.flush()
        self._drafts.clear()
        self._has_started = False

    def forget_recent(self) -> None:
        self.recent = []
        self.write_soon()

    def drop(self, document: Document) -> None:
        if draft := self._drafts.pop(document, None):
            self._submit(draft, [], None)
        self.write_soon()

    def _report(self, problem: str) -> None:
        call_soon(self, self.problem.emit, problem)  # The writer's thread has problems too.

    def _clear_litter(self) -> None:
        """Of a save or a build that was killed."""
        written = [self._written.last_written, *(tab.path for tab in self._written.tabs)]
        clear_leftovers(map(Path, filter(None, written)))
        for leftover in self._folder.glob(".*.tmp"):
            with contextlib.suppress(OSError):
                leftover.unlink()
        for folder in (data_folder(), models_folder(), topics_folder()):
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
            signal.connect(self.write_soon)
        self.write_soon()

    def write_soon(self) -> None:
        # Not restarted by each key, or steady typing would put the write off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def _note_writing(self, path: Path) -> None:
        self._last_written = str(path)
        if self._last_written not in (tab.path for tab in self._written.tabs):
            self.flush()

    def _note_recent(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path), *self.recent]))[:_MOST_RECENT]

    def _submit(self, draft: Draft, edits: list[Edit | TypedSpans], origin: Origin | None) -> None:
        def update() -> tuple[int, str]:
            try:
                draft.update(edits, origin)
            except OSError as error:
                return draft.lines.words, (error.strerror or str(error)) if origin else ""
            return draft.lines.words, ""

        def note(result: tuple[int, str]) -> None:
            self._unconfirmed.discard(draft)
            self._words[draft], cause = result
            if cause and not any(self._failures.values()):
                self.problem.emit(f"Drafts cannot be kept in {self._folder}: {cause}.")
            self._failures[draft] = cause
            if edits:
                self.counted.emit()

        # Until the job says otherwise. It may fail in a way that nobody foresaw.
        self._unconfirmed.add(draft)
        self._writer.submit(update, note)
