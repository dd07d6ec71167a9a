"""The strip that shows the walk's finding and its choices. Each action is one key, or a button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from foreword.ui.editing.keymap import SLOTS
from foreword.ui.suggestions.proofreading.proofreader import Proofreader
from foreword.ui.suggestions.proofreading.walk import Walk
from foreword.ui.suggestions.suggestion_bar import Offer, SuggestionBar
from foreword.ui.widgets.fitting import button_height
from foreword.ui.widgets.notice import announce
from foreword.ui.widgets.parts import button, column, plain_label, row
from foreword.ui.widgets.theme import Role

Key = Qt.Key
_CHOICES = 5
_GAP = 6
_LARGEST_HEADING_POINTS = 20
_OUTCOME_MS = 5000
_PROBLEMS = {
    "misspelling": "is not a known word",
    "wrong word": "may be the wrong word",
    "split word": "may be one word",
    "doubled word": "has a word twice",
    "capital": "may need a capital",
}
_KEYS_HELP = "Enter takes, I ignores, A adds, C changes all, Down skips and Escape leaves."
# The same keys on a Russian keyboard.
_LATIN_KEYS = {ord("Ш"): Key.Key_I, ord("Ф"): Key.Key_A, ord("С"): Key.Key_C}
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class WalkBar(QWidget):
    """The strip that has the keyboard during a walk, and then says how it ended."""

    switched = Signal()  # a walk began or ended
    highlighted = Signal(str)  # a choice, with its example, to be spoken

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Proofreading")
        self.setAccessibleDescription(_KEYS_HELP)
        self.walk: Walk | None = None
        self._chosen = 0
        self._examples: dict[str, str] = {}
        self.message, self.count = plain_label(""), QLabel()
        self.choices = SuggestionBar(has_example_line=True)
        self.choices.setAccessibleName("Choices")
        self.choices.picked.connect(self._take)
        self._keys: dict[int, Callable[[], object]] = {
            **dict.fromkeys((Key.Key_Return, Key.Key_Enter, Key.Key_Tab), self._take),
            **{Key.Key_0 + n: partial(self._take, n - 1) for n in SLOTS},
            **dict.fromkeys((Key.Key_Right, Key.Key_Backtab), partial(self._move_highlight, 1)),
            Key.Key_Left: partial(self._move_highlight, -1),
        }
        self._labels: dict[QPushButton, tuple[str, str]] = {}  # in full, and short
        self._change_all = self._button(
            "Change All (C)", "All (C)", Key.Key_C, self._change_everywhere
        )
        self._add = self._button(
            "Add to My Words (A)", "Add (A)", Key.Key_A, self._on_walk(Walk.add)
        )
        buttons = row(
            None,
            self._button("Ignore (I)", "Ignore (I)", Key.Key_I, self._on_walk(Walk.ignore)),
            self._add,
            self._change_all,
            self._button("Back (↑)", "↑", Key.Key_Up, self._on_walk(Walk.go_back)),
            self._button("Skip (↓)", "↓", Key.Key_Down, self._on_walk(Walk.skip)),
            self._button("Close (Esc)", "Esc", Key.Key_Escape, self.leave),
            None,
        )
        buttons.setContentsMargins(_GAP, 0, _GAP, _GAP)
        buttons.setSpacing(_GAP)
        self._controls = QWidget()
        self._controls.setLayout(column(self.choices, buttons, tight=True))
        heading = row(self.message, self.count)
        heading.setStretch(0, 1)
        heading.setContentsMargins(16, 8, 16, 8)
        heading.setSpacing(16)
        self.setLayout(column(heading, self._controls, tight=True))
        self._outcome = QTimer(self, singleShot=True, interval=_OUTCOME_MS)
        self._outcome.timeout.connect(self.hide)
        self.hide()

    @property
    def highlighted_text(self) -> str:
        choice = "".join(self._replacements[self._chosen :][:1])
        return f"{choice}, as in {self._examples[choice]}" if choice in self._examples else choice

    def arrange(self, font: QFont, large: bool) -> None:
        heading_font = QFont(font)
        heading_font.setPointSizeF(min(font.pointSizeF(), _LARGEST_HEADING_POINTS))
        self.choices.arrange(_CHOICES, font, large, floats=False)
        for label in (self.message, self.count):
            label.setFont(heading_font)
        for one in self.findChildren(QPushButton):
            one.setMinimumHeight(button_height(one, 2 * one.sizeHint().height() * large))
        self._fit_labels()

    def open(self, proofreader: Proofreader) -> None:
        """During a walk, it goes on to the next finding."""
        if self.walk:
            self.setFocus()
            self.walk.skip()
            return
        self._outcome.stop()
        walk = self.walk = Walk(self, proofreader)
        walk.moved.connect(self._show_finding)
        walk.counted.connect(self._show_count)
        walk.ended.connect(self._show_outcome)
        self.switched.emit()
        self._controls.show()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.show()
        self.setFocus()
        walk.start()

    def leave(self) -> None:
        walk, self.walk = self.walk, None
        if walk:
            walk.close()
            if self.hasFocus():
                walk.proofreader.view.setFocus()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()
        self.switched.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(Role.Mid))
            painter.drawLine(0, 0, self.width(), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_labels()

    def event(self, event: QEvent) -> bool:
        # Here, since Qt would move the focus on Tab before keyPressEvent saw it.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            action = self._keys.get(_LATIN_KEYS.get(event.key(), event.key()))
            # A key that is held too long must not decide on a finding that nobody has seen.
            if action and not (event.isAutoRepeat() or event.modifiers() & _COMMAND_MODIFIERS):
                action()
            return True
        return super().event(event)

    @property
    def _replacements(self) -> tuple[str, ...]:
        return self.walk.doubt.replacements[:_CHOICES] if self.walk and self.walk.doubt else ()

    def _button(
        self, label: str, short: str, key: Key, action: Callable[[], object]
    ) -> QPushButton:
        self._keys[key] = action
        made = button(label, action)
        self._labels[made] = label, short
        made.setAccessibleName(label)
        made.setToolTip(label)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setMinimumWidth(1)  # Or a narrow window would grow.
        return made

    def _fit_labels(self) -> None:
        """In a narrow window they are short, so that none is cut."""
        for made, (label, _) in self._labels.items():
            made.setText(label)
        if sum(made.sizeHint().width() + _GAP for made in self._labels) + _GAP > self.width():
            for made, (_, short) in self._labels.items():
                made.setText(short)

    def _on_walk(self, action: Callable[[Walk], object]) -> Callable[[], object]:
        return lambda: self.walk and action(self.walk)

    def _take(self, number: int | None = None) -> None:
        number = self._chosen if number is None else number
        if self.walk and number < len(self._replacements):
            self.walk.take(self._replacements[number])

    def _change_everywhere(self) -> None:
        if self.walk and self._replacements:
            self.walk.change_all(self._replacements[self._chosen])

    def _move_highlight(self, step: int) -> None:
        if self._replacements:
            self._chosen = (self._chosen + step) % len(self._replacements)
            self._show_choices()
            announce(self, self.highlighted_text)

    def _show_finding(self) -> None:
        assert self.walk
        doubt, self._chosen = self.walk.doubt, 0
        self._examples = self.walk.proofreader.examples(doubt) if doubt else {}
        waits = self.walk.waits_to_change_all
        message = "All will be changed once the rest is checked…" if waits else "Checking…"
        if doubt:
            example = self._examples.get(doubt.text)
            message = f"“{' '.join(doubt.text.split())}” {_PROBLEMS[doubt.kind]}."
            message += f" It is used as in “{example}”." if example else ""
        self.message.setText(message)
        self._add.setEnabled(bool(doubt and doubt.is_misspelling))
        self._change_all.setEnabled(bool(self._replacements))
        self._show_count()
        self._show_choices()
        if doubt:
            choice = self.highlighted_text or "none"
            announce(self, f"{self.count.text()}. {message} Suggested: {choice}")

    def _show_count(self) -> None:
        assert self.walk
        walk, total = self.walk, self.walk.settled + self.walk.left
        count = f"{walk.number:,} of {total:,}" if walk.doubt else f"{total:,} found"
        self.count.setText(count + " so far" * (not walk.is_all_counted))

    def _show_choices(self) -> None:
        offers = []
        for number, choice in enumerate(self._replacements):
            is_chosen = number == self._chosen
            key = "Enter" if is_chosen else str(number + 1)
            offers.append(Offer(choice, 0, key, is_chosen, example=self._examples.get(choice, "")))
        self.choices.show_offers(offers)
        self.highlighted.emit(self.highlighted_text)

    def _show_outcome(self) -> None:
        assert self.walk
        walk, outcome = self.walk, "No mistakes were found."
        if walk.left:
            outcome = f"That was the last one. Still marked: {walk.left:,}."
        elif walk.settled:
            outcome = "That was the last one."
        self.leave()
        self.message.setText(outcome)
        self.count.clear()
        self._controls.hide()
        self.show()
        self._outcome.start()
        announce(walk.proofreader.view, outcome)
