"""Checks a text a stretch at a time, and remembers its work on each sentence."""

from collections.abc import Callable, Iterator, Sequence

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.spelling.capitals import missing_capitals
from foreword.prediction.spelling.confusions import Confusions
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.spelling.finding import REACH, Finding
from foreword.prediction.spelling.judging import Doubt, Judge, Option
from foreword.prediction.spelling.neighbourhood import Neighbourhood, Reading
from foreword.prediction.spelling.second_opinion import Compare, reconsidered
from foreword.prediction.spelling.verdicts import Verdicts, Writer
from foreword.prediction.text.casing import continues_greeting
from foreword.prediction.text.code import with_code_masked
from foreword.prediction.text.sentences import read_sentence, sentence_spans
from foreword.prediction.tuning import Tuning

_STRETCH = 100_000  # characters
_JUDGED_TOGETHER = 3000
_MOST_REMEMBERED = 4000  # sentences


class Proofreader:
    """One document's proofreader. One thread at a time may use it."""

    def __init__(
        self, model: Model, corrector: Corrector, confusions: Confusions, tuning: Tuning
    ) -> None:
        self._model, self._corrector, self._tuning = model, corrector, tuning.proofreading
        self._second_opinion = tuning.second_opinion
        self._judge = Judge(model, confusions, self._tuning.context_weight)
        # By a sentence's text.
        self._readings: dict[str, Reading] = {}
        self._doubts: dict[str, list[Doubt]] = {}
        self._reconsidered: dict[str, list[Doubt]] = {}

    def findings(
        self,
        text: str,
        start: int,
        stop: int,
        writer: Writer,
        give_way: Callable[[], object],
        skipped: Sequence[tuple[int, int]] = (),
        compare: Compare | None = None,
    ) -> Iterator[Finding]:
        """Those that start in `text[start:stop]`, in order. Code and `skipped` are not read."""
        text = with_code_masked(text, slice(max(0, start - REACH), stop + REACH))
        skipped = _merged(skipped)
        for first in range(start, stop, _STRETCH):
            last = min(stop, first + _STRETCH)
            found = self._in_stretch(text, skipped, first, last, writer, give_way, compare)
            yield from (finding for finding in found if first <= finding.start < last)

    def options(self, text: str, writer: Writer) -> list[Option]:
        """For the word that ends `text`, however right it looks."""
        readings = self._read(text, [], max(0, len(text) - REACH), len(text), lambda: None)
        if not readings:
            return []
        around, (start, reading) = Neighbourhood(readings, self._tuning, lambda: None), readings[-1]
        verdicts = Verdicts(self._model, self._corrector, writer, around, self._tuning)
        [doubts] = self._judge.doubts([reading.sentence], lambda: None, keeps_all=True)
        last = [doubt for doubt in doubts if start + doubt.end == len(text)][:1]
        return [option for doubt in last for option in verdicts.options(doubt, start + doubt.start)]

    def _in_stretch(
        self,
        text: str,
        skipped: Sequence[tuple[int, int]],
        start: int,
        stop: int,
        writer: Writer,
        give_way: Callable[[], object],
        compare: Compare | None,
    ) -> Iterator[Finding]:
        if len(self._readings) > _MOST_REMEMBERED:
            self._readings, self._doubts, self._reconsidered = {}, {}, {}
        readings = self._read(text, skipped, max(0, start - REACH), stop + REACH, give_way)
        around = Neighbourhood(readings, self._tuning, give_way)
        verdicts = Verdicts(self._model, self._corrector, writer, around, self._tuning)
        wanted = [
            at
            for at, (first, reading) in enumerate(readings)
            if first < stop and start < first + len(reading.sentence.text)
        ]
        self._judge_new([readings[at][1] for at in wanted], give_way)
        for at in wanted:
            give_way()
            (first, reading), (before, previous) = readings[at], readings[at - 1]
            doubts = self._doubts_of(reading.sentence.text, compare)
            found = verdicts.findings(first, reading.sentence, doubts)
            if not around.prefers_lower_case(first):
                is_same_line = at and "\n" not in text[before + len(previous.sentence.text) : first]
                goes_on = continues_greeting(text, first, self._model.tokenizer.language)
                capitals = missing_capitals(
                    self._model,
                    first,
                    reading.sentence,
                    previous.sentence if is_same_line else None,
                    goes_on,
                )
                found = _with_capitals(text, found, list(capitals), writer)
            yield from sorted(found)

    def _doubts_of(self, text: str, compare: Compare | None) -> list[Doubt]:
        """What the network has said of a sentence holds even when it is not asked."""
        doubts = self._doubts[text]
        if compare and text not in self._reconsidered:
            self._reconsidered[text] = reconsidered(text, doubts, compare, self._second_opinion)
        return self._reconsidered.get(text, doubts)

    def _read(
        self,
        text: str,
        skipped: Sequence[tuple[int, int]],
        start: int,
        stop: int,
        give_way: Callable[[], object],
    ) -> list[tuple[int, Reading]]:
        model, readings = self._model, []
        for first, last in sentence_spans(text, start, stop, skipped, model.tokenizer):
            give_way()
            if (piece := text[first:last]) not in self._readings:
                sentence = read_sentence(piece, model.tokenizer)
                unlisted = [not model.is_right(sentence.tokens[w.token]) for w in sentence.words]
                self._readings[piece] = Reading(sentence, unlisted)
            readings.append((first, self._readings[piece]))
        return readings

    def _judge_new(self, readings: list[Reading], give_way: Callable[[], object]) -> None:
        sentences = {reading.sentence.text: reading.sentence for reading in readings}
        new = [sentence for text, sentence in sentences.items() if text not in self._doubts]
        while new:
            batch, size = [], 0
            while new and size < _JUDGED_TOGETHER:
                batch.append(new.pop())
                size += len(batch[-1].text)
            for sentence, doubts in zip(batch, self._judge.doubts(batch, give_way), strict=True):
                self._doubts[sentence.text] = doubts


def _merged(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _with_capitals(
    text: str, found: list[Finding], capitals: list[Finding], writer: Writer
) -> list[Finding]:
    """A word that is wrong in more than its case has one finding."""
    return found + [
        capital
        for capital in capitals
        if text[capital.start : capital.end] not in writer.added
        and not any(other.start <= capital.start < other.end for other in found)
    ]
