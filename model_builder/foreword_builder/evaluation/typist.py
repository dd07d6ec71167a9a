"""Simulated typists, who take the longest exactly right suggestion as soon as they see it.

A suggestion costs one key and brings its space. Everything else costs a key a character.
"""

import random
import re
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rapidfuzz.distance import Prefix

from foreword.prediction import Predictor, Suggestion, neighbours

SLOTS = 5
# Not the tokenizer's words: a measure must not change with what it measures.
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


@dataclass(frozen=True)
class Typist:
    """A way of falling short of the ideal."""

    slots_read: int = SLOTS
    attention: float = 1.0  # the chance of reading the bar before a letter
    slip_rate: float = 0.0  # the chance that a letter goes wrong; once a word at most


TYPISTS = {
    "ideal": Typist(),
    "tab-only": Typist(slots_read=1),
    "glancing": Typist(attention=0.5),
    "unsteady": Typist(slip_rate=0.1),
}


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


def type_documents(
    predictor: Predictor, texts: Iterable[str], *, learning: bool, typist: Typist = TYPISTS["ideal"]
) -> Tally:
    tally = Tally()
    for text in texts:
        _type(predictor, text, typist, tally)
        if learning:
            predictor.learn(text)
    return tally


def _type(predictor: Predictor, text: str, typist: Typist, tally: Tally) -> None:
    spans = [word.span() for word in _WORD.finditer(text)]
    ends = {stop for _, stop in spans}
    keyboard = neighbours(predictor.model.tokenizer.language.keyboard) if typist.slip_rate else {}

    def look(before: str) -> list[Suggestion]:
        began = time.perf_counter()
        suggestions = predictor.suggest(before, SLOTS)
        tally.seconds.append(time.perf_counter() - began)
        return suggestions

    def type_word(start: int, stop: int, offers: list[Suggestion]) -> int:
        """Returns how far the text is done."""
        # Seeded by the place, so that every model meets the same slips and glances.
        chance = random.Random(f"{len(text)}:{start}")
        word, typed = text[start:stop], ""
        struck = _with_slip(word, typist.slip_rate, keyboard, chance)
        while typed != word or struck != word:
            right = Prefix.similarity(typed, word)
            offers = look(text[:start] + typed) if typed else offers
            # At the end of a word that came out wrong, anyone looks.
            is_read = typed == struck or chance.random() < typist.attention
            fitting = (
                offer.start + len(offer.text)
                for offer in offers[: typist.slots_read * is_read]
                if offer.start <= start + right and text.startswith(offer.text, offer.start)
            )
            tally.keys += 1
            if (reached := max(ends.intersection(fitting), default=0)) >= stop:
                return reached + text.startswith(" ", reached)
            if typed == struck:  # Back to the slip, and then the right letter.
                tally.keys += len(typed) - right - (right == len(word))
                typed, struck = word[: right + 1], word
            else:
                typed = struck[: len(typed) + 1]
        return stop

    done = 0
    for start, stop in spans:
        offers = look(text[:start])
        firsts = [o.text.partition(" ")[0].casefold() for o in offers if o.start == start]
        wanted = text[start:stop].casefold()
        tally.places[firsts.index(wanted) + 1 if wanted in firsts else 0] += 1
        if done < stop:
            tally.keys += start - done
            done = type_word(start, stop, offers)
    tally.characters += len(text)
    tally.keys += len(text) - done


def _with_slip(word: str, rate: float, keyboard: Mapping[str, str], chance: random.Random) -> str:
    for at, letter in enumerate(word if rate else ""):
        if letter.lower() in keyboard and chance.random() < rate:
            near = chance.choice(keyboard[letter.lower()])
            near, following = near.upper() if letter.isupper() else near, word[at + 1 : at + 2]
            ways = {
                near + following: 10,
                near + letter + following: 3,
                following: 3,
                letter + letter + following: 2,
                following + letter: 2,
            }
            [slip] = chance.choices(list(ways), list(ways.values()))
            struck = word[:at] + slip + word[at + 2 :]
            # To leave the last letter out is only to stop early.
            return word if word.startswith(struck) else struck
    return word
