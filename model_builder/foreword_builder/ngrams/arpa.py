"""Writes the unquantised n-grams in the ARPA format, which other tools read."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Integers
from foreword.prediction.model.word_list import LINE_ID, UNKNOWN_ID
from foreword_builder.ngrams.levels import Level
from foreword_builder.ngrams.smoothing import Smoothing

_LINES_AT_ONCE = 200_000
_NEVER = -99  # the format's logarithm of 0
# Other tools start with an empty line, or with another token.
ARPA_OPENING = rb"\\data\\\n(ngram \d=\d+\n)+\n\\1-grams:\n-99\t<s>"


def arpa_text(levels: list[Level], smoothing: Smoothing, forms: list[str]) -> Iterator[bytes]:
    table = _Table(levels, smoothing)
    names = np.array(forms, object)
    names[[LINE_ID, UNKNOWN_ID]] = "</s>", "<unk>"
    listed = table.ngrams()
    counts = [f"ngram {n}={len(rows) + (n == 1)}\n" for n, rows in enumerate(listed, 1)]
    yield "".join(["\\data\\\n", *counts]).encode()
    for order, every in enumerate(listed, 1):
        yield f"\n\\{order}-grams:\n".encode()
        for start in range(0, len(every), _LINES_AT_ONCE):
            rows = every[start : start + _LINES_AT_ONCE]
            words = names[rows]
            columns = [np.log10(table.probabilities(rows)).round(6).tolist(), words]
            backoffs = np.log10(table.backoffs(rows)).round(6)
            if order == 1 and start == 0:
                # One token both ends a line and starts the next; the format has two.
                yield f"{_NEVER}\t<s>{f'{chr(9)}{backoffs[LINE_ID]}' * bool(levels)}\n".encode()
            elif order > 1:
                words[rows[:, 0] == LINE_ID, 0] = "<s>"
            backoffs[rows[:, -1] == LINE_ID] = 0
            columns[1] = list(map(" ".join, words.tolist()))
            columns += [backoffs.tolist()] * (order < len(listed))
            yield "".join(
                "\t".join(map(str, line)) + "\n" for line in zip(*columns, strict=True)
            ).encode()
    yield b"\n\\end\\\n"


class _Table:
    """A table for looking many n-grams up at once. Each is a row of ids, the earliest first."""

    def __init__(self, levels: list[Level], smoothing: Smoothing) -> None:
        self._levels, self._unigrams = levels, smoothing.unigrams
        self._backoffs = list(map(smoothing.backoffs, levels))
        self._context_keys = [_keys(level.parents, level.earliest_words) for level in levels]
        self._ngram_keys = [_keys(level.contexts, level.words) for level in levels]

    def ngrams(self) -> list[Integers]:
        """The stored ones, and their beginnings and ends, which the format wants listed too."""
        singles = np.arange(len(self._unigrams), dtype=np.uint32)[:, np.newaxis]
        listed, contexts = [singles], singles
        for at, level in enumerate(self._levels):
            if at:
                contexts = np.column_stack([level.earliest_words, contexts[level.parents]])
            listed.append(np.column_stack([contexts[level.contexts], level.words]))
        for at in range(len(listed) - 2, 0, -1):
            rows = np.vstack([listed[at], listed[at + 1][:, 1:], listed[at + 1][:, :-1]])
            rows = rows[np.lexsort(rows.T)]
            listed[at] = rows[np.append(True, (rows[1:] != rows[:-1]).any(axis=1))[: len(rows)]]
        return list(listed)

    def probabilities(self, rows: Integers) -> NDArray[np.float64]:
        found = self._unigrams[rows[:, -1]].astype(np.float64)
        for at, contexts in enumerate(self._contexts(rows[:, :-1])):
            ngrams = _find(self._ngram_keys[at], _keys(contexts, rows[:, -1]))
            found = (
                _at(self._levels[at].shares, ngrams, 0)
                + _at(self._backoffs[at], contexts, 1) * found
            )
        return found

    def backoffs(self, rows: Integers) -> NDArray[np.float64]:
        if rows.shape[1] > len(self._levels):
            return np.ones(len(rows))
        *_, contexts = self._contexts(rows)
        return _at(self._backoffs[rows.shape[1] - 1], contexts, 1)

    def _contexts(self, rows: Integers) -> Iterator[NDArray[np.int64]]:
        """For each length, each row's context of that length; -1 if there is none."""
        contexts = np.zeros(len(rows), np.int64)
        for at, words in enumerate(rows.T[::-1]):
            contexts = (
                _find(self._context_keys[at], _keys(contexts, words))
                if at
                else words.astype(np.int64)
            )
            yield contexts


def _keys(parents: Integers, words: Integers) -> NDArray[np.int64]:
    return parents.astype(np.int64) << 32 | words


def _find(keys: NDArray[np.int64], wanted: NDArray[np.int64]) -> NDArray[np.int64]:
    places = keys.searchsorted(wanted)
    return np.where(_at(keys, np.where(places < len(keys), places, -1), -1) == wanted, places, -1)


def _at(values: NDArray[Any], places: NDArray[np.int64], otherwise: int) -> NDArray[Any]:
    found = np.full(len(places), otherwise, np.result_type(values, np.int64))
    found[places >= 0] = values[places[places >= 0]]
    return found
