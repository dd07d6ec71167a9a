"""The middle of the window: the tabs and the suggestion bar, with each document's helpers."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from foreword.settings import Settings
from foreword.ui.editing.keymap import Keymap
from foreword.ui.editing.text_view import TextView, writing_font
from foreword.ui.services.examples import Examples
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.suggestions.controller import SuggestionController
from foreword.ui.suggestions.floating_bar import FloatingBar
from foreword.ui.suggestions.highlight import Highlight
from foreword.ui.suggestions.language_follower import LanguageFollower
from foreword.ui.suggestions.learning import Learning
from foreword.ui.suggestions.pointer_row import PointerRow
from foreword.ui.suggestions.proofreading.menus import correct_previous, extend_context_menu
from foreword.ui.suggestions.proofreading.proofreader import Proofreader
from foreword.ui.suggestions.proofreading.walk_bar import WalkBar
from foreword.ui.suggestions.suggestion_bar import SuggestionBar
from foreword.ui.suggestions.word_menu import show_word_menu
from foreword.ui.widgets.notice import Notice
from foreword.ui.widgets.parts import column
from foreword.ui.widgets.right_of_way import RightOfWay
from foreword.ui.window.added_space import AddedSpace
from foreword.ui.workspace.document import Document
from foreword.ui.workspace.find_bar import FindBar
from foreword.ui.workspace.tabs import Tabs


class _Helpers(NamedTuple):
    """What each document is given."""

    controller: SuggestionController
    proofreader: Proofreader
    added_space: AddedSpace


class EditorArea(QWidget):
    """The middle of the window: the tabs, the find bar and the suggestion bar."""

    refreshed = Signal()
    keys_saved = Signal(int)
    # To be spoken, where the settings ask for it.
    word_finished = Signal(str)
    choice_highlighted = Signal(str)

    def __init__(self, service: PredictorService) -> None:
        super().__init__()
        self.settings, self.keymap = Settings(), Keymap((), {})
        self.service = service
        self.notice, self.tabs, self.bar = Notice(), Tabs(), SuggestionBar()
        self.learning = Learning(self.tabs, self.service)
        self.languages = LanguageFollower(self, self.service)
        self.find_bar = FindBar(lambda: self.view)
        self._right_of_way = RightOfWay(self)
        self.examples = Examples(self, self._right_of_way)
        self._highlight, self.walk_bar = Highlight(self.bar, self.examples), WalkBar()
        self._floating = FloatingBar(self.bar)
        self.pointer_row = PointerRow()
        self.pointer_row.pressed.connect(lambda text: self.controller.press(text))
        self.pointer_row.undone.connect(lambda: self.view.undo())
        self.top_strip: QWidget | None = None
        self._helpers: dict[Document, _Helpers] = {}
        self._column = column(
            self.notice,
            self.find_bar,
            self.tabs,
            self.walk_bar,
            self.bar,
            self._floating,
            self.pointer_row,
            tight=True,
        )
        self._column.setStretchFactor(self.tabs, 1)
        self.setLayout(self._column)

        self.tabs.added.connect(self._equip)
        self.tabs.closing.connect(self._release)
        self.tabs.currentChanged.connect(self.end_walk)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.walk_bar.switched.connect(self._follow_walk)
        self.walk_bar.highlighted.connect(self._say_choice)
        self._highlight.settled.connect(self._say_choice)
        self.examples.worker.failed.connect(self.notice.add)
        self.languages.worker.failed.connect(self.notice.add)
        self.languages.changed.connect(self._refresh_bar)
        self._floating.moved.connect(self._place_bar)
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
        return self._helpers[self.tabs.current].controller

    @property
    def proofreader(self) -> Proofreader:
        return self._helpers[self.tabs.current].proofreader

    @property
    def added_space(self) -> AddedSpace:
        return self._helpers[self.tabs.current].added_space

    @property
    def highlighted_text(self) -> str:
        return (self.walk_bar if self.walk_bar.walk else self.controller).highlighted_text

    def put_on_top(self, strip: QWidget | None) -> None:
        """In place of any that was there."""
        if self.top_strip:
            self.top_strip.hide()
            self.top_strip.deleteLater()
        self.top_strip = strip
        if strip:
            self._column.insertWidget(0, strip)

    def proofread(self) -> None:
        if self.service.state.engines:
            self.walk_bar.open(self.proofreader)
        else:
            self.notice.say("Proofreading needs a model, and none is open yet.")

    def correct_previous(self) -> None:
        self.end_walk()
        if not correct_previous(self.proofreader):
            self.proofread()

    def end_walk(self) -> None:
        if self.walk_bar.walk:
            self.walk_bar.leave()

    def stop_checking(self) -> None:
        self.end_walk()
        for helpers in self._helpers.values():
            helpers.proofreader.checker.close()

    def apply(self, settings: Settings, keymap: Keymap) -> None:
        self.settings, self.keymap = settings, keymap
        floats = settings.bar == "caret"
        self.bar.arrange(settings.count, writing_font(settings), settings.large_targets, floats)
        self._column.removeWidget(self.bar)
        if not floats:
            self._column.insertWidget(self._column.indexOf(self.pointer_row), self.bar)
        self.pointer_row.arrange(self.bar.font(), settings.large_targets)
        self.walk_bar.arrange(writing_font(settings), settings.large_targets)
        self.show_bars()
        for document in self._helpers:
            self._configure(document)
        self._follow_tab()

    def declare_language(self, language: str) -> None:
        self.tabs.current.declared_language = language
        self.tabs.current.changed.emit()
        self._follow_language()
        self.proofreader.checker.resume()
        self.refreshed.emit()

    def settle_language(self) -> None:
        """For a command that has moved the caret, and needs the language there at once."""
        self._follow_language()
        self.languages.worker.wait()

    def declare_style(self, style: str) -> None:
        self.tabs.current.style_name = style
        self.tabs.current.changed.emit()
        self.controller.refresh()

    def declare_topic(self, topic: str | None) -> None:
        self.tabs.current.topic = topic
        self.tabs.current.changed.emit()
        self.controller.refresh()
        self.proofreader.checker.resume()

    def _equip(self, document: Document) -> None:
        controller = SuggestionController(document, self.service)
        controller.offered.connect(self._show_offers)
        controller.keys_saved.connect(self.keys_saved)
        document.view.sight_changed.connect(self._place_bar)
        document.view.sight_changed.connect(self._follow_language)
        controller.word_finished.connect(self.word_finished)
        view, right_of_way = document.view, self._right_of_way
        # After the controller's filter, so that it is the first to hear of a key.
        view.key_filters.append(right_of_way.note_key)
        view.verticalScrollBar().actionTriggered.connect(right_of_way.hold)
        view.focused.connect(self.end_walk)
        proofreader = Proofreader(view, controller.predictors, self.examples, right_of_way)
        proofreader.checker.failed.connect(self.notice.add)
        view.menu_opening.connect(partial(extend_context_menu, proofreader))
        added_space = AddedSpace(view)
        controller.keys_saved.connect(added_space.note_pick)
        self._helpers[document] = _Helpers(controller, proofreader, added_space)
        self.learning.observe(controller.predictors)
        self._configure(document)

    def _configure(self, document: Document) -> None:
        controller, proofreader, _ = self._helpers[document]
        controller.settings, controller.keymap = self.settings, self.keymap
        controller.predictors.varieties = self.settings.varieties
        document.view.apply(self.settings, self.keymap)
        proofreader.switch(self.settings.spelling)

    def _release(self, document: Document) -> None:
        self.end_walk()
        self._helpers.pop(document).proofreader.checker.close()

    def _follow_walk(self) -> None:
        for helpers in self._helpers.values():
            helpers.controller.is_resting = bool(self.walk_bar.walk)
        self.show_bars()
        self._follow_tab()

    def show_bars(self) -> None:
        """The walk's choices take the place of the suggestions."""
        is_writing = not self.walk_bar.walk
        if self.top_strip:
            self.top_strip.setVisible(is_writing and not self.window().isFullScreen())
        self.pointer_row.setVisible(is_writing and self.settings.pointer_row)
        self.bar.setVisible(is_writing and self.settings.bar != "caret")
        self._floating.setVisible(is_writing and self.settings.bar == "caret")

    def _say_choice(self, choice: str) -> None:
        if self.settings.say_highlight:
            self.choice_highlighted.emit(choice)

    def _follow_tab(self) -> None:
        if self.tabs.count() and self.tabs.current in self._helpers:
            self._follow_language()
            self.controller.refresh()
            self.find_bar.follow_view()

    def _refine(self) -> None:
        if self.isVisible():
            self.controller.refine()

    def _follow_language(self) -> None:
        self.languages.follow(self.tabs.current)

    def _refresh_bar(self) -> None:
        if self.tabs.count() and self.tabs.current in self._helpers:
            self.controller.refresh()

    def _show_offers(self) -> None:
        if self.tabs.count() and self.tabs.current in self._helpers:
            engine = self.service.engine(self.tabs.current.language)
            self._highlight.show_offers(self.controller.offers, engine)
            self._place_bar()
            self.refreshed.emit()

    def _place_bar(self) -> None:
        if self.settings.bar == "caret" and self.tabs.count():
            self._floating.follow(self.view)
