"""Finds a few words of typical use, for words that are easily taken for others."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject

from foreword import prediction
from foreword.ui.widgets.right_of_way import RightOfWay
from foreword.ui.widgets.worker import Worker


class Examples(QObject):
    """The window's source of examples, at once for a menu or in the background for the bar."""

    def __init__(self, parent: QObject, right_of_way: RightOfWay) -> None:
        super().__init__(parent)
        self._right_of_way = right_of_way
        self.worker = Worker(self, "looking for an example")
        self._wanted = ""
        # By language, with the offer filter that each was made for.
        self._sources: dict[str, tuple[object, prediction.TypicalUse]] = {}

    def of(self, engine: prediction.LanguageEngine, words: Sequence[str]) -> dict[str, str]:
        return self._source(engine).examples(words)

    def look_up(
        self, engine: prediction.LanguageEngine, word: str, then: Callable[[str], object]
    ) -> None:
        """Only the word last asked for is worth the work."""
        source, self._wanted = self._source(engine), word

        def work() -> dict[str, str]:
            self._right_of_way.give_way()
            words = [word] if word == self._wanted else []
            return source.examples(words, self._right_of_way.give_way)

        self.worker.submit(work, lambda found: word in found and then(found[word]))

    def _source(self, engine: prediction.LanguageEngine) -> prediction.TypicalUse:
        offer_filter, known = engine.offer_filter(), self._sources.get(engine.language)
        if not known or known[0] is not offer_filter:
            source = prediction.TypicalUse(engine.model, offer_filter.letters_needed)
            known = self._sources[engine.language] = offer_filter, source
        return known[1]
