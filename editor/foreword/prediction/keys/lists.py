"""How lists, quotes and indents go on from line to line. The widget only applies the result."""

import re

from foreword.prediction.keys.typing import Change
from foreword.prediction.text.line_prefix import LinePrefix, line_prefix

# German and Finnish write the day with a full stop.
_REST_OF_DATE = re.compile(
    r"""(?:Januar|Jänner|Februar|März|April|Mai|Juni|Juli|August|(?:Sept|Nov|Dez)ember|Oktober)\b
    | (?:Jan|Feb|Mär|Apr|Aug|Sept?|Okt|Nov|Dez)\.
    | [a-zä]{4,6}kuu(?:ta)?\b
    | \d\d?\.[ ]?\d{4}\b""",
    re.VERBOSE,
)
_LAST_DAY = 31


def continue_list(line: str, above: str, after: str = "", *, is_code: bool = False) -> Change:
    """What starts the new line, once Enter has ended `line` and carried `after` down."""
    prefix = line_prefix(line)
    if is_code:
        return Change(0, line[: len(line) - len(line.lstrip(" \t"))])
    if line_prefix(after).text.strip() or not (line[len(prefix.text) :] + after).strip():
        return Change(0, "")
    if not prefix.marker or _is_date(line, prefix, above):
        return Change(0, prefix.margin)
    if prefix.number is not None:
        digits = len(prefix.marker) - 1
        prefix = prefix._replace(marker=f"{prefix.number + 1:0{digits}}{prefix.marker[-1]}")
    following = prefix._replace(box=prefix.box and "[ ] ")
    return Change(0, following.text, forward=int(after.startswith(" ")))


def end_list(line: str, above: str) -> Change | None:
    """What Enter does in place of a new line, at the end of an empty item."""
    prefix = line_prefix(line)
    # With no list above it, "42. " is the writer's text.
    if not line or line != prefix.text or not line_prefix(above).text:
        return None
    stays_in_quote = prefix.marker and ">" in prefix.margin
    return Change(len(line), f"{prefix.margin.rstrip()} " if stays_in_quote else "")


def nest_item(line: str) -> Change | None:
    """What Tab does at the end of an empty item, when it takes no suggestion."""
    prefix = line_prefix(line)
    if not prefix.marker or line != prefix.text:
        return None
    marker = prefix.marker if prefix.number is None else f"1{prefix.marker[-1]}"
    return Change(len(line), prefix._replace(margin=f"{prefix.margin}\t", marker=marker).text)


def drop_repeated_marker(supplied: str, typed: str) -> Change | None:
    """What Space does if the writer has `typed`, from habit, a marker that was `supplied`."""
    for part in re.finditer(r"\S+", supplied):
        if part[0] == typed:
            return Change(len(supplied + typed), f"{supplied[: part.end()]} ")
    return None


def _is_date(line: str, prefix: LinePrefix, above: str) -> bool:
    day = prefix.number
    if not day or day > _LAST_DAY or not prefix.marker.endswith("."):
        return False
    earlier = line_prefix(above)
    counts_on = earlier.number == day - 1 and not _REST_OF_DATE.match(above, len(earlier.text))
    return not counts_on and bool(_REST_OF_DATE.match(line, len(prefix.text)))
