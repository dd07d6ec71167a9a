"""How likely the network finds each of several wordings of a sentence."""

from foreword.prediction.deep.context import ROOM
from foreword.prediction.deep.messages import Comparison
from foreword.prediction.deep.network import Network, log_probability, shared_start

_MOST_BEFORE = 20  # tokens
# In 8 bits the network's output after its first token is far off, so that is never asked for.
_OPENING = "\n"


def compare(network: Network, comparison: Comparison) -> list[float] | None:
    """Each wording's log-probability, from where they part. None if they are too long."""
    whole = [tuple(network.encode(_OPENING + text)) for text in comparison.wordings]
    shared = max(1, shared_start(whole))
    first = max(0, shared - _MOST_BEFORE)
    paths, shared = [path[first:] for path in whole], shared - first
    if shared + sum(len(path) - shared for path in paths) > ROOM:
        return None
    following = network.aside([path[:-1] for path in paths], shared)
    return [log_probability(following, path, shared) for path in paths]
