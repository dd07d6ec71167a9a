"""A copy of a document that follows its edits, so that slow work on it needs no help from Qt."""

from typing import NamedTuple

SEPARATOR = "\u2029"


class Edit(NamedTuple):
    """Whole lines that replace `replaced` old ones from line `first` on."""

    first: int
    replaced: int
    text: str  # with SEPARATOR between its lines
    odd_ends: list[tuple[int, str]]  # which of its lines end unlike the document's, and how


class TypedSpans(NamedTuple):
    """The parts of a line that the writer typed, and that are not yet learned."""

    line: int
    spans: list[tuple[int, int]]  # in UTF-16 units


class Lines:
    """A text as a list of lines, each with its own kind of end."""

    def __init__(self) -> None:
        self._lines = [""]
        self._ends = [""]  # empty for the usual one
        self._typed: list[list[tuple[int, int]]] = [[]]
        self.words = 0

    def apply(self, edit: Edit | TypedSpans) -> None:
        if isinstance(edit, TypedSpans):
            self._typed[edit.line] = edit.spans
            return
        rows = slice(edit.first, edit.first + edit.replaced)
        lines = edit.text.split(SEPARATOR)
        ends = [""] * len(lines)
        ends[-1] = self._ends[rows.stop - 1]
        for line, end in edit.odd_ends:
            ends[line] = end
        self.words += _count_words(lines) - _count_words(self._lines[rows])
        self._lines[rows], self._ends[rows] = lines, ends
        self._typed[rows] = [[]] * len(lines)

    def as_edit(self) -> Edit:
        """What makes this out of an empty document."""
        odd_ends = [(line, end) for line, end in enumerate(self._ends) if end]
        return Edit(0, 1, SEPARATOR.join(self._lines), odd_ends)

    def typed(self) -> list[TypedSpans]:
        return [TypedSpans(line, spans) for line, spans in enumerate(self._typed) if spans]

    def text(self, usual_end: str) -> str:
        ended = zip(self._lines[:-1], self._ends, strict=False)
        return "".join(line + (end or usual_end) for line, end in ended) + self._lines[-1]


def _count_words(lines: list[str]) -> int:
    return sum(len(line.split()) for line in lines)
