"""Marks the findings in sight, once the writer has finished with their words."""

import re

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextCharFormat

from foreword.ui.editing.text_view import TextView
from foreword.ui.suggestions.proofreading.checker import Checker
from foreword.ui.widgets.theme import Role

MISSPELT, DOUBTFUL = "misspelt", "doubtful"
# Further from the caret than this, typing has no bearing on a mark.
_NEAR = 80
_SAME_WORD = re.compile(r"['’]?")
_WORD_OR_SENTENCE_ENDS = re.compile(r"\w[^\w'’]|[.!?…\n]")
_WASH_ALPHA, _WASH_ALPHA_ON_DARK = 36, 56
_Line = QTextCharFormat.UnderlineStyle


class Marks(QObject):
    """The marks of one view. They move with its text, and change only when a check is in."""

    def __init__(self, view: TextView, checker: Checker) -> None:
        super().__init__(view)
        self._view, self._checker = view, checker
        self._typed_to = -1
        view.textChanged.connect(self._note_typing)
        view.sight_changed.connect(self.draw)
        checker.found.connect(self.draw)

    def count_as_finished(self) -> None:
        self._typed_to = -1
        self.draw()

    def draw(self) -> None:
        view, stretches = self._view, self._checker.stretches
        sight = view.range_in_sight()
        is_on = self._checker.is_wanted or self._checker.walk_at is not None
        if is_on and not all(stretch.is_placed for stretch in stretches.between(*sight)):
            return
        doubts = list(stretches.doubts(*sight)) if is_on else []
        misspelt = [(d.start, d.end) for d in doubts if d.is_misspelling]
        doubtful = [(d.start, d.end) for d in doubts if not d.is_misspelling]
        if is_on and (caret := view.textCursor().position()) == self._typed_to:
            misspelt = [span for span in misspelt if not self._is_being_typed(*span, caret)]
            doubtful = self._settled(doubtful, caret)
        view.mark(MISSPELT, misspelt, self._look(_Line.WaveUnderline, Role.BrightText))
        view.mark(DOUBTFUL, doubtful, self._look(_Line.DashUnderline, Role.Accent))

    def _note_typing(self) -> None:
        self._typed_to = self._view.textCursor().position()

    def _is_being_typed(self, start: int, end: int, caret: int) -> bool:
        if not start < caret <= end + 1:
            return False
        return caret <= end or bool(_SAME_WORD.fullmatch(self._view.buffer.between(end, caret)))

    def _settled(self, spans: list[tuple[int, int]], caret: int) -> list[tuple[int, int]]:
        """A real word is judged by its neighbours, and half a neighbour is no evidence."""
        buffer = self._view.buffer
        shown = {(c.selectionStart(), c.selectionEnd()) for c in self._view.marked(DOUBTFUL)}
        is_in_word = buffer.characterAt(caret - 1).isalpha()

        def is_settled(start: int, end: int) -> bool:
            if self._is_being_typed(start, end, caret):
                return False
            if (start, end) in shown or not start - _NEAR < caret < end + _NEAR:
                return True
            if caret <= start:
                return not is_in_word or bool(buffer.between(caret, start).strip())
            return bool(_WORD_OR_SENTENCE_ENDS.search(buffer.between(end, caret)))

        held = [(a, b) for a, b in shown if is_in_word and a < b < caret < b + _NEAR]
        return sorted({span for span in [*spans, *held] if is_settled(*span)})

    def _look(self, line: _Line, role: Role) -> QTextCharFormat:
        """A line alone is too thin to catch the eye, and a box would crowd the letters."""
        look, colour = QTextCharFormat(), self._view.palette().color(role)
        is_light = self._view.palette().color(Role.Base).lightnessF() > 0.5
        look.setUnderlineStyle(line)
        look.setUnderlineColor(colour)
        colour.setAlpha(_WASH_ALPHA if is_light else _WASH_ALPHA_ON_DARK)
        look.setBackground(colour)
        return look
