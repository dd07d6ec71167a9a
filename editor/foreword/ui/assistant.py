"""Keeps the bar and the grey text in step with the caret, and acts on the suggestion keys."""

from __future__ import annotations

import re
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from foreword.ui.accepting import Acceptor
from foreword.ui.actions import Keymap
from foreword.ui.engine import Engine
from foreword.ui.ghost_text import GhostText
from foreword.ui.parts import without_mnemonic
from foreword.ui.suggestion_bar import Offer, SuggestionBar
from foreword.ui.text_buffer import qt_length
from foreword.ui.text_view import TextView

if TYPE_CHECKING:
    from foreword.prediction import Suggestion

# The text handed to the predictor starts at a multiple of this, so that typing only appends to it.
_STEP = 30_000
_CHARACTERS_AFTER = 20_000
_WORD_CHANGES = {
    "Add “{}” to My Words": "add_word",
    "Forget “{}”": "forget",
    "Never Suggest “{}”": "never_suggest",
}


class Assistant(QObject):
    refreshed = Signal()

    def __init__(self, view: TextView, bar: SuggestionBar, keymap: Keymap, engine: Engine) -> None:
        super().__init__(view)
        self._view, self._bar, self._keymap = view, bar, keymap
        self.ghost = GhostText(view)
        self._acceptor = Acceptor(view)
        self._engine = engine
        self.style: str | None = None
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
        bar.menu_wanted.connect(self._show_menu)
        engine.changed.connect(self.refresh)
        view.installEventFilter(self)

    def refresh(self) -> None:
        self._pending.stop()
        view, cursor = self._view, self._view.textCursor()
        caret = cursor.position()
        self._before = view.buffer.between((caret // _STEP - 1) * _STEP, caret)
        word_start = caret - qt_length((self._before[-100:] + "x").split()[-1][:-1])
        if word_start != self._word_start:
            self._word_start, self._dismissed, self._chosen = word_start, False, None
        quiet = self._dismissed or cursor.hasSelection() or view.is_composing or view.isReadOnly()
        self._suggestions = []
        view.buffer.typed.enabled = self._engine.is_learning
        if (predictor := self._engine.predictor) and not quiet:
            predictor.style = self.style
            after = view.buffer.between(caret, caret + _CHARACTERS_AFTER)
            self._suggestions = predictor.suggest(self._before, len(self._bar.slots), after=after)
        self._show()
        self.refreshed.emit()

    def pick(self, number: int, first_word_only: bool = False) -> None:
        if number < len(self._suggestions):
            suggestion = self._suggestions[number]
            text, rest = suggestion.text, ""
            if first_word_only and (parts := re.fullmatch(r"( ?\S+) (.+)", text, re.DOTALL)):
                text, rest = parts.groups()
            replaced = qt_length(self._before[suggestion.start :])
            self._acceptor.accept(text, replaced, is_snippet=suggestion.kind == "snippet")
            self.refresh()
            # The highlight stays on what is left of the phrase, for the key to be pressed again.
            left = (s.text for s in reversed(self._suggestions) if rest and rest.startswith(s.text))
            self._chosen = next(left, None)
            self._show()

    def add_word_at_caret(self) -> None:
        if self._engine.predictor:
            from foreword.prediction.caret import word_near

            caret = self._view.textCursor().position()
            word = word_near(self._before, self._view.buffer.between(caret, caret + 80))
            if word:
                self._engine.change(lambda profile: profile.add_word(word))

    def _show_menu(self, number: int, where: QPoint) -> None:
        offer = self._bar.slots[number].offer
        words = [] if offer.kind == "snippet" else offer.text.split()
        menu = QMenu(self._bar)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for word in dict.fromkeys(word.rstrip(",.!?") for word in words):
            menu.addSeparator()
            for label, method in _WORD_CHANGES.items():
                change = methodcaller(method, word)
                menu.addAction(
                    label.format(without_mnemonic(word)), partial(self._engine.change, change)
                )
        if words:
            menu.popup(where)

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
        elif command == "accept_word":
            if highlighted is None or self._suggestions[highlighted].kind != "phrase":
                return False
            self.pick(highlighted, first_word_only=True)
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
            continues = text.lower().startswith(typed.lower()) and suggestion.kind != "snippet"
            marked = (
                _shared_length(typed, text.strip()) if suggestion.kind in ("word", "phrase") else 0
            )
            key = self._keymap.label("accept" if number == highlighted else f"pick_{number + 1}")
            offers.append(Offer(text.strip(), marked, key, number == highlighted, suggestion.kind))
            if number == highlighted:
                ghost = text[len(typed) :] if continues else f" → {text}"
        self._bar.show_offers(offers)
        self.ghost.offer(ghost.replace("\n", " ¶ "))


def _shared_length(typed: str, text: str) -> int:
    pairs = enumerate(zip(typed, text, strict=False))
    differing = (at for at, (mine, theirs) in pairs if mine.lower() != theirs.lower())
    return next(differing, min(len(typed), len(text)))
