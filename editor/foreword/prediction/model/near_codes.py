"""Strings of up to eight bytes as integers, so that all their near misses are looked up at once."""

import numpy as np
from numpy.typing import NDArray

LENGTH = 8
Codes = NDArray[np.uint64]


def code(text: bytes) -> int:
    """Codes sort as their strings do."""
    return int.from_bytes(text[:LENGTH].ljust(LENGTH, b"\0"), "big")


def codes(texts: NDArray[np.uint8]) -> Codes:
    """Of each row of eight bytes."""
    return texts.view(">u8").ravel().astype(np.uint64)


def span(length: int) -> int:
    """How many codes start with a given string of this length."""
    return 1 << 8 * max(0, LENGTH - max(1, length))


def one_edit_away(text: bytes, alphabet: Codes) -> tuple[Codes, Codes]:
    """Codes with a byte left out, swapped, put in or changed, and the span of each as a prefix.

    An edit of the first byte has a span of one: as a prefix it would be near nearly everything.
    """
    whole, whole_spans, blanks, steps, blank_spans = [], [], [], [], []
    for at in range(min(len(text) + 1, LENGTH)):
        head, tail = text[:at], text[at:]
        for edited in (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]) if tail else ():
            whole.append(code(edited))
            whole_spans.append(span(len(edited)))
        for edited in (head + b"\0" + tail, head + b"\0" + tail[1:])[: 1 + bool(tail)]:
            blanks.append(code(edited))
            steps.append(span(at + 1))
            blank_spans.append(span(len(edited)) if at else 1)
    table = np.array([blanks, steps, blank_spans], np.uint64)
    filled = table[0, :, np.newaxis] + table[1, :, np.newaxis] * alphabet
    rest = np.array([whole, whole_spans], np.uint64)
    return np.append(rest[0], filled), np.append(rest[1], table[2].repeat(len(alphabet)))
