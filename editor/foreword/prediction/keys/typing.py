"""What a pick, and each key after it, does to the text. The widget only applies the result."""

from typing import NamedTuple

from foreword.prediction.keys.punctuation import MarkRules
from foreword.prediction.keys.spacing import AfterPick, wants_space_before
from foreword.prediction.text.caret import rest_of_word
from foreword.prediction.text.languages import Language


class Change(NamedTuple):
    """An edit at the caret, in characters."""

    back: int  # removed before the caret
    text: str
    forward: int = 0  # removed after it
    step: int = 0  # that the caret then moves on


class Typing:
    """The rules for one caret. Its owner calls `interrupt` if anything else changes the text."""

    def __init__(self) -> None:
        self._after_pick: AfterPick | None = None
        self._stepped_over_space = False

    def interrupt(self) -> None:
        self._after_pick, self._stepped_over_space = None, False

    def pick(
        self,
        line: str,
        typed: int,
        text: str,
        after: str,
        language: Language,
        *,
        inserts: bool = False,
    ) -> Change:
        """Puts `text` for the last `typed` characters of `line`, and for the rest of that word.

        If the writer `inserts` a word before another, the letters `after` the caret stay.
        """
        tail = rest_of_word(after) if typed else ""
        if inserts and not text.endswith(tail):
            tail = ""
        back, new = typed, text
        if pending := self._after_pick:
            back, new = self._relaid(pending, line[len(line) - typed :], text)
        line, following = line[: len(line) - back] + new, after[len(tail) :]
        rules, last_line = MarkRules(language), line.rpartition("\n")[2]
        adds_space = not text[-1].isspace() and wants_space_before(following, last_line, rules)
        self._after_pick = AfterPick(last_line, rules) if adds_space else None
        self._stepped_over_space = following.startswith(" ")
        return Change(back, new + " " * adds_space, len(tail), int(self._stepped_over_space))

    def key(self, key: str) -> Change:
        pending, stepped = self._after_pick, self._stepped_over_space
        self.interrupt()
        if not pending:
            return Change(0, "" if stepped and key == " " else key)
        old, new = pending.layout().text, (pending := pending.with_key(key)).layout()
        self._after_pick = None if new.is_settled else pending
        return _difference(old, new.text)

    @staticmethod
    def _relaid(pending: AfterPick, typed: str, text: str) -> tuple[int, str]:
        """The marks since the last pick may move, now that the next word is known."""
        old = pending.layout().text
        if not pending.keys.endswith(typed) or (text.startswith(" ") and pending.keys):
            return len(typed), text
        keys = pending.keys[: len(pending.keys) - len(typed)] + text.lstrip(" ")
        new = AfterPick(pending.line, pending.rules, f"{keys} ").layout().text[:-1]
        back, changed, *_ = _difference(old, new)
        return back, changed


def _difference(old: str, new: str) -> Change:
    pairs = enumerate(zip(old, new, strict=False))
    same = next((at for at, (a, b) in pairs if a != b), min(len(old), len(new)))
    return Change(len(old) - same, new[same:])
