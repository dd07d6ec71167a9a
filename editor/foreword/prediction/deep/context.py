"""Chooses the part of the text that the network reads, so that its cache is of most use."""

import numpy as np

from foreword.prediction.deep.network import Network, Tokens, shared_length
from foreword.prediction.deep.setup import WINDOW

# Reading takes some 3 ms a token, so after a jump or a paste it starts only so far back.
_READ_AFTER_JUMP = 160
ROOM = 64  # in the cache, beyond the context, for the branches of one step
_DROPPED_AT_ONCE = WINDOW // 4


def context_tokens(network: Network, text: str) -> Tokens:
    """The tokens before a word that starts at the end of `text`, less the space that it takes."""
    # White space is split in another way when a word follows it.
    tokens = np.array(network.encode(f"{text}x")[:-1], np.int64)

    fresh = max(0, len(tokens) - _READ_AFTER_JUMP)
    # Where the cached tokens may start, and still give enough of a context.
    starts = np.flatnonzero(np.isin(tokens[: fresh + _READ_AFTER_JUMP // 2], network.cached[:1]))
    kept, start = max(
        ((shared_length(tokens[start:], network.cached), start) for start in starts.tolist()),
        default=(0, 0),
    )
    if not kept or start + kept < fresh or (start > fresh and kept < _READ_AFTER_JUMP // 4):
        return tokens[fresh:]
    if len(tokens) - start > WINDOW - ROOM - 1:
        network.drop_earliest(_DROPPED_AT_ONCE)
        start += _DROPPED_AT_ONCE
    return tokens[start:]
