"""The choices for a word, in the context menu and in a menu of their own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from foreword import prediction
from foreword.ui.suggestions.proofreading.proofreader import Proofreader
from foreword.ui.suggestions.proofreading.stretches import Doubt
from foreword.ui.widgets.parts import without_mnemonic

_WORD_REACH = 100
_Entry = tuple[str, Callable[[], object]]


def correct_previous(proofreader: Proofreader) -> bool:
    """Opens the menu of the nearest finding before the caret, if there is one in sight."""
    view, doubts = proofreader.view, proofreader.in_sight()
    if not doubts:
        return False
    caret = view.textCursor().position()
    doubt = next((d for d in reversed(doubts) if d.start <= caret), doubts[0])
    menu = QMenu(view)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addActions(_actions(menu, _entries(proofreader, doubt)))
    menu.setActiveAction(menu.actions()[0])
    corner = view.cursorRect(view.buffer.span(doubt.start, doubt.start)).bottomLeft()
    menu.popup(view.viewport().mapToGlobal(corner + QPoint(0, 2)))
    return True


def extend_context_menu(proofreader: Proofreader, menu: QMenu, position: int) -> None:
    doubts = proofreader.in_sight() if proofreader.checker.is_wanted else []
    doubt = next((d for d in doubts if d.start <= position <= d.end), None)
    entries = _entries(proofreader, doubt) if doubt else _unmarked_entries(proofreader, position)
    if entries:
        usual = menu.actions()[0]
        menu.insertActions(usual, _actions(menu, entries))
        menu.insertSeparator(usual)


def _entries(proofreader: Proofreader, doubt: Doubt) -> list[_Entry]:
    examples = proofreader.examples(doubt)

    def with_example(label: str, word: str) -> str:
        # After a tab, a menu puts text in a column of its own.
        return f"{label}\t{examples[word]}" if word in examples else label

    entries: list[_Entry] = [
        (with_example(choice, choice), partial(proofreader.take, doubt, choice))
        for choice in doubt.replacements
    ]
    ignore = with_example(f"Ignore “{' '.join(doubt.text.split())}”", doubt.text)
    entries.append((ignore, partial(proofreader.checker.ignore, doubt)))
    if doubt.is_misspelling:
        entries.append((_add_label(doubt.text), partial(proofreader.add, doubt)))
    return entries


def _unmarked_entries(proofreader: Proofreader, position: int) -> list[_Entry]:
    """A name or a rare word has no mark, and may still be wanted on the bar."""
    buffer, predictor = proofreader.view.buffer, proofreader.predictors.current
    word = prediction.word_near(
        buffer.between(position - _WORD_REACH, position),
        buffer.between(position, position + _WORD_REACH),
    )
    if not (word and predictor) or word.lower() in predictor.profile.dictionary.added_in_lower_case:
        return []
    model, is_withheld = predictor.model, predictor.engine.offer_filter().letters_needed(word)
    is_common = model.vocabulary.find(word, model.tokenizer.key(word), True) is not None
    if is_common and not is_withheld:
        return []
    return [(_add_label(word), partial(proofreader.add_word, word))]


def _add_label(word: str) -> str:
    return f"Add “{word}” to My Words"


def _actions(menu: QMenu, entries: list[_Entry]) -> list[QAction]:
    actions = []
    for label, run in entries:
        actions.append(QAction(without_mnemonic(label), menu))
        actions[-1].triggered.connect(lambda _=False, run=run: run())
    return actions
