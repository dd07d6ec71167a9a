"""What the writer can do about a finding: take a choice, ignore it, add it or change all."""

from collections.abc import Sequence

from foreword.ui.editing.text_buffer import one_undo_step
from foreword.ui.editing.text_view import TextView
from foreword.ui.services.examples import Examples
from foreword.ui.suggestions.predictors import Predictors
from foreword.ui.suggestions.proofreading.checker import Checker
from foreword.ui.suggestions.proofreading.marks import Marks
from foreword.ui.suggestions.proofreading.stretches import Doubt
from foreword.ui.widgets.right_of_way import RightOfWay


class Proofreader:
    """One document's proofreading: its checker, its marks and the actions on them."""

    def __init__(
        self,
        view: TextView,
        predictors: Predictors,
        examples: Examples,
        right_of_way: RightOfWay,
    ) -> None:
        self.view, self.predictors, self._examples = view, predictors, examples
        self._service = predictors.service
        self.checker = Checker(view, predictors, right_of_way)
        self.marks = Marks(view, self.checker)
        self._service.changed.connect(self.checker.resume)

    def switch(self, is_on: bool) -> None:
        self.checker.is_wanted = is_on
        self.checker.resume()
        self.marks.draw()

    def in_sight(self) -> list[Doubt]:
        """As of now, with the word that is being typed."""
        sight = self.view.range_in_sight()
        self.checker.catch_up(*sight)
        self.marks.count_as_finished()
        return list(self.checker.stretches.doubts(*sight))

    def examples(self, doubt: Doubt) -> dict[str, str]:
        """Typical uses, of those of its choices and its own word that are easily confused."""
        predictor = self.predictors.of(doubt.language)
        if not predictor or doubt.kind == "capital":
            return {}
        own = () if doubt.is_misspelling else (doubt.text,)
        return self._examples.of(predictor.engine, (*own, *doubt.replacements))

    def take(self, doubt: Doubt, choice: str) -> None:
        self._replace([(doubt, choice)])

    def change_all(self, doubt: Doubt, choice: str) -> int:
        """Only where the same was found, and for a real word only where the choice fits too."""
        changes = []
        for other in self.checker.stretches.doubts(0, self.view.buffer.length):
            is_same = (other.text.lower(), other.kind) == (doubt.text.lower(), doubt.kind)
            if is_same and other.language == doubt.language:
                fitting = [own for own in other.replacements if own.lower() == choice.lower()]
                if fitting or doubt.is_misspelling:
                    changes.append((other, [*fitting, choice][0]))
        self._replace(changes)
        return len(changes)

    def add(self, doubt: Doubt) -> None:
        self.add_word(doubt.text)
        self.checker.ignore(doubt)  # The profile takes a moment.

    def add_word(self, word: str) -> None:
        self._service.change(lambda profile: profile.add_word(word))

    def _replace(self, changes: Sequence[tuple[Doubt, str]]) -> None:
        buffer = self.view.buffer
        # Another program may have changed the file while a menu was open.
        changes = [(d, text) for d, text in changes if buffer.between(d.start, d.end) == d.text]
        if not changes:
            return
        first = changes[0][0]
        with one_undo_step(buffer.span(first.start, first.start)):
            for doubt, text in reversed(changes):
                buffer.insert(buffer.span(doubt.start, doubt.end), text, typed=True)
        self.in_sight()
