"""Markdown's fenced blocks of code."""

import re
from collections.abc import Iterator

FENCE_LINE = re.compile(r"^[ \t]*+(`{3,}+(?=[^`\n]*+$)|~{3,}+)(.*)$", re.MULTILINE)
# Writers draw lines with tildes: `~~~~~~~~`, `~~~ Part Two ~~~`.
_ORNAMENT = re.compile(r"~{5,}\s*$|~++[^~]+~")


def fence_after(opening: str, line: str) -> str:
    """The fence that is open after a fence line, given the one before it. Each may be empty."""
    found = FENCE_LINE.match(line)
    if not found:
        return opening
    if not opening:
        return "" if _ORNAMENT.match(line.lstrip()) else found[1]
    return "" if found[1].startswith(opening) and not found[2].strip() else opening


def fenced_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each block, with its fences. One that is never closed runs to the end."""
    opening, start = "", 0
    for line in FENCE_LINE.finditer(text) if "```" in text or "~~~" in text else ():
        was_open, opening = bool(opening), fence_after(opening, line[0])
        if not was_open:
            start = line.start()
        elif not opening:
            yield start, line.end()
    if opening:
        yield start, len(text)
