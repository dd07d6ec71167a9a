"""A copy of as much of a document as it takes to proofread one stretch of it."""

from __future__ import annotations

from collections.abc import Callable

from foreword import prediction
from foreword.ui.editing.fence_lines import open_fence
from foreword.ui.editing.positions import qt_spans
from foreword.ui.editing.text_buffer import TextBuffer
from foreword.ui.suggestions.proofreading.stretches import Doubt


def reach(buffer: TextBuffer) -> int:
    """How far away text can alter a finding, as Qt counts."""
    return prediction.REACH * (1 + buffer.has_surrogate_pairs)


class Excerpt:
    """A stretch with its surroundings. It is copied on the typing thread and read on another."""

    def __init__(self, buffer: TextBuffer, start: int, stop: int) -> None:
        edges = start - reach(buffer), start, stop, stop + reach(buffer)
        first, own_start, own_stop, last = map(buffer.character_start, edges)
        self._offset = own_start - start
        line = buffer.findBlock(first)
        is_cut = first > line.position()
        self._fence_lines = buffer.fence_lines.above(line.blockNumber() + is_cut)
        # The rest of a line must not pass for a fence.
        self._before = "…" * is_cut + buffer.between(first, own_start)
        self._own, self._after = buffer.between(own_start, own_stop), buffer.between(own_stop, last)

    def proofread(
        self, predictor: prediction.Predictor, give_way: Callable[[], object]
    ) -> list[Doubt]:
        """Placed from the start of the stretch."""
        before, rest = open_fence(self._fence_lines) + self._before, self._own + self._after
        start = len(before)
        findings = predictor.proofread(
            before + rest, start, start + len(self._own), give_way=give_way
        )
        spans = [(finding.start - start, finding.end - start) for finding in findings]
        places = qt_spans(rest, spans, self._offset)
        return [
            Doubt(*place, rest[a:b], tuple(finding.replacements), finding.kind)
            for finding, (a, b), place in zip(findings, spans, places, strict=True)
        ]
