"""The n-gram trie: contexts read backwards from the caret, each with the words that follow it.

Probabilities are stored in interpolated form,

    P(word | context) = score(context, word) + backoff(context) * P(word | shorter context)

so one walk from the last word back finds every term.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, Integers, Offsets, Scores, section
from foreword.prediction.model.model_file import Columns

NO_TOKEN = -1


class _Level:
    """All contexts of one length. Those of one word are simply numbered by that word."""

    def __init__(self, columns: Columns) -> None:
        self.backoffs = Scores(section("backoffs", columns))
        self.successors = Offsets(section("successors", columns))
        self.words = columns["words"]
        self.scores = Scores(section("scores", columns))
        # Which contexts of this level extend each context of the level before, and by what word.
        is_first = "earliest_words" not in columns
        self.extensions = None if is_first else Offsets(section("extensions", columns))
        self.earliest_words = memoryview(b"") if is_first else columns["earliest_words"].data


@dataclass(slots=True)
class Terms:
    """The distribution of the next token after one context."""

    spans: list[
        tuple[_Level, int, int, float]
    ]  # each known context's rows and weight, longest first
    unigrams: Floats
    backoff_mass: float  # the weight that is left for single words

    def longer(self, share: float) -> Iterator[tuple[Integers, Floats]]:
        """The words and `share` of their scores, for each context but the empty one."""
        for level, start, stop, weight in self.spans:
            scores = level.scores.values * (share * weight)
            yield level.words[start:stop], scores.take(level.scores.codes[start:stop])

    def probability(self, word: int) -> float:
        probability: float = self.unigrams.item(word) * self.backoff_mass
        for level, start, stop, weight in self.spans:
            row = bisect_left(level.words.data, word, start, stop)
            if row < stop and level.words.item(row) == word:
                probability += weight * level.scores.values.item(level.scores.codes.item(row))
        return probability

    def favourite(self) -> int:
        """The word with the largest single term, which is nearly always the likeliest."""
        best, word = 0.0, 0
        for level, start, stop, weight in self.spans:
            # A long list of followers with little weight holds no favourite worth the search.
            if weight > max(best, 0.1):
                row = start + int(level.scores.codes[start:stop].argmax())
                term = weight * level.scores.values.item(level.scores.codes.item(row))
                best, word = max((best, word), (term, level.words.item(row)))
        return word


class Trie:
    """An n-gram model's probabilities, by context."""

    def __init__(self, columns: Columns) -> None:
        self.unigrams: Floats = columns["unigrams"]
        # A phrase looks ahead to the context that the next word then has, and contexts recur.
        self.terms = lru_cache(maxsize=2048)(self._terms)
        self._levels: list[_Level] = []
        while level := section(str(len(self._levels) + 1), columns):
            self._levels.append(_Level(level))

    @property
    def order(self) -> int:
        return len(self._levels) + 1

    @property
    def ngram_counts(self) -> list[int]:
        return [len(self.unigrams), *(len(level.words) for level in self._levels)]

    def probabilities(self, contexts: NDArray[np.intp], words: NDArray[np.intp]) -> Floats:
        """Of many words at once. Row n of `contexts` has the token n + 1 places before each."""
        found: Floats = self.unigrams[words]
        live = nodes = np.arange(len(words))
        for level, earlier in zip(self._levels, contexts, strict=False):
            earlier = earlier[live]
            if level.extensions is None:
                nodes, is_known = earlier, earlier != NO_TOKEN
            else:
                earliest = np.asarray(level.earliest_words)
                nodes, is_known = _search(earliest, level.extensions.spans(nodes), earlier)
            live, nodes = live[is_known], nodes[is_known]
            rows, was_seen = _search(level.words, level.successors.spans(nodes), words[live])
            found[live] *= level.backoffs.values[level.backoffs.codes[nodes]]
            found[live[was_seen]] += level.scores.values[level.scores.codes[rows[was_seen]]]
        return found

    def _terms(self, context: tuple[int, ...]) -> Terms:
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

        spans = []
        weight = 1.0
        for level, node in reversed(path):
            start, stop = level.successors.span(node)
            if start < stop:
                spans.append((level, start, stop, weight))
            weight *= level.backoffs.values.item(level.backoffs.codes.item(node))
        return Terms(spans, self.unigrams, weight)


def _search(
    column: Integers, spans: NDArray[np.intp], wanted: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Binary searches in many ranges at once: each row, and whether it has the wanted value."""
    starts, stops = spans
    if not len(column):
        return starts, starts < 0
    rows, sizes = starts.copy(), stops - starts
    for _ in range(int(sizes.max(initial=1) - 1).bit_length()):
        half = sizes >> 1
        rows += half * (column.take(rows + half, mode="clip") <= wanted)
        sizes -= half
    return rows, (column.take(rows, mode="clip") == wanted) & (starts < stops)
