"""Tells typed text from opened or pasted text, so that only the writer's own is learned.

Typed characters carry a round number in their format, which follows them through edits and undo.
To learn or erase them is to note the round, so neither changes the document.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from foreword.documents.lines import TypedSpans
from foreword.prediction import GAP, Passage, code_in_line, comparable
from foreword.ui.editing.fence_lines import FenceLines, with_neighbours
from foreword.ui.editing.positions import KEEP, qt_spans, qt_substring

_ROUND = QTextFormat.Property.UserProperty + 2
_CHUNK = re.compile(r"\S+")
_WORD = re.compile(r"[^\W\d_]+")
_CHUNKS_OF_LEAD = 8


class _Kind(Enum):
    """What a chunk is to learning."""

    NEW = auto()
    LEARNED = auto()  # and so only context
    OTHER = auto()  # not the writer's, or not wholly; or code


class _Chunk(NamedTuple):
    """A run of text without white space, and its place in the document."""

    kind: _Kind
    text: str = ""
    start: int = 0
    stop: int = 0


class TypedText:
    """The record of which text in one document the writer typed, and how much of it is learned."""

    def __init__(self, document: QTextDocument, fence_lines: FenceLines) -> None:
        self._document, self._fence_lines = document, fence_lines
        self.enabled = True
        self.erasure: str | None = None  # the profile's, under which the marks hold
        self.taken: list[str] = []  # all that has been learned
        self._round = 1
        # Text of these rounds and earlier ones is learned, and is no longer the writer's.
        self._learned = self._erased = 0
        # Each with the last round that it applies to.
        self._forgotten: list[tuple[int, str]] = []
        self._copied: list[tuple[int, QTextCursor]] = []
        self._held: QTextCursor | None = None  # at a word that was unfinished when last taken
        self._lines: list[QTextCursor] = []  # where typing went on
        self._changed_lines: list[QTextCursor] = []  # for the draft

    def mark(self, cursor: QTextCursor) -> QTextCharFormat:
        """The format for text about to be typed at `cursor`."""
        marked = QTextCharFormat()
        if self.enabled:
            marked.setProperty(_ROUND, self._round)
            line = self._document.findBlock(cursor.selectionStart())
            if not self._lines or self._lines[-1].block() != line:
                self._lines.append(self._anchor(line.position()))
        return marked

    def passages(self) -> list[Passage]:
        """What is typed and not yet learned."""
        return _passages(self._chunks_by_line())

    def take(self, caret: int | None = None) -> list[Passage]:
        """The passages to learn. A word that touches `caret` may be half typed, and waits."""
        lines, held = self._chunks_by_line(), None
        for chunks in lines.values():
            for at, chunk in enumerate(chunks):
                if chunk.kind is _Kind.NEW and chunk.stop == caret and chunk.text[-1].isalnum():
                    chunks[at], held = _Chunk(_Kind.OTHER), self._anchor(chunk.start)
        self._learned = self._end_round()
        self._held, self._lines, self._copied = held, [held] if held else [], []
        return self._noted(_passages(lines))

    def take_selection(self, selection: QTextCursor) -> list[Passage]:
        start, stop = selection.selectionStart(), selection.selectionEnd()
        lines = {
            number: [
                chunk if start <= chunk.start and chunk.stop <= stop else _Chunk(_Kind.OTHER)
                for chunk in chunks
            ]
            for number, chunks in self._chunks_by_line().items()
        }
        copied = QTextCursor(selection)
        copied.setKeepPositionOnInsert(True)
        self._copied.append((self._end_round(), copied))
        return self._noted(_passages(lines))

    def forget(self, word: str) -> None:
        """Where it stands already, it is not learned. Where it is typed later, it is."""
        self._forgotten += [(self._end_round(), part) for part in _words(word)[:1]]
        self.taken = []

    def discard(self) -> None:
        """What is not learned by now never will be."""
        self._learned = self._erased = self._end_round()
        self._forgotten, self._copied, self._lines, self._held = [], [], [], None

    def erase(self) -> None:
        self.discard()
        self.taken = []

    def take_spans(self, edited: Iterable[QTextBlock] | None) -> list[TypedSpans]:
        """For the draft: what is unlearned in these lines (None for all), and in changed ones."""
        lines = {line.blockNumber(): line for line in edited or ()} if self._lines else {}
        lines |= self._typed_lines() if edited is None else {}
        lines |= {cursor.blockNumber(): cursor.block() for cursor in self._changed_lines}
        self._changed_lines = []
        found = []
        for number, line in lines.items():
            runs = (list(run) for _, run in groupby(self._chunks(line), lambda chunk: chunk.kind))
            at = line.position()
            spans = [(r[0].start - at, r[-1].stop - at) for r in runs if r[0].kind is _Kind.NEW]
            found.append(TypedSpans(number, spans))
        return found

    def restore(self, typed: Iterable[TypedSpans]) -> None:
        """Marks what a draft says was typed and not learned."""
        cursor = QTextCursor(self._document)
        for number, spans in typed:
            line = self._document.findBlockByNumber(number)
            for start, stop in (span for span in spans if 0 <= span[0] < span[1] < line.length()):
                cursor.setPosition(line.position() + start)
                cursor.setPosition(line.position() + stop, KEEP)
                cursor.mergeCharFormat(self.mark(cursor))

    def _end_round(self) -> int:
        self._changed_lines += map(QTextCursor, self._typed_lines().values())
        self._round += 1
        return self._round - 1

    def _noted(self, passages: list[Passage]) -> list[Passage]:
        self.taken += [passage.text for passage in passages]
        return passages

    def _anchor(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(position)
        cursor.setKeepPositionOnInsert(True)
        return cursor

    def _typed_lines(self) -> dict[int, QTextBlock]:
        lines: dict[int, QTextBlock] = {}
        for cursor in self._lines:
            line = first = cursor.block()
            # Enter may have carried typed text on to the lines below.
            while line.isValid() and line.blockNumber() not in lines:
                rounds = (part.format.intProperty(_ROUND) for part in line.textFormats())
                if line != first and line.length() > 1 and max(rounds) <= self._learned:
                    break
                lines[line.blockNumber()] = line
                line = line.next()
        return lines

    def _chunks_by_line(self) -> dict[int, list[_Chunk]]:
        """Of the typed lines, and of the two above each for context."""
        numbers = {max(0, n - up) for n in self._typed_lines() for up in range(3)}
        return {n: self._prose_chunks(self._document.findBlockByNumber(n)) for n in sorted(numbers)}

    def _prose_chunks(self, line: QTextBlock) -> list[_Chunk]:
        """Code is told here, since a passage may be only a part of its block or line."""
        if self._fence_lines.is_fenced(line):
            return [_Chunk(_Kind.OTHER)]
        text, above, below = with_neighbours(line)
        spans = (span[:2] for span in code_in_line(text, above, below))
        code = qt_spans(text, spans, line.position())

        def is_code(chunk: _Chunk) -> bool:
            earlier = bisect_left(code, (chunk.stop,))
            return earlier > 0 and chunk.start < code[earlier - 1][1]

        return [_Chunk(_Kind.OTHER) if is_code(chunk) else chunk for chunk in self._chunks(line)]

    def _chunks(self, line: QTextBlock) -> Iterator[_Chunk]:
        text, at = line.text(), line.position()
        parts = [(p.start, p.length, p.format.intProperty(_ROUND)) for p in line.textFormats()]
        for is_own, group in groupby(parts, lambda part: part[2] > self._erased):
            starts, lengths, rounds = zip(*group, strict=True)
            start, stop = starts[0], starts[-1] + lengths[-1]
            run = qt_substring(text, start, stop)
            if not is_own:
                yield from [_Chunk(_Kind.OTHER)] * bool(run.strip())
                continue
            chunks = list(_CHUNK.finditer(run))
            spans = qt_spans(run, (chunk.span() for chunk in chunks), start)
            for chunk, (first, last) in zip(chunks, spans, strict=True):
                # Letters added to someone else's word are not a word.
                touches = (first == start and qt_substring(text, start - 1, start).strip()) or (
                    last == stop and qt_substring(text, stop, stop + 1).strip()
                )
                own = rounds[bisect_right(starts, first) - 1 : bisect_left(starts, last)]
                kind = _Kind.OTHER if touches else self._kind(chunk[0], at + first, at + last, own)
                yield _Chunk(kind, chunk[0], at + first, at + last)

    def _kind(self, text: str, start: int, stop: int, rounds: tuple[int, ...]) -> _Kind:
        if any(min(rounds) <= last and word in _words(text) for last, word in self._forgotten):
            return _Kind.OTHER
        is_copied = any(
            max(rounds) <= last and part.selectionStart() <= start and stop <= part.selectionEnd()
            for last, part in self._copied
        )
        is_held = self._held is not None and start <= self._held.position() < stop
        is_new = (max(rounds) > self._learned or is_held) and not is_copied
        return _Kind.NEW if is_new else _Kind.LEARNED


def _words(text: str) -> list[str]:
    """Longest first, so that `o'clock` and `Anna's` go by their main part."""
    return sorted(_WORD.findall(comparable(text)), key=len, reverse=True)


def _passages(lines: dict[int, list[_Chunk]]) -> list[Passage]:
    passages: list[Passage] = []
    lead: list[str] = []
    new: list[str] = []
    start = 0

    def end_passage(ends_line: bool) -> None:
        if new:
            context = "".join(lead[-_CHUNKS_OF_LEAD:])
            passages.append(Passage("".join(new).strip(), context, ends_line, start))
        lead.extend(new)
        new.clear()

    for number, chunks in lines.items():
        if number and number - 1 not in lines:
            end_passage(ends_line=True)
            lead.append(GAP)
        if (so_far := new or lead) and so_far[-1] != "\n":
            so_far.append("\n")
        for chunk in chunks:
            if chunk.kind is _Kind.NEW:
                start = start if new else chunk.start
                new.append(f"{chunk.text} ")
                continue
            end_passage(ends_line=new[-1:] == ["\n"])
            lead.append(f"{chunk.text} " if chunk.kind is _Kind.LEARNED else GAP)
    end_passage(ends_line=True)
    return passages
