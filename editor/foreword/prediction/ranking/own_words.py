"""Searches the words that only the user or the document has, for mistyped letters."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.lexicon import Lexicon, OwnWords
from foreword.prediction.model.word_list import prefix_range
from foreword.prediction.spelling.correction import OwnWord
from foreword.prediction.spelling.decoder import SlipDecoder, Slipped

_MOST_CORRECTIONS = 5
# In a longer list, only the words with the typed first letter are compared.
_MOST_COMPARED = 2000


class _Part(NamedTuple):
    """Some own words, and the row among all of them at which they start."""

    words: OwnWords
    first_row: int


class OwnWordSearch:
    """A search of one lexicon's own words. The user's are kept apart, since they never change."""

    def __init__(
        self, lexicon: Lexicon, new_decoder: Callable[[Sequence[str]], SlipDecoder]
    ) -> None:
        self._lexicon = lexicon
        self._parts = (
            _Part(lexicon.user.own, 0),
            _Part(lexicon.documents_words, len(lexicon.user.own)),
        )
        self._decoder = lru_cache(maxsize=3)(lambda words, _size: new_decoder(words.keys))

    def slipped(self, key: str) -> Iterator[Slipped]:
        """With rows of the lexicon's own words for places."""
        for words, first_row in self._parts:
            if len(words):
                places, weights = self._decoder(words, len(words)).slipped(key)
                if len(places):
                    yield Slipped(np.frombuffer(words.rows, np.int64)[places] + first_row, weights)

    def near(self, key: str, distribution: NextWordDistribution) -> list[OwnWord]:
        """Those within an edit or two, the nearest first."""
        found = []
        for words, first_row in self._parts:
            start, stop = prefix_range(words.keys, key[: len(words) > _MOST_COMPARED])
            for other, edits, at in extract(
                key,
                words.keys[start:stop],
                scorer=OSA.distance,
                score_cutoff=1 + len(key) // 6,
                limit=None,
            ):
                row = words.rows[start + at]
                # A word that has left the text has no probability.
                probability = distribution.of(self._lexicon.first_own + first_row + row)
                if probability and not other.startswith(key):
                    found.append((edits, (other, words.form(row), probability)))
        return [word for _, word in sorted(found)[:_MOST_CORRECTIONS]]
