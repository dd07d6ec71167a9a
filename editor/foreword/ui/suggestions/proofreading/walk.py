"""Goes through a document's findings one by one, from the top."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor

from foreword.ui.editing.positions import qt_length
from foreword.ui.suggestions.proofreading.proofreader import Proofreader
from foreword.ui.suggestions.proofreading.stretches import Doubt

_LAYER = "walk"


class Walk(QObject):
    """One pass over a document: where it stands, and how many findings it has dealt with."""

    moved = Signal()  # to another finding, or to waiting for the check
    counted = Signal()
    ended = Signal()

    def __init__(self, parent: QObject, proofreader: Proofreader) -> None:
        super().__init__(parent)
        self.proofreader, self._view = proofreader, proofreader.view
        self._checker, self._stretches = proofreader.checker, proofreader.checker.stretches
        self.doubt: Doubt | None = None
        self.settled = 0
        self._origin = QTextCursor(self._view.textCursor())
        self._origin.clearSelection()  # Or one Enter too many would replace it.
        self._at = 0
        self._is_busy = False
        self._put_off: Callable[[], None] | None = None  # until all the text is checked
        self._checker.found.connect(self._follow_check)
        self._view.buffer.lines_replaced.connect(self._follow_outside_edit)

    @property
    def number(self) -> int:
        return self.settled + self._stretches.count_before(self._at) + 1

    @property
    def left(self) -> int:
        return self._stretches.count

    @property
    def is_all_counted(self) -> bool:
        return self._stretches.are_placed

    @property
    def waits_to_change_all(self) -> bool:
        return self._put_off is not None

    def start(self) -> None:
        self._act(0)

    def take(self, choice: str) -> None:
        if doubt := self.doubt:
            self._act(doubt.start + qt_length(choice), lambda: self.proofreader.take(doubt, choice))

    def ignore(self) -> None:
        if doubt := self.doubt:
            self._act(doubt.end, lambda: self._checker.ignore(doubt))

    def add(self) -> None:
        if (doubt := self.doubt) and doubt.is_misspelling:
            self._act(doubt.end, lambda: self.proofreader.add(doubt))

    def change_all(self, choice: str) -> None:
        if not (doubt := self.doubt):
            return

        def change() -> None:
            # A cursor, since places above this one may change too.
            end = self._view.buffer.span(doubt.end, doubt.end)
            self._act(None, lambda: self.proofreader.change_all(doubt, choice))
            self._act(end.position())

        if self.is_all_counted:
            change()
        else:
            self.doubt, self._put_off = None, change
            self.moved.emit()

    def skip(self) -> None:
        if self.doubt:
            self._act(self.doubt.end)

    def go_back(self) -> None:
        earlier = [d.start for d in self._stretches.doubts(0, self._at) if d.start < self._at]
        if self.doubt and earlier:
            self._act(earlier[-1])

    def close(self) -> None:
        self._checker.found.disconnect(self._follow_check)
        self._view.buffer.lines_replaced.disconnect(self._follow_outside_edit)
        self._checker.walk_at = None
        self._view.highlight(_LAYER, [])
        self.proofreader.marks.count_as_finished()
        self.deleteLater()

    def _act(self, then_from: int | None, action: Callable[[], object] | None = None) -> None:
        self._is_busy, before = True, self.left
        try:
            if action:
                action()
                self.settled += max(1, before - self.left)
            if then_from is not None:
                self._at = self._checker.walk_at = then_from
                self._checker.catch_up(then_from, then_from)
        finally:
            self._is_busy = False
        if then_from is not None:
            self.doubt = None
            self._checker.resume()
            if not self._find():
                self.moved.emit()

    def _follow_check(self) -> None:
        if self._is_busy:
            return
        if self._put_off and self.is_all_counted:
            put_off, self._put_off = self._put_off, None
            put_off()
        elif self.doubt and self._is_withdrawn(self.doubt):
            self._act(self._at)
        elif self.doubt or self._put_off or not self._find():
            self.counted.emit()

    def _is_withdrawn(self, doubt: Doubt) -> bool:
        """As when the language turns out to be another, or Ctrl+D adds the word."""
        [stretch] = self._stretches.between(doubt.start, doubt.start)
        return stretch.is_fresh and all(other.start != doubt.start for other in stretch.doubts)

    def _follow_outside_edit(self, start: int, _stop: int, _growth: int, _fences: bool) -> None:
        """Such as Undo, after which the finding that was changed comes up again."""
        if not self._is_busy:
            self.doubt = self._put_off = None
            self.settled = max(0, self.settled - 1)
            self._at = self._checker.walk_at = min(self._at, start)
            self.moved.emit()

    def _find(self) -> bool:
        """Goes to the next finding or to the end, unless the check has yet to get that far."""
        for stretch in self._stretches.between(self._at, self._view.buffer.length):
            if not stretch.is_fresh:
                return False
            if doubt := next((d for d in stretch.doubts if d.start >= self._at), None):
                self.doubt, self._at = doubt, doubt.start
                self._view.move_caret(doubt.end)
                self._view.highlight(_LAYER, [(doubt.start, doubt.end)])
                self.moved.emit()
                return True
        self._view.setTextCursor(self._origin)
        self.ended.emit()
        return True
