"""Works out, from what a document's predictor is asked, how its writer types."""

from collections import Counter
from collections.abc import Sequence

import regex
from rapidfuzz.distance import OSA

from foreword.prediction.profile.typing_record import TypingRecord
from foreword.prediction.text.tokens import WORD_PATTERN, Tokenizer

_WORD = regex.compile(WORD_PATTERN)
_ANCHOR = 20
# With fewer letters to go, typing on is as quick as a pick, and says nothing of the eyes.
_WORTH_A_PICK = 2


class TypingObserver:
    """A log of the current word's typed letters and bars, and counts of the finished words."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._key = tokenizer.key
        self._counts = Counter[str]()
        self._start, self._before = -1, ""
        self._bars: dict[str, Sequence[str]] = {}  # by what was typed, the latest last

    def see(self, text: str, start: int, shown: Sequence[str]) -> None:
        """`shown` was offered for the word that is typed from `start` on."""
        if start != self._start:
            is_same_text = self._start < start and text.endswith(self._before, 0, self._start)
            if self._bars and is_same_text and (word := _WORD.match(text, self._start, start)):
                self._count(word[0])
            self._start, self._before, self._bars = start, text[max(0, start - _ANCHOR) : start], {}
        self._bars.pop(typed := text[start:], None)
        self._bars[typed] = shown

    def take(self) -> TypingRecord:
        counts, self._counts = self._counts, Counter()
        return TypingRecord(**counts)

    def _count(self, word: str) -> None:
        key, counts = self._key(word), self._counts
        typed = [self._key(letters) for letters in self._bars if letters]
        counts["letters"] += len(typed)
        wrong = min((one for one in typed if not key.startswith(one)), key=len, default="")
        # Anything further off is a change of mind.
        counts["slips"] += bool(wrong) and all(
            min(OSA.distance(one, key[: len(one) + more]) for more in (-1, 0, 1)) <= 1
            for one in typed
        )
        last = next(reversed(self._bars))
        for letters, shown in self._bars.items():
            if word in shown and len(word) - len(letters) >= _WORTH_A_PICK:
                slot = "first" if shown[0] == word else "later"
                counts[f"shown_{slot}"] += 1
                counts[f"missed_{slot}"] += letters != last
