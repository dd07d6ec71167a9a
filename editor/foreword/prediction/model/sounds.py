"""Finds words by how they sound, through an index that the builder stores in the model."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from foreword.prediction.model import near_codes
from foreword.prediction.model.columns import (
    Integers,
    PackedStrings,
    deflate,
    inflate,
    pack_strings,
)
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.respelling import Phonetics

Words = NDArray[np.intp]


def pack_index(codes: near_codes.Codes, starts: Integers, words: Integers) -> Columns:
    """From the distinct codes, where each one's words start, and the words."""
    return {
        "code_steps": deflate(np.diff(codes, prepend=np.uint64(0))),
        "sizes": deflate(np.diff(starts).astype("<u4")),
        "words": deflate(words.astype("<u4")),
    }


class SoundIndex:
    """An index of words by their consonant sounds."""

    def __init__(self, columns: Columns, phonetics: Phonetics) -> None:
        self._phonetics = phonetics
        self._columns = columns

    @staticmethod
    def pack(sounds: Sequence[str], words: Sequence[int], phonetics: Phonetics) -> Columns:
        """`words` comes commonest first, and keeps that order within each sound.

        A word that is not said as it is spelled has two sounds, with a space between them.
        """
        entries = dict.fromkeys(
            (near_codes.code(phonetics.consonants(sound)), word)
            for word in words
            for sound in sounds[word].split()
        )
        codes, listed = np.array(list(entries), "<u8").reshape(-1, 2).T
        order = codes.argsort(kind="stable")
        distinct, starts = np.unique(codes[order], return_index=True)
        index = pack_index(distinct, np.append(starts, len(codes)), listed[order])
        return {**index, "respellings": pack_strings(["", *sounds])}

    @cached_property
    def _codes(self) -> near_codes.Codes:
        return inflate(self._columns["code_steps"], "<u8").cumsum()

    @cached_property
    def _starts(self) -> NDArray[np.uint32]:
        return np.insert(inflate(self._columns["sizes"], "<u4"), 0, 0).cumsum(dtype=np.uint32)

    @cached_property
    def _words(self) -> NDArray[np.uint32]:
        return inflate(self._columns["words"], "<u4")

    @cached_property
    def _respellings(self) -> PackedStrings:
        return PackedStrings(self._columns["respellings"])

    def respellings(self, words: Words, near: Iterable[str] | None = None) -> list[str]:
        """Of a word's two sounds, the one nearer to that in `near`, or else the said one."""
        # The list opens with an empty line.
        stored = map(self._respellings.__getitem__, (words + 1).tolist())
        if near is None:
            return [sounds.rpartition(" ")[2] for sounds in stored]
        return [
            min(sounds.split(), key=partial(OSA.distance, other)) if " " in sounds else sounds
            for sounds, other in zip(stored, near, strict=False)
        ]

    def alike(self, sound: str) -> Words:
        """Commonest first."""
        code = near_codes.code(self._phonetics.consonants(sound))
        return self._between(code, code + 1)

    def starting_like(self, sound: str) -> Words:
        numbers = self._phonetics.consonants(sound)
        code = near_codes.code(numbers)
        return self._between(code + 1, code + near_codes.span(len(numbers)))

    def one_sound_off(self, sound: str, most_each: int) -> Words:
        codes = near_codes.one_edit_away(
            self._phonetics.consonants(sound), self._phonetics.alphabet
        )[0]
        places = self._codes.searchsorted(codes)
        places = places[self._codes.take(places, mode="clip") == codes]
        rows = self._starts[places, np.newaxis] + np.arange(most_each)
        words: Words = self._words[rows[rows < self._starts[places + 1, np.newaxis]]].astype(
            np.intp
        )
        return words

    def _between(self, lowest: int, highest: int) -> Words:
        start, stop = (
            self._starts[bisect_left(self._codes.data, code)] for code in (lowest, highest)
        )
        words: Words = self._words[start:stop].astype(np.intp)
        return words
