"""The n-gram trie: each context has the words that follow it, and some of those are contexts too.

Probabilities are stored in interpolated form,

    P(word | context) = score(context, word) + backoff(context) * P(word | shorter context)

so the terms come from each ending of the context that the trie has.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import (
    Floats,
    Integers,
    Offsets,
    RankedBits,
    section,
    unpack_floats,
)
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.trie_scores import read_scores

HIGHEST_ORDER = 6
NO_TOKEN = -1
_Numbers = NDArray[np.intp]


class _Level:
    """All contexts of one length, and the n-grams that continue them.

    Contexts of one word are numbered by that word. A longer one is an n-gram of the level before,
    and is numbered by its rank among those that are contexts.
    """

    def __init__(self, columns: Columns) -> None:
        self.backoffs = read_scores(section("backoffs", columns))
        self.successors = Offsets(section("successors", columns))
        self.words = columns["words"]
        self.word_at = self.words.data
        self.scores = read_scores(section("scores", columns))
        self.is_context = RankedBits(columns.get("is_context", np.zeros(0, "<u8")))


# A context's level, the start and the stop of its rows, and a weight.
_Span = tuple[_Level, int, int, float]


@dataclass(slots=True)
class Terms:
    """The distribution of the next token after one context."""

    spans: list[_Span]  # of each known context, longest first
    unigrams: Floats
    backoff_mass: float  # the weight that is left for single words

    def longer(self, share: float) -> Iterator[tuple[Integers, Floats]]:
        """The words and `share` of their scores, for each context but the empty one."""
        for level, start, stop, weight in self.spans:
            yield level.words[start:stop], level.scores.of_context(start, stop, share * weight)

    def masses(self) -> list[float]:
        """About what the scores of each context add up to."""
        weights = [*(span[-1] for span in self.spans), self.backoff_mass]
        return [max(weight - rest, 1e-6) for weight, rest in pairwise(weights)]

    def probability(self, word: int) -> float:
        probability: float = self.unigrams.item(word) * self.backoff_mass
        for level, start, stop, weight in self.spans:
            row = bisect_left(level.word_at, word, start, stop)
            if row < stop and level.word_at[row] == word:
                probability += weight * level.scores.one(row, stop - start)
        return probability

    def favourite(self) -> int:
        """The word with the largest single term, which is nearly always the likeliest."""
        best, word = 0.0, 0
        for level, start, stop, weight in self.spans:
            # A long list of followers with little weight holds no favourite worth the search.
            if weight > max(best, 0.1):
                row = level.scores.best_row(start, stop)
                term = weight * level.scores.one(row, stop - start)
                if term > best:
                    best, word = term, level.word_at[row]
        return word


class Trie:
    """An n-gram model's probabilities, by context."""

    def __init__(self, columns: Columns) -> None:
        self.unigrams = unpack_floats(columns["unigrams"])
        self.ngram_counts: list[int] = columns["counts"].tolist()
        self.order = len(self.ngram_counts)
        self._levels = [_Level(section(str(length), columns)) for length in range(1, self.order)]
        # A phrase looks ahead to the context that the next word then has, and contexts recur.
        self.terms = lru_cache(maxsize=2048)(self._terms)
        # Each context is one step from a context of the word before.
        self._span = lru_cache(maxsize=4096)(self._find_span)

    def probabilities(self, contexts: _Numbers, words: _Numbers) -> Floats:
        """Of many words at once. Row n of `contexts` has the token n + 1 places before each."""
        found: Floats = self.unigrams[words]
        count = len(words)
        tokens = np.vstack([words, contexts[: len(self._levels)]]).ravel()
        # A walk starts at each token of a context, and goes a row up at each level.
        places = np.flatnonzero(tokens[count:] != NO_TOKEN)
        nodes = tokens[count:][places]
        for level in self._levels:
            # Neighbouring words have most of their steps in common.
            nodes, wanted, step_of = _distinct(nodes, tokens[places])
            starts, stops = level.successors.spans(nodes)
            sizes = stops - starts
            rows, was_seen = _search(level.words, starts, sizes, wanted)

            arrived = places.searchsorted(count)
            done, steps = places[:arrived], step_of[:arrived]
            found[done] *= level.backoffs.many(nodes, sizes)[steps]
            if not was_seen.any():
                break
            found[done] += (level.scores.many(rows, sizes) * was_seen)[steps]
            if arrived == len(places):
                break

            nodes = np.where(was_seen, level.is_context.ranks(rows), -1)[step_of[arrived:]]
            goes_on = nodes >= 0
            places, nodes = places[arrived:][goes_on] - count, nodes[goes_on]
        return found

    def _terms(self, context: tuple[int, ...]) -> Terms:
        spans = []
        weight = 1.0
        for length in range(min(len(context), self.order - 1), 0, -1):
            if span := self._span(context[-length:]):
                level, start, stop, backoff = span
                if start < stop:
                    spans.append((level, start, stop, weight))
                weight *= backoff
        return Terms(spans, self.unigrams, weight)

    def _find_span(self, context: tuple[int, ...]) -> _Span | None:
        """With its back-off as the weight."""
        node = word = context[-1]
        if len(context) > 1:
            if not (before := self._span(context[:-1])):
                return None
            level, start, stop, _ = before
            row = bisect_left(level.word_at, word, start, stop)
            if row == stop or level.word_at[row] != word:
                return None
            if (node := level.is_context.rank(row)) < 0:
                return None
        level = self._levels[len(context) - 1]
        start, stop = level.successors.span(node)
        return level, start, stop, level.backoffs.one(node, stop - start)


def _distinct(nodes: _Numbers, words: _Numbers) -> tuple[_Numbers, _Numbers, _Numbers]:
    """The distinct pairs' nodes and words, and which pair each given one is."""
    order = ((nodes << 32) + words).argsort()
    nodes, words = nodes[order], words[order]
    is_new = np.empty(len(order), np.bool_)
    is_new[:1] = True
    is_new[1:] = (nodes[1:] != nodes[:-1]) | (words[1:] != words[:-1])
    numbers = np.empty_like(order)
    numbers[order] = is_new.cumsum() - 1
    firsts = is_new.nonzero()[0]
    return nodes[firsts], words[firsts], numbers


def _search(
    column: Integers, starts: _Numbers, sizes: _Numbers, wanted: _Numbers
) -> tuple[_Numbers, NDArray[np.bool_]]:
    """Binary searches in many ranges at once: each row, and whether it has the wanted value."""
    if not len(column):
        return starts, starts < 0
    # An empty range gets a row that exists too.
    rows = starts - (sizes == 0)
    bits = np.arange(int(sizes.max(initial=1) - 1).bit_length())[:, np.newaxis]
    # Comparing within one type is quicker. It garbles NO_TOKEN, which the last line tells apart.
    narrow = wanted.astype(column.dtype)
    for halves in (((sizes - 1) >> bits) + 1) >> 1:
        rows += halves * (column.take(rows + halves) <= narrow)
    return rows, (column.take(rows) == wanted) & (sizes > 0)
