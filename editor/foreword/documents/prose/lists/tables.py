"""A named column of CSV or JSON Lines."""

import csv
import json
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.plain import LONGEST_LINE, decoded_blocks, lines_of

# A title and empty rows may come before the header.
ROWS_BEFORE_HEADER = 20
# The tab comes first, so that a table of one column keeps its commas.
DELIMITERS = "\t;,|"
_MOST_LINES_IN_CELL = 200


def read_csv(stream: IO[bytes], column: str) -> Iterator[str]:
    csv.field_size_limit(LONGEST_LINE)
    lines = lines_of(decoded_blocks(stream))
    opening = list(islice(lines, ROWS_BEFORE_HEADER))
    at, delimiter, names = _header(opening, column)
    place, body = names.index(column.casefold()), chain(opening[at + 1 :], lines)
    rows = (
        _tab_separated(body, len(names))
        if delimiter == "\t"
        else _delimited(body, delimiter, first_line=at + 2)
    )
    for row in rows:
        yield "".join(row[place : place + 1]) + "\n"


def _header(opening: list[str], column: str) -> tuple[int, str, list[str]]:
    """Its place, the delimiter and the names: of the first row with the most columns."""
    readings = (
        (at, delimiter, [name.strip().casefold() for name in cells_of(line, delimiter)])
        for at, line in enumerate(opening)
        for delimiter in DELIMITERS
    )
    headers = [reading for reading in readings if column.casefold() in reading[2]]
    if not headers:
        raise DocumentError(
            f"it has no column {column!r}; it starts with {''.join(opening[:1]).strip()[:80]!r}"
        )
    return max(headers, key=lambda header: len(header[2]))


def cells_of(line: str, delimiter: str) -> list[str]:
    """Of a row on one line. Quotation marks that are not CSV's quoting are text."""
    return _unquoted(line, delimiter) or line.rstrip("\n").split(delimiter)


def _unquoted(row: str, delimiter: str) -> list[str] | None:
    try:
        return next(csv.reader([row], delimiter=delimiter, strict=True, skipinitialspace=True))
    except csv.Error:
        return None


def _delimited(lines: Iterator[str], delimiter: str, first_line: int) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    number = first_line
    try:
        for row in reader:
            yield row
            number = first_line + reader.line_num
    except csv.Error as error:
        raise DocumentError(
            f"line {number} has a cell that starts with a quotation mark and does not end with "
            "one; put the cell in quotation marks and double those inside it"
        ) from error


def _tab_separated(lines: Iterator[str], columns: int) -> Iterator[list[str]]:
    """Spreadsheets quote a cell that has line breaks. Most other programs quote nothing."""
    ahead = deque(islice(lines, _MOST_LINES_IN_CELL))
    while ahead:
        length = _lines_in_row(ahead, columns)
        yield cells_of("".join(ahead.popleft() for _ in range(length)), "\t")
        ahead.extend(islice(lines, length))


def _lines_in_row(lines: deque[str], columns: int) -> int:
    if lines[0].count('"') % 2 == 0:
        return 1
    row = ""
    for length, line in enumerate(lines, 1):
        row += line
        # Too many tabs show that the lines are rows of their own.
        if length > 1 and row.count("\t") >= columns:
            break
        if '"' in line and row.count('"') % 2 == 0:
            return length if _unquoted(row, "\t") else 1
    return 1


def read_json_lines(stream: IO[bytes], column: str) -> Iterator[str]:
    for number, line in enumerate(lines_of(decoded_blocks(stream)), 1):
        try:
            text = (json.loads(line)[column] or "") if line.strip() else ""
            yield text.encode(errors="replace").decode() + "\n"
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise DocumentError(
                f"line {number} is not a JSON object with text under {column!r}"
            ) from error
