"""Shares each first token's probability among its words, by their later tokens where it matters."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.deep.network import Path
from foreword.prediction.deep.pieces import Pieces
from foreword.prediction.model.columns import Floats

_SAMPLE = 2000
_MOST_IN_A_GROUP = 40
_OTHERS_IN_A_GROUP = 0.2  # of their score, for the words that are too unlikely to look at
_FOR_EACH_UNREAD_TOKEN = 0.6
_OWNS_ITS_TOKEN = 0.7  # the share by the n-grams, from which a word of one token is left alone


@dataclass
class Spellings:
    """A list of words, each written in one way, with its probability by each model."""

    text: Callable[[int], str]  # with its space and its capital
    first_tokens: NDArray[np.int32]
    by_ngrams: Floats
    by_network: Floats
    rows: NDArray[np.intp] | slice  # those that the typed letters start


class Entry(NamedTuple):
    """One word of one list."""

    score: float
    part: int
    row: int
    text: str


class WholeWords:
    """The scores of all words at one place, which get better as the network reads more of them."""

    def __init__(
        self,
        parts: Sequence[Spellings],
        pieces: Pieces,
        first: Floats,
        totals: Floats,
        share: float,
    ) -> None:
        """`first` has each token's probability, and `totals` that of its words by the n-grams."""
        self.parts, self._pieces, self._share = parts, pieces, share
        self._first, self._totals = first, totals
        self.following: dict[Path, Floats] = {}

    def mixed(self, part: Spellings, rows: NDArray[np.intp] | slice = slice(None)) -> Floats:
        mixed: Floats = part.by_ngrams[rows] * np.float32(1 - self._share)
        mixed += part.by_network[rows] * np.float32(self._share)
        return mixed

    def leaders(self, count: int, has_capital: bool) -> list[Entry]:
        """The likeliest words that the typed letters start."""
        found = []
        for number, part in enumerate(self.parts):
            scores = self.mixed(part, part.rows)
            best = _best(scores, 2 * count)
            for at, row in zip(
                best, _rows(part.rows, np.array(best, np.intp)).tolist(), strict=True
            ):
                is_word = part.first_tokens[row] < len(self._first)
                if is_word and not ((text := part.text(row)).islower() and has_capital):
                    found.append(Entry(scores.item(at), number, row, text))
        return sorted(found, reverse=True)[:count]

    def entry(self, word: int) -> Entry:
        """Of a word of the first list."""
        part = self.parts[0]
        return Entry(self.mixed(part, slice(word, word + 1)).item(), 0, word, part.text(word))

    def unread(self, leaders: Sequence[Entry]) -> Iterator[Path]:
        """What the network must read to tell the probability of each."""
        for entry in leaders:
            path, part = self._pieces.path(entry.text), self.parts[entry.part]
            is_shared = part.by_ngrams[entry.row] < _OWNS_ITS_TOKEN * self._totals[path[0]]
            needed = path[:-1] or path * bool(is_shared)
            if needed and needed not in self.following:
                yield needed

    def rescore(self) -> None:
        """The words that the typed letters start, as far as the network has read them."""
        tokens = [path[0] for path in self.following if len(path) == 1]
        groups: dict[int, list[Entry]] = defaultdict(list)
        for number, part in enumerate(self.parts):
            firsts = part.first_tokens[part.rows]
            for token in tokens:
                rows = _rows(part.rows, np.flatnonzero(firsts == token))
                scores = part.by_ngrams[rows]
                ratio = self._first[token] / (self._totals[token] + 1e-12)
                part.by_network[rows] = scores * ratio * _OTHERS_IN_A_GROUP
                for at in _best(scores, _MOST_IN_A_GROUP):
                    row = rows.item(at)
                    groups[token].append(Entry(scores.item(at), number, row, part.text(row)))
        for entries in groups.values():
            self._share_out(sorted(entries, reverse=True)[:_MOST_IN_A_GROUP])

    def _share_out(self, entries: list[Entry]) -> None:
        """Words that the network cannot yet tell apart share as the n-grams would have it."""
        walks = [self._walk(self._pieces.path(entry.text)) for entry in entries]
        totals: dict[Path, float] = defaultdict(float)
        for entry, (read, _) in zip(entries, walks, strict=True):
            totals[read] += entry.score
        for entry, (read, chance) in zip(entries, walks, strict=True):
            self.parts[entry.part].by_network[entry.row] = chance * entry.score / totals[read]

    def _walk(self, path: Path) -> tuple[Path, float]:
        """The tokens whose probability is known, and that probability."""
        chance = self._first.item(path[0])
        for at in range(1, len(path) + 1):
            if (following := self.following.get(path[:at])) is None:
                return path[:at], chance * _FOR_EACH_UNREAD_TOKEN ** (len(path) - at)
            chance *= (
                following.item(path[at]) if at < len(path) else self._pieces.ends_word(following)
            )
        return path, chance


def _best(scores: Floats, count: int) -> list[int]:
    """The places of the highest that are above 0."""
    # In a long list, a sample's best rules out most of it more quickly than a sort would.
    sample = scores[:: 1 + len(scores) // _SAMPLE]
    floor = np.partition(sample, -count)[-count] if len(sample) > count else 0
    [places] = np.nonzero(scores >= max(floor, 1e-30))
    best: list[int] = places[np.argsort(-scores[places])[:count]].tolist()
    return best


def _rows(rows: NDArray[np.intp] | slice, places: NDArray[np.intp]) -> NDArray[np.intp]:
    found: NDArray[np.intp] = rows.start + places if isinstance(rows, slice) else rows[places]
    return found
