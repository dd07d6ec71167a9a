"""Proofreads a file, and words the findings as compilers do."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from foreword.documents.errors import DocumentError
from foreword.documents.text_file import decode, read_bytes
from foreword.prediction import detect_language, open_predictor
from foreword_builder.errors import BuildError

_LINE_END = re.compile(r"\r\n?|\n")
_SAMPLE = 20_000


def report_lines(path: Path, language: str | None) -> Iterator[str]:
    try:
        text = decode(read_bytes(path), path.name, None).text
    except DocumentError as error:
        raise BuildError(str(error)) from error
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    for found in open_predictor(language or detect_language(text[:_SAMPLE], "en")).proofread(text):
        line = bisect_right(starts, found.start)
        word = " ".join(text[found.start : found.end].split())
        best = found.replacements[0] if found.replacements else "?"
        yield f"{path}:{line}:{found.start - starts[line - 1] + 1}: {word} -> {best}"
