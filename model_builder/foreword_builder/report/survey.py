"""The figures of the report, for each source and for all of them."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.word_list import LINE_ID
from foreword.prediction.text.languages import language_for
from foreword.prediction.text.tokens import is_word
from foreword_builder.corpus.numbering import Tokens
from foreword_builder.corpus.reading import Corpus
from foreword_builder.scratch import Scratch

ORDERS = range(1, 5)
TOP = 15
LONGEST_LINE_SHOWN = 150
# Four of the commonest words fit one 64-bit key. 0 stands for anything else.
_RANKED = 2**16 - 1
_MEMORY_PER_KEY = 100

Counts = NDArray[np.int64]
Keys = NDArray[np.uint64]
# Is given a source's name, an order, and some of its n-grams with their counts.
Export = Callable[[str, int, Iterable[tuple[str, int]]], None]


@dataclass
class Survey:
    """The counts that a report shows of one source."""

    name: str
    size: int
    foreign_lines: int
    removed: Counter[str]
    line_lengths: Counts  # how many lines have 0, 1, 2… words; the last is for all longer ones
    frequencies: Counts  # of the distinct words, the commonest first
    # By order, and by whether stop words are allowed.
    top: dict[tuple[int, bool], list[tuple[int, str]]] = field(default_factory=dict)

    @property
    def lines(self) -> int:
        return int(self.line_lengths.sum())

    @property
    def words(self) -> int:
        return int(self.frequencies.sum())

    @property
    def seen_once(self) -> float:
        return float((self.frequencies == 1).mean())

    @property
    def foreign_share(self) -> float:
        dropped = self.removed["foreign lines"] + self.removed["offensive lines"]
        return self.foreign_lines / (self.lines + dropped)

    def words_to_cover(self, share: float) -> int:
        return int(self.frequencies.cumsum().searchsorted(share * self.words)) + 1


class Surveyor:
    """A counter of lower-case words, and of runs of words with no mark among them."""

    def __init__(
        self, corpus: Corpus, language: str, scratch: Scratch, export: Export | None
    ) -> None:
        self._corpus, self._scratch, self._export = corpus, scratch, export
        numbers = {"": 0}
        lowered = (spelling.lower() * is_word(spelling) for spelling in corpus.spellings)
        self._word_of = np.array([numbers.setdefault(word, len(numbers)) for word in lowered])
        self._words = np.array(list(numbers), object)
        self._is_stop = np.fromiter(
            map(set(language_for(language).stop_words.split()).__contains__, numbers), np.bool_
        )

    def survey(self, advance: Callable[[int], None]) -> list[Survey]:
        """All the sources together come first."""
        parts = self._corpus.parts
        overall = Survey(
            "All sources",
            sum(part.size for part in parts),
            sum(part.foreign_lines for part in parts),
            sum((part.removed for part in parts), Counter()),
            np.zeros(LONGEST_LINE_SHOWN + 1, np.int64),
            np.zeros(len(self._words), np.int64),
        )
        surveys = [overall]
        for part in parts:
            lengths, counts = self._count_words(part.tokens)
            overall.line_lengths += lengths
            overall.frequencies += counts
            surveys.append(
                Survey(
                    part.source.path.name,
                    part.size,
                    part.foreign_lines,
                    +part.removed,
                    lengths,
                    counts,
                )
            )
            self._rank_words(surveys[-1])
        commonest = np.append(0, self._rank_words(overall)[:_RANKED])
        advance(1)
        for order in ORDERS[1:]:
            self._count_ngrams(order, surveys, commonest)
            advance(1)
        return surveys

    def _count_words(self, blocks: Iterable[Tokens]) -> tuple[Counts, Counts]:
        lengths, counts = (
            np.zeros(LONGEST_LINE_SHOWN + 1, np.int64),
            np.zeros(len(self._words), np.int64),
        )
        for block in blocks:
            words = self._word_of[block]
            np.add.at(counts, words, 1)
            in_lines = np.add.reduceat(words > 0, np.flatnonzero(block == LINE_ID), dtype=np.int64)
            np.add.at(lengths, np.minimum(in_lines, LONGEST_LINE_SHOWN), 1)
        counts[0] = 0
        return lengths, counts

    def _rank_words(self, survey: Survey) -> NDArray[np.intp]:
        ranked = np.argsort(-survey.frequencies, kind="stable")[
            : np.count_nonzero(survey.frequencies)
        ]
        survey.frequencies = survey.frequencies[ranked]
        self._note(
            survey,
            1,
            survey.frequencies,
            self._is_stop[ranked],
            lambda rows: self._words[ranked[rows]].tolist(),
        )
        return ranked

    def _count_ngrams(self, order: int, surveys: list[Survey], commonest: NDArray[np.intp]) -> None:
        ranks = np.zeros(len(self._words), np.uint16)
        ranks[commonest] = np.arange(len(commonest))
        ranks = ranks[self._word_of]
        # Keys are dealt out by a hash, so that each pile can be counted in memory.
        piles = math.ceil(surveys[0].words * _MEMORY_PER_KEY / self._scratch.memory)
        spools = [[self._scratch.spool() for _ in self._corpus.parts] for _ in range(piles)]
        for source, part in enumerate(self._corpus.parts):
            for keys in self._scratch.map(lambda block: _keys(ranks[block], order), part.tokens):
                pile_of = (keys % 65_521 % piles).astype(np.uint16)
                stops = np.bincount(pile_of, minlength=piles).cumsum()[:-1]
                for pile, some in enumerate(np.split(keys[pile_of.argsort(kind="stable")], stops)):
                    spools[pile][source].append(some)
        for by_source in spools:
            for survey, keys in zip(
                surveys, _all_then_each([np.concatenate(list(s)) for s in by_source]), strict=True
            ):
                keys, counts = np.unique(keys, return_counts=True)
                keys, counts = keys[counts > 1], counts[counts > 1]
                words = commonest[keys.astype(">u8").view(">u2").reshape(-1, 4)[:, -order:]]
                self._note(
                    survey,
                    order,
                    counts,
                    self._is_stop[words].any(axis=1),
                    partial(self._phrases, words),
                )
            for spool in by_source:
                spool.remove()

    def _phrases(self, words: NDArray[np.intp], rows: NDArray[np.intp]) -> list[str]:
        return list(map(" ".join, self._words[words[rows]].tolist()))

    def _note(
        self,
        survey: Survey,
        order: int,
        counts: Counts,
        has_stop: NDArray[np.bool_],
        texts: Callable[[NDArray[np.intp]], list[str]],
    ) -> None:
        ranked = np.argsort(-counts, kind="stable")
        for allows_stop, rows in ((True, ranked[:TOP]), (False, ranked[~has_stop[ranked]][:TOP])):
            found = [
                *survey.top.get((order, allows_stop), []),
                *zip(counts[rows].tolist(), texts(rows), strict=True),
            ]
            survey.top[order, allows_stop] = sorted(found, key=lambda pair: (-pair[0], pair[1]))[
                :TOP
            ]
        if self._export:
            for rows in np.array_split(ranked, len(ranked) // 100_000 + 1):
                self._export(
                    survey.name, order, zip(texts(rows), counts[rows].tolist(), strict=True)
                )


def _keys(ranks: NDArray[np.uint16], order: int) -> Keys:
    count = max(0, len(ranks) - order + 1)
    keys, whole = np.zeros(count, np.uint64), np.ones(count, np.bool_)
    for at in range(order):
        keys = keys << np.uint64(16) | ranks[at : at + count]
        whole &= ranks[at : at + count] > 0
    return keys[whole]


def _all_then_each(arrays: list[Keys]) -> Iterator[Keys]:
    yield np.concatenate(arrays)
    yield from arrays
