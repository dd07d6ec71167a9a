"""Underlines misspelt words in sight, and offers their corrections in the context menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu

from foreword import prediction
from foreword.ui.editing.positions import qt_spans
from foreword.ui.editing.text_buffer import one_undo_step
from foreword.ui.editing.text_view import TextView
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.widgets.parts import without_mnemonic
from foreword.ui.widgets.theme import Role

_CONTEXT = 200


class SpellCheck(QObject):
    """The underlines of one view, and their menu."""

    def __init__(
        self,
        view: TextView,
        service: PredictorService,
        predictor: Callable[[], prediction.Predictor | None],
    ) -> None:
        super().__init__(view)
        self._view, self._service, self._predictor = view, service, predictor
        self.enabled = True
        self._typed_to = -1
        view.textChanged.connect(self._note_typing)
        view.sight_changed.connect(self.check)
        service.changed.connect(self.check)
        view.menu_opening.connect(self._add_corrections)

    @property
    def underlined(self) -> list[QTextCursor]:
        return self._view.marked("misspelt")

    def check(self) -> None:
        view = self._view
        spans = []
        if self.enabled and view.isVisible() and (predictor := self._predictor()):
            start, text = view.text_in_sight()
            spans = qt_spans(text, predictor.misspellings(text), start)
        caret = view.textCursor().position()
        # A word is not judged until it is finished.
        finished = [
            (a, b)
            for a, b in spans
            if not (caret == self._typed_to and a < caret <= b + self._ends_in_apostrophe(b))
        ]
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(view.palette().color(Role.BrightText))
        view.mark("misspelt", finished, wavy)

    def correct_previous(self) -> None:
        """For the keyboard: the menu of the nearest underlined word before the caret."""
        self._typed_to = -1
        self.check()
        caret = self._view.textCursor().position()
        earlier = [word for word in self.underlined if word.selectionStart() <= caret]
        for word in earlier[-1:] or self.underlined[:1]:
            menu = QMenu(self._view)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._add_corrections(menu, word.position())
            menu.setActiveAction(menu.actions()[0])
            menu.popup(
                self._view.viewport().mapToGlobal(
                    self._view.cursorRect(word).bottomLeft() + QPoint(0, 2)
                )
            )

    def _ends_in_apostrophe(self, stop: int) -> bool:
        return self._view.buffer.characterAt(stop) in ("'", "’")

    def _note_typing(self) -> None:
        self._typed_to = self._view.textCursor().position()

    def _add_corrections(self, menu: QMenu, position: int) -> None:
        predictor = self._predictor()
        word = next(
            (w for w in self.underlined if w.selectionStart() <= position <= w.selectionEnd()), None
        )
        if not (word and predictor):
            return
        start, text = word.selectionStart(), word.selectedText()
        before = self._view.buffer.between(start - _CONTEXT, word.selectionEnd())
        actions = []
        for correction in predictor.corrections(before):
            actions.append(QAction(without_mnemonic(correction.text), menu))
            actions[-1].triggered.connect(
                partial(self._replace, QTextCursor(word), correction.text)
            )
        actions.append(QAction(f"Add “{without_mnemonic(text)}” to My Words", menu))
        actions[-1].triggered.connect(lambda: self._service.change(lambda p: p.add_word(text)))
        if usual := menu.actions():
            menu.insertActions(usual[0], actions)
            menu.insertSeparator(usual[0])
        else:
            menu.addActions(actions)

    def _replace(self, word: QTextCursor, text: str, _checked: bool = False) -> None:
        with one_undo_step(self._view.textCursor()):
            self._view.buffer.insert(word, text, typed=True)
