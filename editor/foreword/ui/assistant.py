"""Keeps the bar and the grey text in step with the caret, and acts on the suggestion keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent

from foreword.ui.accepting import Acceptor
from foreword.ui.actions import Keymap
from foreword.ui.ghost_text import GhostText
from foreword.ui.suggestion_bar import Offer, SuggestionBar
from foreword.ui.text_buffer import qt_length
from foreword.ui.text_view import TextView

if TYPE_CHECKING:
    from foreword.prediction import Predictor, Suggestion

_CHARACTERS_READ = 1000


class Assistant(QObject):
    def __init__(self, view: TextView, bar: SuggestionBar, keymap: Keymap) -> None:
        super().__init__(view)
        self._view, self._bar, self._keymap = view, bar, keymap
        self.ghost = GhostText(view)
        self._acceptor = Acceptor(view)
        self._predictor: Predictor | None = None
        self._before = ""
        self._suggestions: list[Suggestion] = []
        self._chosen: str | None = None  # the suggestion that the writer moved the highlight to
        self._word_start = 0
        self._dismissed = False

        # One key fires several signals; the timer merges them into one update.
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self.refresh)
        for signal in (
            view.textChanged,
            view.cursorPositionChanged,
            view.selectionChanged,
            view.composing_changed,
        ):
            signal.connect(self._pending.start)
        bar.picked.connect(self.pick)
        view.installEventFilter(self)

    def use(self, predictor: Predictor | None) -> None:
        self._predictor = predictor
        self.refresh()

    def refresh(self) -> None:
        self._pending.stop()
        view, cursor = self._view, self._view.textCursor()
        caret = cursor.position()
        self._before = view.buffer.between(caret - _CHARACTERS_READ, caret)
        word_start = caret - qt_length((self._before[-100:] + "x").split()[-1][:-1])
        if word_start != self._word_start:
            self._word_start, self._dismissed, self._chosen = word_start, False, None
        quiet = self._dismissed or cursor.hasSelection() or view.is_composing or view.isReadOnly()
        self._suggestions = []
        if self._predictor and not quiet:
            self._suggestions = self._predictor.suggest(self._before, len(self._bar.slots))
        self._show()

    def pick(self, number: int) -> None:
        if number < len(self._suggestions):
            suggestion = self._suggestions[number]
            self._acceptor.accept(suggestion.text, qt_length(self._before[suggestion.start :]))
            self._chosen = None
            self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        command = self._keymap.typing_command(event)
        if command and self._view.is_composing:
            return True
        if command and self._pending.isActive():
            self.refresh()
        if not (command and self._suggestions and self._run(command)):
            self._acceptor.type_key(event)
        # Keys can come faster than the timer, and each may end a word.
        if self._pending.isActive():
            self.refresh()
        return True

    def _run(self, command: str) -> bool:
        highlighted = self._highlighted()
        if command == "accept":
            if highlighted is None:
                return False
            self.pick(highlighted)
        elif command == "highlight_next":
            following = 0 if highlighted is None else (highlighted + 1) % len(self._suggestions)
            self._chosen = self._suggestions[following].text
            self._show()
        elif command == "dismiss":
            self._dismissed = True
            self.refresh()
        else:
            self.pick(int(command.removeprefix("pick_")) - 1)
        return True

    def _highlighted(self) -> int | None:
        """What Tab would take. At the start of a line it indents, unless the writer chose."""
        texts = [suggestion.text for suggestion in self._suggestions]
        if self._chosen in texts:
            return texts.index(self._chosen)
        return 0 if texts and self._before.rpartition("\n")[2].strip() else None

    def _show(self) -> None:
        highlighted = self._highlighted()
        offers = []
        ghost = ""
        for number, suggestion in enumerate(self._suggestions):
            typed, text = self._before[suggestion.start :], suggestion.text
            continues = text.lower().startswith(typed.lower())
            key = self._keymap.label("accept" if number == highlighted else f"pick_{number + 1}")
            offers.append(
                Offer(text.strip(), _shared_length(typed, text.strip()), key, number == highlighted)
            )
            if number == highlighted:
                ghost = text[len(typed) :] if continues else f" → {text}"
        self._bar.show_offers(offers)
        self.ghost.offer(ghost)


def _shared_length(typed: str, text: str) -> int:
    pairs = enumerate(zip(typed, text, strict=False))
    differing = (at for at, (mine, theirs) in pairs if mine.lower() != theirs.lower())
    return next(differing, min(len(typed), len(text)))
