"""Finds the distinct chunks of a block of text, so that Python need not look at each word."""

import numpy as np
from numpy.typing import NDArray

_Rows = NDArray[np.intp]
_WORD = 8  # bytes, read as one number
_ODD_NUMBERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


def distinct_chunks(text: bytes) -> tuple[list[bytes], _Rows]:
    """The runs between spaces in the order that they first come, and which of them each run is.

    A long run, and by chance another, may be listed more than once.
    """
    padded = b" " + text + b" " * _WORD
    is_space = np.frombuffer(padded, np.uint8) == ord(" ")
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    starts, stops = edges[::2], edges[1::2]
    lengths = stops - starts
    # Its length, its first eight bytes and its last eight tell a run of up to sixteen.
    words = np.ndarray(len(padded) - _WORD + 1, "<u8", padded, strides=1)
    unused_bits = (8 * np.maximum(_WORD - lengths, 0)).astype(np.uint64)
    heads = words[starts] << unused_bits
    tails = words[np.maximum(stops - _WORD, starts)] << unused_bits

    # Sorting hashes that carry their row brings equal runs together, with the earliest first.
    row_bits = np.uint64(len(starts).bit_length())
    hashes = (heads ^ heads >> np.uint64(29)) * _ODD_NUMBERS[0] + tails * _ODD_NUMBERS[1]
    keys = hashes >> row_bits << row_bits | np.arange(len(starts), dtype=np.uint64)
    keys.sort()
    rows = (keys - (keys >> row_bits << row_bits)).astype(np.intp)
    is_first = lengths[rows] > 2 * _WORD
    is_first[:1] = True
    for column in (heads[rows], tails[rows], lengths[rows]):
        is_first[1:] |= column[1:] != column[:-1]

    firsts = rows[is_first]
    in_order = np.sort(firsts)
    which = np.empty(len(rows), np.intp)
    which[in_order] = np.arange(len(firsts))
    which[rows] = which[firsts][is_first.cumsum() - 1]
    spans = map(slice, starts[in_order].tolist(), stops[in_order].tolist(), strict=True)
    return list(map(padded.__getitem__, spans)), which


def joined(pieces: list[bytes], which: _Rows) -> NDArray[np.uint32]:
    """The 32-bit numbers of `pieces[n]`, for each n in `which`."""
    sizes = np.fromiter(map(len, pieces), np.intp, len(pieces)) // 4
    counts = sizes[which]
    offsets = (sizes.cumsum() - sizes)[which] - (counts.cumsum() - counts)
    places = offsets.repeat(counts) + np.arange(counts.sum())
    numbers: NDArray[np.uint32] = np.frombuffer(b"".join(pieces), np.uint32)[places]
    return numbers
