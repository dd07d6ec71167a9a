"""What stands before a line's text: its indent, quote marks, bullet or number, and task box."""

import re
from typing import NamedTuple

_PREFIX = re.compile(
    r"""(?P<margin>[ \t]*+(?:>[ \t]*+)*+)
    (?:(?P<marker>[-*+•]|\d{1,3}[.)])(?P<gap>[ \t]++)(?P<box>\[[ xX]\][ ])?)?""",
    re.VERBOSE,
)
THEMATIC_BREAK = re.compile(r"[ \t]*+([-*_])(?:[ \t]*+\1){2,}+[ \t]*+$")


class LinePrefix(NamedTuple):
    """The parts of a line's prefix. Any may be empty."""

    margin: str  # white space and quote marks
    marker: str = ""
    gap: str = ""
    box: str = ""

    @property
    def text(self) -> str:
        return "".join(self)

    @property
    def number(self) -> int | None:
        return int(self.marker[:-1]) if len(self.marker) > 1 else None


def line_prefix(line: str) -> LinePrefix:
    found = _PREFIX.match(line)
    if not found or THEMATIC_BREAK.match(line):
        return LinePrefix("")
    return LinePrefix(*found.groups(""))
