"""Changes the word just written: to another of its forms, or to its right case."""

import re

from foreword import prediction
from foreword.ui.suggestions.accepting import Acceptor

# The last word, and any space or marks after it.
_LAST_WORD = re.compile(r"([^\W\d_]+(?:['’][^\W\d_]+)*)([ .,;:!?)\"”»]{0,3})\Z")
_CHARACTERS_READ = 60


def word_ended_by(key: str, before: str) -> str:
    """The word that typing `key` after `before` finishes, if it does."""
    if not (key == "\n" or key.isprintable()) or key.isalnum() or key in "'’":
        return ""
    last = _LAST_WORD.search(before, max(0, len(before) - _CHARACTERS_READ))
    return last[1] if last and not last[2] else ""


class LastWord:
    """The cycle of forms that one key goes through, for the word before the caret."""

    def __init__(self, acceptor: Acceptor) -> None:
        self._acceptor = acceptor
        self._forms: list[str] = []  # the one in the text comes first
        self._place = -1

    def next_form(self, predictor: prediction.Predictor, before: str) -> str | None:
        """Pressed often enough, it comes back to the word as it was."""
        if not (last := _LAST_WORD.search(before, max(0, len(before) - _CHARACTERS_READ))):
            return None
        word, gap = last.groups()
        if (last.start(), [word]) != (self._place, self._forms[:1]):
            self._place = last.start()
            self._forms = [word, *predictor.other_forms(before[: last.end(1)])]
        if len(self._forms) < 2:
            return None
        self._forms.append(self._forms.pop(0))
        self._acceptor.replace_word(word, self._forms[0], gap)
        return self._forms[0]

    def mend_case(self, predictor: prediction.Predictor, before: str, *, ends_line: bool) -> None:
        """After a Space, or before an Enter. Not at a stop, which may be an address's."""
        last = _LAST_WORD.search(before, max(0, len(before) - _CHARACTERS_READ))
        if last and " " not in (last[2] if ends_line else last[2][:-1]):
            word, gap = last.groups()
            if (cased := predictor.in_right_case(before[: last.end(1)])) not in ("", word):
                self._acceptor.replace_word(word, cased, gap)
