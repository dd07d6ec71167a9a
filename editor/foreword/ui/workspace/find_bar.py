"""Find and replace."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QWidget

from foreword.documents.errors import DocumentError
from foreword.documents.lines import SEPARATOR
from foreword.ui.editing.positions import qt_spans
from foreword.ui.editing.text_view import TextView
from foreword.ui.widgets.notice import announce
from foreword.ui.widgets.parts import button, column, row
from foreword.ui.widgets.worker import Worker

if TYPE_CHECKING:
    from regex import Match

    from foreword.documents.search import Search

_MOST_MARKED = 1000
_LONG_ENOUGH_FOR_ALL = 60


class FindBar(QWidget):
    """The strip for finding and replacing."""

    def __init__(self, view: Callable[[], TextView]) -> None:
        super().__init__()
        self._current_view = view
        self._view: TextView | None = None
        self.setAccessibleName("Find and replace")
        self.wanted = QLineEdit(placeholderText="Find")
        self.replacement = QLineEdit(placeholderText="Replace with")
        for box in (self.wanted, self.replacement):
            box.setAccessibleName(box.placeholderText())
        self.options = [QCheckBox(label) for label in ("Match &case", "Wh&ole words", "Rege&x")]
        self.result = QLabel(textFormat=Qt.TextFormat.PlainText)
        self._replacing = QWidget()
        replacing = row(
            self.replacement,
            button("&Replace", self.replace),
            button("Replace &All", self.replace_all),
        )
        replacing.setContentsMargins(0, 0, 0, 0)
        self._replacing.setLayout(replacing)
        finding = row(
            self.wanted,
            button("&Previous", lambda: self.find_next(-1)),
            button("&Next", self.find_next),
        )
        self.setLayout(
            column(
                finding,
                self._replacing,
                row(*self.options, None, self.result, button("Close", self.dismiss)),
            )
        )
        self.setTabOrder(self.wanted, self.replacement)

        self.setFocusProxy(self.wanted)
        self._job = 0
        self._counter = Worker(self, "counting")
        self._counter.failed.connect(self.result.setText)
        self._recount = QTimer(self, singleShot=True, interval=150)
        self._recount.timeout.connect(self._count)
        self.wanted.textEdited.connect(lambda: self.find_next(0))
        for option in self.options:
            option.toggled.connect(lambda: self.find_next(0))
        self.hide()

    def open(self, *, replacing: bool) -> None:
        selected = self._current_view().textCursor().selectedText()
        if selected and len(selected) < 200 and SEPARATOR not in selected:
            self.wanted.setText(selected)
        self._replacing.setVisible(replacing)
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()
        self.follow_view()

    def dismiss(self) -> None:
        self.hide()
        self.follow_view()
        self._current_view().setFocus()

    def follow_view(self) -> None:
        view = None if self.isHidden() else self._current_view()
        if view is not self._view:
            if self._view:
                self._view.highlight("found", [])
                self._view.sight_changed.disconnect(self._update)
            self._view = view
            if view:
                view.sight_changed.connect(self._update)
        self._update()

    def find_next(self, direction: int = 1) -> None:
        """Forwards, backwards (-1), or from the start of the selection (0). Wraps round."""
        if not self.wanted.text() and direction:
            self.open(replacing=False)
        view, cursor = self._current_view(), self._current_view().textCursor()
        text = view.buffer.searchable_text()
        start = view.buffer.index_of(
            cursor.selectionEnd() if direction > 0 else cursor.selectionStart()
        )
        try:
            if direction < 0:
                earlier = takewhile(lambda match: match.start() < start, self._matches(text))
                found = list(deque(earlier, 1) or deque(self._matches(text), 1))
            else:
                # An empty match at the caret would be found again and again.
                later = (m for m in self._matches(text, start) if m.end() > start or not direction)
                found = list(islice(later, 1)) or list(islice(self._matches(text), 1))
        except DocumentError as error:
            self.result.setText(str(error))
            return
        for span in qt_spans(text, (match.span() for match in found)):
            view.setTextCursor(view.buffer.span(*span))
        self._update()

    def replace(self) -> None:
        """The selection if it is a match; then on to the next."""
        view = self._current_view()
        cursor, buffer = view.textCursor(), view.buffer
        span = buffer.index_of(cursor.selectionStart()), buffer.index_of(cursor.selectionEnd())
        self._replace(
            m
            for m in islice(self._matches(buffer.searchable_text(), span[0]), 1)
            if m.span() == span
        )
        self.find_next()

    def replace_all(self) -> None:
        text = self._current_view().buffer.searchable_text()
        if count := self._replace(self._matches(text, seconds=_LONG_ENOUGH_FOR_ALL)):
            self._job += 1
            self._show_count(self._job, f"Replaced {count:,}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.replacement.hasFocus():
            self.replace()
        else:
            self.find_next(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    @property
    def _search(self) -> Search:
        from foreword.documents.search import Search  # Its library is slow to import.

        return Search(self.wanted.text(), *(option.isChecked() for option in self.options))

    def _matches(self, text: str, start: int = 0, **limit: float) -> Iterator[Match[str]]:
        return self._search.matches(text, start, **limit) if self.wanted.text() else iter(())

    def _replace(self, matches: Iterable[Match[str]]) -> int:
        view, search, template = self._current_view(), self._search, self.replacement.text()
        try:
            # All are worked out first, so that an error changes nothing.
            changes = [(match.span(), search.replacement(match, template)) for match in matches]
        except DocumentError as error:
            self.result.setText(str(error))
            return 0
        if changes:
            view.buffer.replace_all(view.textCursor(), changes)
        return len(changes)

    def _update(self) -> None:
        if not (view := self._view):
            return
        start, text = view.text_in_sight()
        try:
            spans = [m.span() for m in islice(self._matches(text, seconds=0.1), _MOST_MARKED)]
        except DocumentError:
            spans = []
        view.highlight("found", qt_spans(text, spans, start))
        self._recount.start()

    def _count(self) -> None:
        if not self._view or (
            self.result.text().startswith("Replaced") and not self.wanted.hasFocus()
        ):
            return
        self._job = job = self._job + 1
        buffer, cursor = self._view.buffer, self._view.textCursor()
        selected = buffer.index_of(cursor.selectionStart()) if cursor.hasSelection() else -1
        matches, is_wanted = self._matches(buffer.searchable_text()), bool(self.wanted.text())

        def count() -> str:
            total = place = 0
            try:
                for total, match in enumerate(matches, 1):
                    if job != self._job:
                        break
                    place = total if match.start() == selected else place
            except DocumentError as error:
                return str(error)
            return (f"{place:,} of {total:,}" if place else f"{total:,} found") * is_wanted

        self._counter.submit(count, partial(self._show_count, job))

    def _show_count(self, job: int, text: str) -> None:
        if job == self._job and text != self.result.text():
            self.result.setText(text)
            announce(self, text)
