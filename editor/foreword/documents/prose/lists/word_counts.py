"""A table of words and their counts, in any layout that leaves no doubt which is which."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice, pairwise, takewhile
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.lists.numerals import NUMERAL, read_numbers
from foreword.documents.prose.lists.tables import DELIMITERS, ROWS_BEFORE_HEADER, cells_of
from foreword.documents.prose.plain import decoded_blocks, lines_of, without_padding

Rows = dict[int, list[str]]  # the cells of each line, by its number

_WORD_NAME = re.compile(r"(?i)words?|wort|wörter|sana|слово|mot|palabra|token|term|(?:word ?)?form")
_COUNT_NAME = re.compile(
    r"(?i)counts?|n|freq\.?|frequency|frequenz|anzahl|häufigkeit|määrä|lukumäärä|frekvenssi"
    r"|частота|количество|fréquence|nombre|occurrences|frecuencia|recuento"
)
_RANK_NAME = re.compile(r"(?i)rank|rang|rango|sija|ранг|id|#|№")
_NAMES = _WORD_NAME, _COUNT_NAME, _RANK_NAME
_FAULTY_COUNT = re.compile(r"(?i)nan|-?inf(?:inity)?|n/?a|null|none|[-?]|#.+|.*\d.*")
_TOTAL_NAME = re.compile(r"(?i)(?:total|sum|summe|gesamt|yhteensä|итого|всего):?")
_ROWS_SAMPLED = 1000
_LEAST_RANKS = 10
_NAME_THE_COLUMN = "add a first row that names the columns, with `count` above the counts"


def read_word_counts(stream: IO[bytes]) -> list[tuple[str, float]]:
    """Phrases are left out."""
    lines = {
        number: without_padding(line).strip(" \n")
        for number, line in enumerate(lines_of(decoded_blocks(stream)), 1)
        if any(map(str.isalnum, line))
    }
    delimiter = _delimiter(list(islice(lines.values(), _ROWS_SAMPLED)))
    rows = {number: _cells(line, delimiter) for number, line in lines.items()}
    names, rows = _split_header(rows, delimiter)
    rows = _rejoined(rows, delimiter, names)
    word_at, count_at = _columns(rows, names)
    words, counts = [], {}
    for number, cells in rows.items():
        word, count = _cell(cells, word_at), _cell(cells, count_at)
        if NUMERAL.fullmatch(count):
            words.append(word)
            counts[number] = count
        elif any(map(str.isalpha, lines[number])) and not _is_remark(cells, names):
            raise DocumentError(
                f"line {number} is not a word and a count like the others: "
                f"{lines[number][:40]!r}; mend or delete it"
            )
    entries = list(zip(words, read_numbers(counts), strict=True))
    last_word, last_count = entries[-1]
    if _TOTAL_NAME.fullmatch(last_word) and last_count == sum(count for _, count in entries[:-1]):
        entries.pop()
    single = [(word, count) for word, count in entries if len(word.split()) == 1]
    if not single:
        raise DocumentError(f"it lists phrases such as {words[0][:40]!r}, and no single words")
    return single


def _cells(line: str, delimiter: str) -> list[str]:
    # Spaces and tabs may be mixed, in any number.
    cells = cells_of(line.replace("\t", " ").strip() if delimiter == " " else line, delimiter)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _is_entry(cells: Sequence[str]) -> bool:
    return {bool(NUMERAL.fullmatch(cell)) for cell in cells if cell} == {True, False}


def _is_remark(cells: Sequence[str], names: Sequence[str]) -> bool:
    return cells == names or "".join(cells).startswith("#")


def _delimiter(lines: list[str]) -> str:
    def clean_entries(delimiter: str) -> tuple[int, int]:
        entries = list(filter(_is_entry, (_cells(line, delimiter) for line in lines)))
        # Parted at the wrong mark, `word;1,200` leaves a digit in the word.
        texts = (cell for cells in entries for cell in cells if not NUMERAL.fullmatch(cell))
        return len(entries), -sum(bool(re.search(r"[\d;,|]", text)) for text in texts)

    # Spaces would part such a table too, but would hide a cell with a fault.
    if all("\t" in line for line in lines) and clean_entries("\t")[0]:
        return "\t"
    return max([*DELIMITERS, " "], key=clean_entries)


def _split_header(rows: Rows, delimiter: str) -> tuple[list[str], Rows]:
    """The names of the columns, if any, and the rows below them and below any title."""
    opening = list(islice(rows, ROWS_BEFORE_HEADER))
    titles = list(takewhile(lambda number: _is_title(number, rows, delimiter), opening))
    # A title such as "Wordlist 2024" shows as one only by the header below it.
    headers = [number for number in opening[: len(titles) + 2] if _is_header(rows[number])]
    last_above = max(headers or titles, default=0)
    names = rows[last_above] if headers else []
    return names, {number: cells for number, cells in rows.items() if number > last_above}


def _is_header(cells: list[str]) -> bool:
    is_named = any(name.fullmatch(cell) for name in _NAMES for cell in cells)
    return is_named and len(cells) > 1 and not (_is_entry(cells) or _lacks_count(cells))


def _lacks_count(cells: list[str]) -> bool:
    """Whether the row looks like an entry with a fault, such as `the,n/a` or `the,12x`."""
    match cells:
        case [word]:
            return word.isalpha() and word.islower()
        case [word, count]:
            return word.isalpha() and word.islower() and bool(_FAULTY_COUNT.fullmatch(count))
    return False


def _is_title(number: int, rows: Rows, delimiter: str) -> bool:
    cells = rows[number]
    if not _is_entry(cells):
        return not _lacks_count(cells)
    if delimiter != " ":
        return False
    # "Top 5000 words" looks like an entry, but stands apart or is longer than those below.
    below = [rows[line] for line in range(number + 2, number + 6) if line in rows]
    stands_apart = number + 1 not in rows and len(below) > 2
    words = sum(not NUMERAL.fullmatch(cell) for cell in cells)
    is_longer = bool(below) and all(words > len(row) - 1 for row in below)
    return cells[0][0].isupper() and (stands_apart or is_longer)


def _rejoined(rows: Rows, delimiter: str, names: list[str]) -> Rows:
    """Mends the phrases and the counts, such as `1 200`, that the delimiter has parted."""
    if delimiter not in ", ":
        return rows
    if delimiter == " " and len(names) <= 2:
        rows = {number: _with_phrases_joined(cells) for number, cells in rows.items()}
    joined = {number: _with_thousands_joined(cells, delimiter) for number, cells in rows.items()}
    changed = [number for number in rows if joined[number] != rows[number]]
    if not changed:
        return rows
    before, after = (_widths(table) for table in (rows, joined))
    if len(before) == 1 and (len(after) > 1 or before == {len(names)}):
        return rows
    if len(after) == 1 and (len(before) > 1 or after == {len(names)}):
        return joined
    raise DocumentError(
        f"line {changed[0]} has {delimiter.join(rows[changed[0]])[:40]!r}, which may hold one "
        f"number or two; write the counts as plain digits, or {_NAME_THE_COLUMN}"
    )


def _widths(rows: Rows) -> set[int]:
    return {len(cells) for cells in rows.values() if _is_entry(cells) and all(cells)}


def _with_phrases_joined(cells: list[str]) -> list[str]:
    runs = groupby(cells, key=lambda cell: bool(NUMERAL.fullmatch(cell)))
    return [cell for is_number, run in runs for cell in (run if is_number else [" ".join(run)])]


def _with_thousands_joined(cells: list[str], delimiter: str) -> list[str]:
    if len(cells) <= 2:
        return cells
    joined = cells[:1]
    for cell in cells[1:]:
        goes_on = re.fullmatch(r"\d{3}(?:[.,]\d+)?", cell)
        if goes_on and re.fullmatch(r"[1-9]\d{0,2}(?:[, ]\d{3})*", joined[-1]):
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return joined


def _columns(rows: Rows, names: list[str]) -> tuple[int, int]:
    """The places of the word and of its count."""
    entries = {number: cells for number, cells in rows.items() if _is_entry(cells)}
    if not entries:
        raise DocumentError("it has no line with a word and a count, such as `garden 1200`")
    sample = list(islice(entries.values(), _ROWS_SAMPLED))
    [(width, _)] = Counter(map(len, sample)).most_common(1)
    columns = [[_cell(cells, at) for cells in sample] for at in range(width)]
    numeric = [
        at
        for at, column in enumerate(columns)
        if 2 * sum(bool(NUMERAL.fullmatch(cell)) for cell in column) > len(column)
    ]
    textual = [at for at in range(width) if at not in numeric]
    counts = _count_columns({at: columns[at] for at in numeric}, names)
    if len(counts) != 1 or not textual:
        number, cells = next(iter(entries.items()))
        raise DocumentError(
            f"it is not clear what the count is in line {number}, {' '.join(cells)[:40]!r}; "
            + _NAME_THE_COLUMN
        )
    # Words differ from row to row more than their lemmas or parts of speech do.
    word_at = max(
        textual,
        key=lambda at: (bool(_WORD_NAME.fullmatch(_cell(names, at))), len(set(columns[at]))),
    )
    return word_at, counts[0]


def _count_columns(numeric: dict[int, list[str]], names: list[str]) -> list[int]:
    """Those that may hold the counts."""
    if named := [at for at in numeric if _COUNT_NAME.fullmatch(_cell(names, at))]:
        return named[:1]
    # A few counts may go up by ones by chance, but many do not.
    may_be_ranks = len(numeric) > 1 or any(len(cells) >= _LEAST_RANKS for cells in numeric.values())
    left = [
        at
        for at, cells in numeric.items()
        if not (_RANK_NAME.fullmatch(_cell(names, at)) or (may_be_ranks and _are_ranks(cells)))
    ]
    left = [at for at in left if len(set(numeric[at])) > 1] or left
    return [at for at in left if not any(map(_is_share, numeric[at]))] or left


def _are_ranks(cells: list[str]) -> bool:
    numbers = [cell.removesuffix(".") for cell in cells]
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    steps = [after - before for before, after in pairwise(map(int, numbers))]
    # Equal counts may share a rank.
    return bool(steps) and min(steps) >= 0 and 2 * steps.count(1) > len(steps)


def _is_share(cell: str) -> bool:
    return bool(re.search(r"%|^0[.,]|[.,](?:\d\d?|\d{4,})$", cell))
