"""A copy of as much of a document as it takes to proofread one stretch of it."""

from collections.abc import Callable, Mapping
from functools import cached_property

from foreword import prediction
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
        self._fence = buffer.fence_lines.open_above(line.blockNumber() + is_cut)
        # The rest of a line must not pass for a fence.
        self._before = "…" * is_cut + buffer.between(first, own_start)
        self._own, self._after = buffer.between(own_start, own_stop), buffer.between(own_stop, last)

    @cached_property
    def _text(self) -> str:
        return self._fence + self._before + self._own + self._after

    @property
    def _span(self) -> tuple[int, int]:
        stop = len(self._text) - len(self._after)
        return stop - len(self._own), stop

    def detect(
        self, detector: prediction.Detector, usual: str, give_way: Callable[[], object]
    ) -> list[prediction.LanguageRun]:
        return prediction.language_runs(detector, self._text, usual, give_way=give_way)

    def all_in(self, language: str) -> list[prediction.LanguageRun]:
        return [prediction.LanguageRun(0, len(self._text), language)]

    def own_languages(self, runs: list[prediction.LanguageRun]) -> set[str]:
        """Those of the stretch itself."""
        start, stop = self._span
        return {run.language for run in runs if run.start < stop and start < run.end}

    def proofread(
        self,
        predictors: Mapping[str, prediction.Predictor],
        runs: list[prediction.LanguageRun],
        give_way: Callable[[], object],
        quick: bool,
    ) -> list[Doubt]:
        """Placed from the start of the stretch."""
        (start, stop), rest = self._span, self._own + self._after
        findings = prediction.proofread_by_language(
            predictors, self._text, runs, start, stop, give_way, quick=quick
        )
        spans = [(finding.start - start, finding.end - start) for finding, _ in findings]
        places = qt_spans(rest, spans, self._offset)
        return [
            Doubt(*place, rest[a:b], tuple(finding.replacements), finding.kind, language)
            for (finding, language), (a, b), place in zip(findings, spans, places, strict=True)
        ]
