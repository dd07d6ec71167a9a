"""Keeps a document's suggestions in step with its caret, and acts on the suggestion keys."""

import re
import time
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from foreword import prediction
from foreword.prediction import STYLES, Suggestion, last_chunk
from foreword.settings import Settings
from foreword.ui.editing.keymap import SLOTS, Command, Keymap
from foreword.ui.editing.positions import qt_length
from foreword.ui.editing.text_view import typed_text
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.suggestions.accepting import Acceptor
from foreword.ui.suggestions.ghost_text import GhostText
from foreword.ui.suggestions.last_word import LastWord, word_ended_by
from foreword.ui.suggestions.late_results import LateResultPolicy
from foreword.ui.suggestions.predictors import Predictors
from foreword.ui.suggestions.suggestion_bar import Offer
from foreword.ui.suggestions.surroundings import Surroundings
from foreword.ui.widgets.notice import announce
from foreword.ui.workspace.document import Document

# The best suggestion's probability, or once letters are typed its share of those on offer.
_CONFIDENT_NEXT_WORD = 0.2
_CONFIDENT_COMPLETION = 0.5


class SuggestionController(QObject):
    """The link between one document's keys, its predictor and the bar."""

    offered = Signal()
    keys_saved = Signal(int)
    word_finished = Signal(str)  # only while words are to be echoed

    def __init__(self, document: Document, service: PredictorService) -> None:
        super().__init__(document)
        self._document, self._service = document, service
        self._view = view = document.view
        self.settings, self.keymap = Settings(), Keymap((), {})
        self.offers: list[Offer] = []
        self.seconds = 0.0
        self.is_resting = False  # while the caret is moved for proofreading
        self.ghost = GhostText(view)
        self._acceptor = Acceptor(view, self._language)
        self._last_word = LastWord(self._acceptor)
        self._late_results = LateResultPolicy(self, service.deep_control, self._deep)
        self.predictors = Predictors(document, service)
        self._surroundings = Surroundings(view.buffer)
        self._before = self._announced = ""
        self._suggestions: list[Suggestion] = []
        # Of the word being typed: where it starts, the suggestion that the writer moved the
        # highlight to, and whether they asked for suggestions or sent them away.
        self._word_start = self._refused_at = 0
        self._chosen: str | None = None
        self._wanted: bool | None = None
        self._refused_before_pick: set[str] = set()
        self._refused: set[str] = set()  # the picks that they took back

        # One key fires several signals; the timer merges them into one update.
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self.refresh)
        for signal in (
            view.textChanged,
            view.cursorPositionChanged,
            view.selectionChanged,
            view.composing_changed,
            view.focus_changed,
        ):
            signal.connect(self._pending.start)
        view.key_filters.append(self._take_key)

    @property
    def predictor(self) -> prediction.Predictor | None:
        """The document's own, for its present language. None while that model is not open."""
        return self.predictors.current

    @property
    def highlighted_text(self) -> str:
        return self._suggestions[self._highlighted() or 0].text if self._suggestions else ""

    def refresh(self) -> None:
        self._pending.stop()
        view, cursor = self._view, self._view.textCursor()
        before, after = self._surroundings.at(cursor.position())
        if before != self._before:
            self._before = before
            self._late_results.follow_text()
        word_start = cursor.position() - qt_length(last_chunk(self._before))
        if word_start != self._word_start:
            self._word_start, self._wanted, self._chosen = word_start, None, None
            self._refused = self._refused if word_start == self._refused_at else set()
        wanted = self.settings.show != "demand" if self._wanted is None else self._wanted
        self._suggestions = []
        predictor = self.predictor
        is_writing = not (cursor.hasSelection() or view.is_composing or self.is_resting)
        if predictor and wanted and is_writing:
            style = self._document.style_name
            predictor.style = style if style in STYLES else None
            began = time.perf_counter()
            self._suggestions = predictor.suggest(
                self._before, self.settings.count, after=after, without=self._refused
            )
            self.seconds = time.perf_counter() - began
            self._late_results.ask_soon()
            if self.settings.show == "confident" and not (self._wanted or self._is_confident()):
                self._suggestions = []
        self._show()

    def refine(self) -> None:
        """For an answer of the network. A writer who has moved the highlight is choosing."""
        if self._chosen is None and self._late_results.replace(self._suggestions):
            self.refresh()

    def summon(self) -> None:
        self.refresh()
        self._wanted = True
        self.refresh()

    def pick(self, number: int, first_word_only: bool = False) -> bool:
        meant = self._late_results.meant(self._suggestions)
        if number >= len(meant):
            return True
        suggestion = meant[number]
        text, rest = suggestion.text, ""
        if first_word_only and (parts := re.fullmatch(r"( ?\S+) (.+)", text, re.DOTALL)):
            text, rest = parts.groups()
        typed = self._before[suggestion.start :]
        self._refused_before_pick = self._refused
        self._acceptor.accept(text, typed, is_typed=suggestion.kind != "snippet")
        # The space that it brings makes up for the key that took it.
        self.keys_saved.emit(max(0, len(text) - len(typed)))
        announce(self._view, text.strip())
        self._echo(text)
        self.refresh()
        # The highlight stays on what is left of the phrase, for the key to be pressed again.
        left = (s.text for s in reversed(self._suggestions) if rest and rest.startswith(s.text))
        self._chosen = next(left, None)
        self._show()
        return True

    def next_form(self) -> None:
        before = self._around_caret()[0]
        if (predictor := self.predictor) and (form := self._last_word.next_form(predictor, before)):
            announce(self._view, form)
            self._echo(form)
            self.refresh()

    def press(self, text: str) -> None:
        """As if that key were pressed."""
        key = Qt.Key.Key_Return if text == "\n" else 0
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
        QApplication.sendEvent(self._view, event)

    def add_word_at_caret(self) -> None:
        if word := prediction.word_near(*self._around_caret()):
            self._service.change(lambda profile: profile.add_word(word))

    def accept(self, first_word_only: bool = False) -> bool:
        number = self._highlighted()
        if number is None or (first_word_only and self._suggestions[number].kind != "phrase"):
            return False
        return self.pick(number, first_word_only)

    def highlight_next(self) -> bool:
        highlighted = self._highlighted()
        following = 0 if highlighted is None else (highlighted + 1) % len(self._suggestions)
        self._chosen = self._suggestions[following].text
        self._late_results.settle()
        self._show()
        return True

    def dismiss(self) -> bool:
        self._wanted = False
        self.refresh()
        return True

    def _take_key(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        command = self.keymap.typing_command(event)
        if command and self._view.is_composing:
            return True
        if command and self._pending.isActive():
            self.refresh()
        if picked := self._acceptor.take_back(event):
            self._refuse(picked)
        elif not (command and self._suggestions and command.run(self)):
            self._type(event)
        # Keys can come faster than the timer, and each may end a word.
        if self._pending.isActive():
            self.refresh()
        return True

    def _type(self, event: QKeyEvent) -> None:
        if self.settings.echo_words:
            self._echo(word_ended_by(typed_text(event), self._around_caret()[0]))
        if typed_text(event) == "\n":
            self._mend_case(ends_line=True)
        self._acceptor.type_key(event)
        if event.text() == " ":
            self._mend_case(ends_line=False)

    def _mend_case(self, *, ends_line: bool) -> None:
        is_wanted = self.settings.auto_capitals and not self._view.textCursor().hasSelection()
        if is_wanted and (predictor := self.predictor):
            self._last_word.mend_case(predictor, self._around_caret()[0], ends_line=ends_line)

    def _echo(self, word: str) -> None:
        if word and self.settings.echo_words:
            self.word_finished.emit(word)

    def _refuse(self, picked: str) -> None:
        caret = self._view.textCursor().position()
        typed = last_chunk(self._surroundings.at(caret)[0])
        self._refused_at = caret - qt_length(typed)
        self._refused = {*self._refused_before_pick, picked}

    def _around_caret(self) -> tuple[str, str]:
        return self._surroundings.at(self._view.textCursor().position())

    def _language(self) -> prediction.Language:
        engine = self._service.engine(code := self._document.language)
        return engine.model.tokenizer.language if engine else prediction.language_for(code)

    def _deep(self) -> prediction.DeepSuggestions | None:
        return predictor.deep if (predictor := self.predictor) else None

    def _is_confident(self) -> bool:
        if not self._suggestions:
            return False
        best = self._suggestions[0]
        if best.start == len(self._before):
            return best.score >= _CONFIDENT_NEXT_WORD
        rivals = {s.text.lower(): s.score for s in self._suggestions if s.kind != "phrase"}
        return best.score >= _CONFIDENT_COMPLETION * sum(rivals.values())

    def _highlighted(self) -> int | None:
        """What Tab would take. At the start of a line it indents, unless the writer chose.

        On an empty page an indent would not show, and Tab is the first key that a newcomer tries.
        """
        if self._view.window().focusWidget() not in (self._view, None):
            return None
        texts = [suggestion.text for suggestion in self._suggestions]
        if self._chosen in texts:
            return texts.index(self._chosen)
        in_line = self._before[-200:].rpartition("\n")[2].strip()
        return 0 if texts and (in_line or self._wanted or self._view.buffer.isEmpty()) else None

    def _show(self) -> None:
        highlighted = self._highlighted()
        self.offers = []
        ghost, is_raised = "", not self._view.textCursor().atBlockEnd()
        for number, (text, start, _, kind) in enumerate(self._suggestions):
            typed, label = self._before[start:], text.strip()
            marked = _shared_length(typed, label) if kind in ("word", "phrase", "literal") else 0
            key = self.keymap.label("accept" if number == highlighted else f"pick_{number + 1}")
            self.offers.append(Offer(label, marked, key, number == highlighted, kind))
            if number == highlighted:
                text = text.lstrip(" ") if typed else text
                continues = text.lower().startswith(typed.lower()) and kind != "snippet"
                ghost = text[len(typed) :] if continues else f" → {text}"
                # Above the line, an ending would not join the letters that it ends.
                ghost = label if is_raised else ghost
        # Not for a caret that only passes through a word, or the end of one.
        may_rise = self._acceptor.is_writing or self._before.endswith(" ")
        if self._view.buffer.isEmpty() and self._view.placeholderText():
            ghost = ""
        self.ghost.offer(ghost.replace("\n", " ¶ ") * self.settings.grey_text, may_rise)
        self.offered.emit()
        spoken = "" if highlighted is None else self.offers[highlighted].text
        if self.settings.announce_highlight and spoken and spoken != self._announced:
            announce(self._view, f"Suggested: {spoken}")
        self._announced = spoken


# These work only while suggestions show. Each says whether it has used the key.
SUGGESTION_COMMANDS: tuple[Command[SuggestionController], ...] = (
    Command("accept", "Take the highlighted suggestion", SuggestionController.accept, "Tab"),
    Command(
        "accept_word",
        "Take only the next word of a phrase",
        lambda c: c.accept(first_word_only=True),
        "Ctrl+Right",
        mac_keys="Alt+Right",
    ),
    Command(
        "highlight_next",
        "Highlight the next suggestion",
        SuggestionController.highlight_next,
        "Shift+Tab",
    ),
    Command("dismiss", "Hide suggestions until the next word", SuggestionController.dismiss, "Esc"),
    *(
        Command(
            f"pick_{n}",
            f"Take suggestion {n}",
            partial(SuggestionController.pick, number=n - 1),
            f"Ctrl+{n}",
        )
        for n in SLOTS
    ),
)


def _shared_length(typed: str, text: str) -> int:
    pairs = enumerate(zip(typed, text, strict=False))
    differing = (at for at, (mine, theirs) in pairs if mine.lower() != theirs.lower())
    return next(differing, min(len(typed), len(text)))
