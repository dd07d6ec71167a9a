"""A named column of CSV or JSON Lines."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.plain import LONGEST_LINE, decoded_blocks

# A title and empty rows may come before the header.
_ROWS_BEFORE_HEADER = 20


def read_csv(stream: IO[bytes], column: str) -> Iterator[str]:
    csv.field_size_limit(LONGEST_LINE)
    lines = _lines(stream)
    opening = list(islice(lines, _ROWS_BEFORE_HEADER))
    headers = [
        (len(names), -at, delimiter, names.index(column.casefold()))
        for at, line in enumerate(opening)
        for delimiter in ",;\t|"
        if column.casefold()
        in (
            names := [
                name.strip().casefold() for name in next(csv.reader([line], delimiter=delimiter))
            ]
        )
    ]
    if not headers:
        raise DocumentError(
            f"it has no column {column!r}; it starts with {''.join(opening[:1]).strip()[:80]!r}"
        )
    _, at, delimiter, place = max(headers)
    for row in csv.reader(
        chain(opening[1 - at :], lines), delimiter=delimiter, strict=delimiter != "\t"
    ):
        yield "".join(row[place : place + 1]) + "\n"


def read_json_lines(stream: IO[bytes], column: str) -> Iterator[str]:
    for number, line in enumerate(_lines(stream), 1):
        try:
            text = (json.loads(line)[column] or "") if line.strip() else ""
            yield text.encode(errors="replace").decode() + "\n"
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise DocumentError(
                f"line {number} is not a JSON object with text under {column!r}"
            ) from error


def _lines(stream: IO[bytes]) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, decoded_blocks(stream)))
