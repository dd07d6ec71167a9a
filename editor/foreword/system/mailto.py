"""The link that has the user's mail program start a message (RFC 6068)."""

import sys
from urllib.parse import quote

EMPTY_MESSAGE = "mailto:"
# Windows cuts a link at about 2,080 characters, and web mail refuses one of over 8 KB.
LONGEST_LINK = 2000 if sys.platform == "win32" else 8000


def mailto_link(body: str) -> str | None:
    """`body` has line feeds. None if it would not arrive whole."""
    encoded = quote(body.replace("\n", "\r\n"), safe="", errors="replace")
    link = f"{EMPTY_MESSAGE}?body={encoded}"
    return link if len(link) <= LONGEST_LINK else None
