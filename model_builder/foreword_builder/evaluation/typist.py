"""An ideal typist, who takes the longest exactly right suggestion as soon as it shows.

A suggestion costs one key and brings its space. Everything else costs a key a character.
"""

import re
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from foreword.prediction import Predictor, Suggestion

SLOTS = 5
# Not the tokenizer's words: a measure must not change with what it measures.
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


@dataclass
class Tally:
    """What a typist has counted."""

    characters: int = 0
    keys: int = 0
    # For each word, its place on the bar before its first letter; 0 if it was not there.
    places: Counter[int] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)

    @property
    def keys_saved(self) -> float:
        return 1 - self.keys / self.characters

    def top(self, slots: int) -> float:
        return sum(self.places[place] for place in range(1, slots + 1)) / self.places.total()


def documents(text: str, *, lines: bool, most_words: int) -> list[str]:
    """The lines, or the parts between empty lines, up to the line that holds the last word."""
    text = text.replace("’", "'")
    for number, word in enumerate(_WORD.finditer(text)):
        if number == most_words:
            text = text[: word.start()] + text[word.start() :].partition("\n")[0]
            break
    return list(filter(None, map(str.strip, re.split(r"\n+" if lines else r"\n\n+", text))))


def type_documents(predictor: Predictor, texts: Iterable[str], *, learning: bool) -> Tally:
    tally = Tally()
    for text in texts:
        _type(predictor, text, tally)
        if learning:
            predictor.learn(text)
    return tally


def _type(predictor: Predictor, text: str, tally: Tally) -> None:
    def look(caret: int) -> list[Suggestion]:
        before = text[:caret]
        began = time.perf_counter()
        suggestions = predictor.suggest(before, SLOTS)
        tally.seconds.append(time.perf_counter() - began)
        return suggestions

    spans = [word.span() for word in _WORD.finditer(text)]
    ends = {stop for _, stop in spans}
    done = skipped = 0
    for start, stop in spans:
        offers = look(start)
        firsts = [
            offer.text.partition(" ")[0].casefold() for offer in offers if offer.start == start
        ]
        wanted = text[start:stop].casefold()
        tally.places[firsts.index(wanted) + 1 if wanted in firsts else 0] += 1
        for caret in range(max(start, done), stop):
            right = (
                o
                for o in (offers if caret == start else look(caret))
                if text.startswith(o.text, o.start)
            )
            reached = max({offer.start + len(offer.text) for offer in right} & ends, default=0)
            if reached > caret:
                done = reached + text.startswith(" ", reached)
                skipped += done - caret - 1
                break
    tally.characters += len(text)
    tally.keys += len(text) - skipped
