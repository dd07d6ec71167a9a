"""Markdown's fenced blocks of code."""

import re
from collections.abc import Iterator

FENCE_LINE = re.compile(r"^[ \t]*(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)


def fenced_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each block, with its fences. One that is never closed runs to the end."""
    opening = None
    for line in FENCE_LINE.finditer(text) if "```" in text or "~~~" in text else ():
        if not opening:
            opening = line
        elif line[1].startswith(opening[1]) and not line[2].strip():
            yield opening.start(), line.end()
            opening = None
    if opening:
        yield opening.start(), len(text)
