"""Reads a column of numbers, however its locale marks thousands and fractions."""

import re
from collections.abc import Mapping

from foreword.documents.errors import DocumentError

NUMERAL = re.compile(r"\+?[.,]?\d[\d.,'’\s]*(?:[eE][+-]?\d{1,2})?\s?%?")
_GROUP_MARKS = re.compile(r"[,.'’\s]")
_FIX = "write the counts as plain digits, such as 1200"


def _notation(point: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}'’\s]\d{{2,3}})*[{other}'’\s]\d{{3}}"
    return re.compile(
        rf"\+?(?P<whole>{grouped}|\d{{0,30}})(?:[{point}](?P<fraction>\d*))?"
        r"(?P<exponent>[eE][+-]?\d+)?\s?%?"
    )


_NOTATIONS = _notation(".", ","), _notation(",", ".")


def read_numbers(cells: Mapping[int, str]) -> list[float]:
    """`cells` has a NUMERAL for each line's number. One notation must fit them all."""
    readings = [[_value(cell, notation) for cell in cells.values()] for notation in _NOTATIONS]
    fitting = [reading for reading in readings if None not in reading]
    if not fitting:
        likelier = min(readings, key=lambda reading: reading.count(None))
        line, cell = list(cells.items())[likelier.index(None)]
        raise DocumentError(f"line {line} has {cell!r}, which is unlike the other counts; {_FIX}")
    values = [[value for value in reading if value is not None] for reading in fitting]
    as_fractions, as_thousands = min(values, key=sum), max(values, key=sum)
    if as_fractions == as_thousands:
        return as_thousands
    # Counts are whole, so 1.200 is 1200 unless the rest of the list speaks against it.
    has_ungrouped = any(len(cell) > 3 and cell.isdigit() for cell in cells.values())
    has_both_marks = all(any(mark in cell for cell in cells.values()) for mark in ".,")
    falls_as_fractions = len(cells) > 2 and _falls(as_fractions) and not _falls(as_thousands)
    if has_both_marks or falls_as_fractions or (has_ungrouped and not _falls(as_thousands)):
        line, cell = next(item for item in cells.items() if re.search("[.,]", item[1]))
        raise DocumentError(
            f"line {line} has {cell!r}, which may be thousands or a fraction; {_FIX}"
        )
    return as_thousands


def _value(cell: str, notation: re.Pattern[str]) -> float | None:
    if not (number := notation.fullmatch(cell)):
        return None
    whole = _GROUP_MARKS.sub("", number["whole"])
    return float(f"0{whole}.{number['fraction'] or 0}{number['exponent'] or ''}")


def _falls(values: list[float]) -> bool:
    return values == sorted(values, reverse=True)
