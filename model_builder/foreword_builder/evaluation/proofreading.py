"""Proofreads a file, and words the findings as compilers do."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from foreword.documents.errors import DocumentError
from foreword.documents.text_file import decode, read_bytes
from foreword.prediction import (
    Finding,
    detector_for,
    installed_models,
    language_runs,
    open_predictor,
    proofread_by_language,
    read_summaries,
)
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Recipe

_LINE_END = re.compile(r"\r\n?|\n")


def report_lines(path: Path, language: str | None) -> Iterator[str]:
    try:
        text = decode(read_bytes(path), path.name, None).text
    except DocumentError as error:
        raise BuildError(str(error)) from error
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    for found in open_predictor(language).proofread(text) if language else _by_paragraph(text):
        line = bisect_right(starts, found.start)
        word = " ".join(text[found.start : found.end].split())
        best = found.replacements[0] if found.replacements else "?"
        yield f"{path}:{line}:{found.start - starts[line - 1] + 1}: {word} -> {best}"


def _by_paragraph(text: str) -> list[Finding]:
    models = installed_models()
    detector = detector_for(frozenset(read_summaries(models.values())))
    runs = language_runs(detector, text, Recipe.language)
    predictors = {code: open_predictor(code) for code in models.keys() & {r.language for r in runs}}
    return [finding for finding, _ in proofread_by_language(predictors, text, runs)]
