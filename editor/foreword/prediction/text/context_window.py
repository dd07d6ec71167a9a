"""How much of a document the predictor reads, so that a key costs the same in one of any size."""

from foreword.prediction.text.chunks import LONGEST_CHUNK

_LEAST_BEFORE = 60_000
CHARACTERS_AFTER = 20_000
# The window moves in steps, so that typing only appends to it.
STEP = 30_000
# What deep suggestions read, of this document and the latest ones: about 1,024 tokens.
RECENT_CHARACTERS = 6144


def window_start(end: int) -> int:
    """Where reading starts, for whole chunks that reach to `end`."""
    return max(0, (end - _LEAST_BEFORE) // STEP * STEP)


def dispensable(caret: int) -> int:
    """How many characters a caller may cut from the start, and get the same suggestions.

    So may any smaller multiple of STEP. One step stays, to show that the window starts in mid-text.
    """
    return max(0, window_start(caret - LONGEST_CHUNK) - STEP)
