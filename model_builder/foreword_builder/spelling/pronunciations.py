"""Gives a second sound to each word that is not said as the rules would have it: `said`, `chemist`.

One who spells by ear writes that sound, and the rules then read it back from their letters.
"""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz.distance import Levenshtein

_DOUBLE = re.compile(r"(.)\1")


def other_sounds(
    lines: Iterable[str], sounds: Mapping[str, str], phones: Mapping[str, str]
) -> dict[str, str]:
    """`lines` have a word and its phones. `sounds` has the rules' sound for each word wanted.

    `phones` has the ways in which each phone may be respelled, parted by spaces, the usual first.
    """
    ways = {phone: spellings.split() for phone, spellings in phones.items()}
    found = {}
    for word, *said in filter(None, map(str.split, lines)):
        if word in sounds and said and all(phone in ways for phone in said):
            sound = _nearest(sounds[word], [ways[phone] for phone in said])
            if sound != sounds[word]:
                found[word] = sound
    return found


def _nearest(by_rules: str, choices: list[list[str]]) -> str:
    """The respelling of the phones that departs least from that of the letters."""

    def joined(parts: list[str]) -> str:
        return _DOUBLE.sub(r"\1", "".join(parts).replace("-", ""))

    parts = [ways[0] for ways in choices]
    for at, ways in enumerate(choices):
        if len(ways) > 1:
            parts[at] = min(
                ways,
                key=lambda way: Levenshtein.distance(
                    by_rules, joined([*parts[:at], way, *parts[at + 1 :]])
                ),
            )
    return joined(parts)
