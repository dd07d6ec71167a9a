"""The n-gram trie: contexts read backwards from the caret, each with the words that follow it.

Probabilities are stored in interpolated form,

    P(word | context) = score(context, word) + backoff(context) * P(word | shorter context)

so one walk from the last word back finds every term.
"""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from foreword.prediction.columns import Floats, Offsets, Scores, section
from foreword.prediction.model_file import Columns


class _Level:
    """All contexts of one length. Those of one word are simply numbered by that word."""

    def __init__(self, columns: Columns, word_count: int) -> None:
        self.backoffs = Scores(section("backoffs", columns))
        self.successors = Offsets(section("successors", columns))
        self.words = columns["words"]
        self.scores = Scores(section("scores", columns))
        # Which contexts of this level extend each context of the level before, and by what word.
        is_first = "earliest_words" not in columns
        self.extensions = None if is_first else Offsets(section("extensions", columns))
        self.earliest_words = memoryview(b"") if is_first else columns["earliest_words"].data
        contexts = word_count if is_first else len(self.earliest_words)
        if not (
            len(self.successors) == len(self.backoffs.codes) == contexts
            and len(self.words) == len(self.scores.codes)
            and self.words.max(initial=0) < word_count
        ):
            raise ValueError("the trie's columns do not fit each other")


class Trie:
    def __init__(self, columns: Columns) -> None:
        self.unigrams: Floats = columns["unigrams"]
        self._levels: list[_Level] = []
        while level := section(str(len(self._levels) + 1), columns):
            self._levels.append(_Level(level, len(self.unigrams)))

    @property
    def order(self) -> int:
        return len(self._levels) + 1

    @property
    def ngram_counts(self) -> list[int]:
        return [len(self.unigrams), *(len(level.words) for level in self._levels)]

    def distribution(self, context: Sequence[int]) -> Floats:
        """The probability of every token after `context`."""
        terms, weight = self._terms(context)
        probabilities = self.unigrams * np.float32(weight)
        for level, start, stop, weight in terms:
            scores = level.scores.values.take(level.scores.codes[start:stop])
            scores *= weight
            np.add.at(probabilities, level.words[start:stop], scores)
        return probabilities

    def probability(self, context: Sequence[int], word: int) -> float:
        terms, weight = self._terms(context)
        probability: float = self.unigrams.item(word) * weight
        for level, start, stop, weight in terms:
            row = bisect_left(level.words.data, word, start, stop)
            if row < stop and level.words.item(row) == word:
                probability += weight * level.scores.values.item(level.scores.codes.item(row))
        return probability

    def _terms(self, context: Sequence[int]) -> tuple[list[tuple[_Level, int, int, float]], float]:
        """Each known context's rows and their weight, and the weight left for single words."""
        path = []
        node = 0
        for level, word in zip(self._levels, reversed(context), strict=False):
            if level.extensions is None:
                node = word
            else:
                start, stop = level.extensions.span(node)
                node = bisect_left(level.earliest_words, word, start, stop)
                if node == stop or level.earliest_words[node] != word:
                    break
            path.append((level, node))

        terms = []
        weight = 1.0
        for level, node in reversed(path):
            terms.append((level, *level.successors.span(node), weight))
            weight *= level.backoffs.values.item(level.backoffs.codes.item(node))
        return terms, weight
