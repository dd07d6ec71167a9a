"""Explains the bar's highlighted word once the writer pauses over it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from foreword import prediction
from foreword.ui.services.examples import Examples
from foreword.ui.suggestions.suggestion_bar import Offer, SuggestionBar

_PAUSE_MS = 450


class Highlight(QObject):
    """The follower of the highlighted slot, which adds its example when the typing has settled."""

    settled = Signal(str)  # its text

    def __init__(self, bar: SuggestionBar, examples: Examples) -> None:
        super().__init__(bar)
        self._bar, self._examples = bar, examples
        self._engine: prediction.LanguageEngine | None = None
        self._offers: list[Offer] = []
        self._word = self._example = ""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._settle)

    def show_offers(self, offers: list[Offer], engine: prediction.LanguageEngine | None) -> None:
        word = next((offer.text for offer in offers if offer.highlighted), "")
        self._offers, self._engine = offers, engine
        if word != self._word:
            self._word, self._example = word, ""
            self._pause.start()
        self._show(word, self._example)

    def _settle(self) -> None:
        if self._word and self._engine:
            self.settled.emit(self._word)
            self._examples.look_up(self._engine, self._word, partial(self._show, self._word))

    def _show(self, word: str, example: str) -> None:
        if word == self._word:
            self._example = example
            self._bar.show_offers(
                [
                    replace(offer, example=example) if example and offer.highlighted else offer
                    for offer in self._offers
                ]
            )
