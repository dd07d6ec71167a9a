"""Chunks: runs of text without white space. Light enough to import at start."""

import unicodedata

# No pattern is run on a longer chunk, which keeps the time linear on text without spaces.
LONGEST_CHUNK = 300


def last_chunk(text: str) -> str:
    """The chunk that touches the end of `text`. A longer one is cut to just past the limit."""
    if not text or text[-1].isspace():
        return ""
    return text[-LONGEST_CHUNK - 1 :].rsplit(None, 1)[-1]


def comparable(text: str) -> str:
    """Without the differences of case and composition that the profile ignores."""
    return unicodedata.normalize("NFKC", text).replace("\xad", "").lower()
