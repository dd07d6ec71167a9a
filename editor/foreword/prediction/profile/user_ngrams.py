"""What a writer tends to write: each token with the four before it, and a weight that fades."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import xxhash
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.model_file import Columns
from foreword.prediction.profile.store import Word
from foreword.prediction.text.tokens import LINE, is_word
from foreword.storage.versioned import checked

LONGEST_CONTEXT = 4
MOST_ROWS = 150_000
MOST_DIGESTS = 50_000
# A habit's weight halves with every so many tokens written.
HALF_LIFE = 200_000
_HEAVIEST = 1e9
_WIDTH = LONGEST_CONTEXT + 1
# A shorter line, such as a sign-off, is meant to count each time that it is written.
_SHORTEST_COUNTED_ONCE = 12


class TokenPassage(NamedTuple):
    """A passage as the profile stores it."""

    lines: list[list[str]]
    lead: list[str]  # the tokens before it, which are only context
    ends_line: bool


@dataclass(frozen=True, eq=False)
class UserNgrams:
    """The writer's weighted 5-grams in one language. Immutable: a change makes a new one."""

    words: list[str] = field(default_factory=list)
    # Indexes into `words`: the context from its last token back, then the token that followed.
    # Sorted, so that each longer context is a range within the shorter one's.
    columns: NDArray[np.uint32] = field(default_factory=lambda: np.zeros((_WIDTH, 0), "<u4"))
    weights: Floats = field(default_factory=lambda: np.zeros(0, "<f4"))
    # Of passages already learned, oldest first, so that none counts twice.
    digests: NDArray[np.uint64] = field(default_factory=lambda: np.zeros(0, "<u8"))

    def to_stored(self) -> dict[str, Any]:
        arrays: Columns = {
            "columns": self.columns,
            "weights": self.weights,
            "digests": self.digests,
        }
        return {"words": self.words, **{name: data.tobytes() for name, data in arrays.items()}}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        weights = np.frombuffer(stored["weights"], "<f4")
        columns = np.frombuffer(stored["columns"], "<u4").reshape(_WIDTH, len(weights))
        if columns.size and columns.max() >= len(stored["words"]):
            raise ValueError("a row names a word that is not there")
        if not ((weights >= 0) & (weights < _HEAVIEST)).all():
            raise ValueError("a weight is out of range")
        words = checked(list[Word], stored["words"])
        return cls(words, columns, weights, np.frombuffer(stored["digests"], "<u8"))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def uses(self) -> Floats:
        """For each of `words`."""
        return np.bincount(self.columns[-1], self.weights, len(self.words)).astype(np.float32)

    def prepared(self) -> Self:
        """With the tables that the next key would otherwise wait for."""
        _ = self.numbers, self.uses
        return self

    def word_uses(self) -> dict[str, float]:
        pairs = zip(self.words, self.uses.tolist(), strict=True)
        return {word: uses for word, uses in pairs if is_word(word)}

    @cached_property
    def _context_columns(self) -> list[memoryview]:
        return [column.data for column in self.columns[:-1]]

    def spans(self, context: Sequence[str]) -> list[slice]:
        """The rows that follow the last one, two and more tokens of `context`."""
        spans = []
        start, stop = 0, len(self.weights)
        for column, token in zip(self._context_columns, reversed(context), strict=False):
            number = self.numbers.get(token, -1)
            start = bisect_left(column, number, start, stop)
            stop = bisect_right(column, number, start, stop)
            if start == stop:
                break
            spans.append(slice(start, stop))
        return spans

    def with_passages(self, passages: Sequence[TokenPassage]) -> Self:
        """A passage counts once, and so does each long line, however often it comes."""
        seen, digests = set(self.digests.tolist()), []

        def is_new(parts: list[str]) -> bool:
            digest = xxhash.xxh3_64_intdigest(" ".join(parts).encode(errors="replace"))
            if digest in seen:
                return False
            seen.add(digest)
            digests.append(digest)
            return True

        numbers = dict(self.numbers)
        parts = []
        for lines, lead, ends_line in passages:
            if not (lines and is_new([LINE, *map(" ".join, lines)])):
                continue
            kept = [line for line in lines if len(line) < _SHORTEST_COUNTED_ONCE or is_new(line)]
            if tokens := [token for line in kept for token in (LINE, *line)][1:]:
                context = ([LINE] * LONGEST_CONTEXT + lead)[-LONGEST_CONTEXT:]
                padded = context + tokens + [LINE] * ends_line
                ids = np.array([numbers.setdefault(token, len(numbers)) for token in padded], "<u4")
                windows = np.lib.stride_tricks.sliding_window_view(ids, _WIDTH)
                parts.append(windows.T[[*range(LONGEST_CONTEXT - 1, -1, -1), LONGEST_CONTEXT]])
        if not digests:
            return self
        written = sum(part.shape[1] for part in parts)
        fading = np.exp2(-np.arange(written, -1, -1, dtype="<f4") / HALF_LIFE)
        return replace(
            self,
            words=list(numbers),
            columns=np.hstack([self.columns, *parts]),
            weights=np.concatenate([self.weights * fading[0], fading[1:]]),
            digests=np.append(self.digests, np.array(digests, "<u8"))[-MOST_DIGESTS:],
        )._tidied()

    def merged_into(self, other: UserNgrams) -> Self:
        """Where both have a row the heavier counts, so that importing twice changes nothing."""
        numbers = dict(self.numbers)
        theirs = np.array([numbers.setdefault(word, len(numbers)) for word in other.words], "<u4")
        unseen = other.digests[~np.isin(other.digests, self.digests)]
        return replace(
            self,
            words=list(numbers),
            columns=np.hstack([self.columns, theirs[other.columns]]),
            weights=np.concatenate([self.weights, other.weights]),
            digests=np.append(unseen, self.digests)[-MOST_DIGESTS:],
        )._tidied(np.maximum)

    def without(self, is_gone: Callable[[str], bool]) -> Self:
        gone = np.fromiter(map(is_gone, self.words), np.bool_)
        if not gone.any():
            return self
        kept = ~gone[self.columns].any(axis=0)
        # The digests go too: some are of passages with the word, which may be written again.
        return type(self)(self.words, self.columns[:, kept], self.weights[kept])._tidied()

    def _tidied(self, combine: np.ufunc = np.add) -> Self:
        """Sorted, each row once, within the bound, and without words that no row names."""
        if not len(self.weights):
            return type(self)(digests=self.digests)
        order = np.lexsort(self.columns[::-1])
        columns = self.columns[:, order]
        firsts = np.flatnonzero(np.append(True, (columns[:, 1:] != columns[:, :-1]).any(axis=0)))
        weights = combine.reduceat(self.weights[order], firsts)
        kept = np.sort(np.argsort(weights)[-MOST_ROWS:]) if len(firsts) > MOST_ROWS else slice(None)
        columns = columns[:, firsts[kept]]
        used = np.bincount(columns.ravel(), minlength=len(self.words)) > 0
        return replace(
            self,
            words=[
                word for word, is_used in zip(self.words, used.tolist(), strict=True) if is_used
            ],
            columns=np.ascontiguousarray((used.cumsum() - 1).astype("<u4")[columns]),
            weights=weights[kept],
        )
