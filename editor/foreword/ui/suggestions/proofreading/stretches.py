"""What has been found in a document, by stretches, so that an edit outdates only those near it."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

_LENGTH = 6000


class Doubt(NamedTuple):
    """A finding, placed as Qt counts, with the text that it is about."""

    start: int
    end: int
    text: str
    replacements: tuple[str, ...]
    kind: str
    language: str

    @property
    def is_misspelling(self) -> bool:
        return self.kind == "misspelling"

    def moved(self, by: int) -> Doubt:
        return self._replace(start=self.start + by, end=self.end + by)


@dataclass(eq=False, slots=True)
class Stretch:
    """A part of the document that is checked in one go."""

    start: int
    length: int
    found: list[Doubt] = field(default_factory=list)  # placed from its start
    is_placed: bool = False  # else its text has changed, and `found` is good only for a count
    is_fresh: bool = False  # else something else has changed that may alter what is found
    is_deep: bool = False  # whether the network has had its say
    edition: int = 0  # a result for an earlier one is dropped

    @property
    def stop(self) -> int:
        return self.start + self.length

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt.moved(self.start) for doubt in self.found] if self.is_placed else []

    def outdate(self) -> None:
        self.is_fresh = self.is_deep = False
        self.edition += 1


class Stretches:
    """The stretches of one document, in order and without gaps."""

    def __init__(self, length: int) -> None:
        self.all = _cut(0, length)

    @property
    def count(self) -> int:
        return sum(len(stretch.found) for stretch in self.all)

    @property
    def are_placed(self) -> bool:
        return all(stretch.is_placed for stretch in self.all)

    def count_before(self, position: int) -> int:
        *earlier, last = self.between(0, position)
        return sum(len(s.found) for s in earlier) + sum(d.start < position for d in last.doubts)

    def between(self, start: int, stop: int) -> list[Stretch]:
        return self.all[self._index(start) : self._index(stop) + 1]

    def doubts(self, start: int, stop: int) -> Iterator[Doubt]:
        for stretch in self.between(start, stop):
            yield from (d for d in stretch.doubts if start <= d.end and d.start <= stop)

    def follow_edit(self, start: int, stop: int, growth: int) -> None:
        """The text from `start` to `stop` became longer by `growth`."""
        first, last = self._index(start), self._index(stop)
        old = self.all[first : last + 1]
        for stretch in old:
            stretch.outdate()
        if growth:
            for stretch in self.all[last + 1 :]:
                stretch.start += growth
        self.all[first : last + 1] = new = _cut(old[0].start, old[-1].stop + growth)
        for was, now in zip(old, new, strict=False):
            now.found = was.found

    def outdate(self, start: int, stop: int) -> None:
        for stretch in self.between(start, stop):
            stretch.outdate()

    def forget(self) -> None:
        """What another model found is not even good for a count."""
        for stretch in self.all:
            stretch.found, stretch.is_placed = [], False

    def drop(self, is_unwanted: Callable[[int, Doubt], bool]) -> None:
        """`is_unwanted` gets each doubt with its start in the document."""
        for stretch in self.all:
            stretch.found = [
                d for d in stretch.found if not is_unwanted(stretch.start + d.start, d)
            ]

    def _index(self, position: int) -> int:
        return max(0, bisect_right(self.all, position, key=attrgetter("start")) - 1)


def _cut(start: int, stop: int) -> list[Stretch]:
    count = max(1, round((stop - start) / _LENGTH))
    edges = [start + (stop - start) * number // count for number in range(count + 1)]
    return [Stretch(edges[n], edges[n + 1] - edges[n]) for n in range(count)]
