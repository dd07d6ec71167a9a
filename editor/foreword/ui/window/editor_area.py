"""The middle of the window: the tabs and the suggestion bar, with each document's helpers."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from foreword import prediction
from foreword.settings import Settings
from foreword.ui.editing.keymap import Keymap
from foreword.ui.editing.text_view import TextView, writing_font
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.suggestions.controller import SuggestionController
from foreword.ui.suggestions.learning import Learning
from foreword.ui.suggestions.pointer_row import MARKS_SHOWN, PointerRow
from foreword.ui.suggestions.spell_check import SpellCheck
from foreword.ui.suggestions.suggestion_bar import SuggestionBar
from foreword.ui.suggestions.word_menu import show_word_menu
from foreword.ui.widgets.notice import Notice
from foreword.ui.widgets.parts import column
from foreword.ui.workspace.document import Document
from foreword.ui.workspace.find_bar import FindBar
from foreword.ui.workspace.tabs import Tabs

_LANGUAGE_SAMPLE = 700


class EditorArea(QWidget):
    """The middle of the window: the tabs, the find bar and the suggestion bar."""

    refreshed = Signal()
    keys_saved = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.settings, self.keymap = Settings(), Keymap((), {})
        self.service = PredictorService(self)
        self.notice, self.tabs, self.bar = Notice(), Tabs(), SuggestionBar()
        self.learning = Learning(self.tabs, self.service)
        self.find_bar = FindBar(lambda: self.view)
        self.pointer_row = PointerRow()
        self.pointer_row.pressed.connect(lambda text: self.controller.press(text))
        self.pointer_row.undone.connect(lambda: self.view.undo())
        self._helpers: dict[Document, tuple[SuggestionController, SpellCheck]] = {}
        self._column = column(
            self.notice, self.find_bar, self.tabs, self.bar, self.pointer_row, tight=True
        )
        self._column.setStretchFactor(self.tabs, 1)
        self.setLayout(self._column)

        self.tabs.added.connect(self._equip)
        self.tabs.closing.connect(self._release)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.tabs.problem.connect(self.notice.add)
        self.service.problem.connect(self.notice.add)
        self.service.changed.connect(self._follow_tab)
        self.service.deep_control.answered.connect(self._refine)
        self.bar.picked.connect(lambda number: self.controller.pick(number))
        self.bar.menu_wanted.connect(
            lambda offer, where: show_word_menu(self.bar, self.service, offer, where)
        )

    @property
    def view(self) -> TextView:
        return self.tabs.current.view

    @property
    def controller(self) -> SuggestionController:
        return self._helpers[self.tabs.current][0]

    @property
    def spelling(self) -> SpellCheck:
        return self._helpers[self.tabs.current][1]

    def apply(self, settings: Settings, keymap: Keymap) -> None:
        if settings.models != self.settings.models:
            self.service.choose_models(settings.models)
        self.service.deep_control.switch(settings.deep)
        self.settings, self.keymap = settings, keymap
        floats = settings.bar == "caret"
        self.bar.arrange(settings.count, writing_font(settings), settings.large_targets, floats)
        self._column.removeWidget(self.bar)
        if not floats:
            self._column.insertWidget(self._column.indexOf(self.pointer_row), self.bar)
        self.pointer_row.arrange(self.bar.font(), settings.large_targets)
        self.pointer_row.setVisible(settings.pointer_row)
        self.bar.setVisible(not floats)
        for document in self._helpers:
            self._configure(document)
        self._follow_tab()

    def declare_language(self, language: str) -> None:
        self.tabs.current.declared_language = language
        self.tabs.current.changed.emit()
        self._follow_language()

    def declare_style(self, style: str) -> None:
        self.tabs.current.style_name = style
        self.tabs.current.changed.emit()
        self.controller.refresh()

    def _equip(self, document: Document) -> None:
        controller = SuggestionController(document, self.service)
        controller.offered.connect(self._show_offers)
        controller.keys_saved.connect(self.keys_saved)
        document.view.sight_changed.connect(self._place_bar)
        document.view.sight_changed.connect(self._follow_language)
        self._helpers[document] = (
            controller,
            SpellCheck(document.view, self.service, lambda: controller.predictor),
        )
        self.learning.observe(document, lambda: controller.predictor)
        self._configure(document)

    def _configure(self, document: Document) -> None:
        controller, spelling = self._helpers[document]
        controller.settings, controller.keymap = self.settings, self.keymap
        spelling.enabled = self.settings.spelling
        document.view.apply(self.settings, self.keymap)

    def _release(self, document: Document) -> None:
        del self._helpers[document]

    def _follow_tab(self) -> None:
        if self.tabs.count() and self.tabs.current in self._helpers:
            self._follow_language()
            self.controller.refresh()
            self.find_bar.follow_view()

    def _refine(self) -> None:
        self.controller.refine()

    def _follow_language(self) -> None:
        document, state = self.tabs.current, self.service.state
        if not state.models:
            return
        language = document.declared_language
        if language not in state.models:
            caret = document.view.textCursor().position()
            near = document.buffer.between(caret - _LANGUAGE_SAMPLE, caret + _LANGUAGE_SAMPLE)
            usual = (document.language if near.strip() else "") or state.usual_language
            language = prediction.detect_language(near, usual)
        if language != document.language:
            document.language = language
            self.controller.refresh()
            self.spelling.check()

    def _show_offers(self) -> None:
        if self.tabs.count() and self.tabs.current in self._helpers:
            self.bar.show_offers(self.controller.offers)
            if self.settings.pointer_row:
                self.pointer_row.show_marks(self.controller.likely_marks(MARKS_SHOWN))
            self._place_bar()
            self.refreshed.emit()

    def _place_bar(self) -> None:
        if self.settings.bar != "caret":
            return
        view = self.view
        caret = view.cursorRect()
        self.bar.setVisible(bool(self.bar.words) and view.viewport().rect().intersects(caret))
        corner = view.viewport().mapTo(self, caret.bottomLeft()) + QPoint(-24, 6)
        width, height = min(self.width(), self.bar.sizeHint().width()), self.bar.sizeHint().height()
        if corner.y() + height > self.height():
            corner.setY(corner.y() - height - caret.height() - 12)
        self.bar.setGeometry(
            max(0, min(corner.x(), self.width() - width)), corner.y(), width, height
        )
        self.bar.raise_()
