"""Spells words roughly as they sound, so that `knowledge` and `nolij` come out nearly alike."""

from collections.abc import Sequence

import numpy as np

from foreword.prediction.text.languages import Sounds

_OPENING_VOWEL = 1


class Phonetics:
    """One language's rules of sound, ready to use."""

    def __init__(self, sounds: Sounds) -> None:
        self._rewrites = sounds.rewrites()
        groups = sounds.consonants.split()
        self._numbers = {sound: n for n, group in enumerate(groups, 2) for sound in group}
        self.alphabet = np.arange(1, len(groups) + 2, dtype=np.uint64)  # of `consonants`

    def respell(self, keys: Sequence[str]) -> list[str]:
        text = "\n".join(["", *keys, ""])
        for pattern, replacement in self._rewrites:
            text = pattern.sub(replacement, text)
        sounds = text.split("\n")[1:-1]
        # A rule that takes or adds a line end has lost count of the words.
        if len(sounds) != len(keys):
            return list(keys)
        return [sound or key for sound, key in zip(sounds, keys, strict=True)]

    def consonants(self, sound: str) -> bytes:
        """The numbers of a respelled word's consonants. A vowel counts only at its start."""
        numbers = [] if sound[:1] in self._numbers else [_OPENING_VOWEL]
        for number in filter(None, map(self._numbers.get, sound)):
            if numbers[-1:] != [number]:
                numbers.append(number)
        return bytes(numbers)
