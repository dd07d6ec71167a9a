"""Has the network finish a word that no list has."""

from foreword.prediction.deep.context import ROOM
from foreword.prediction.deep.network import Network, Tokens
from foreword.prediction.deep.pieces import Pieces

_MOST_STEPS = 4


def finished_word(
    network: Network, pieces: Pieces, context: Tokens, typed: str, least: float
) -> tuple[str, float] | None:
    """The likeliest word that `typed` starts, and its probability, if that is at least `least`.

    `typed` includes any space before the word. Its last token may be the start of a longer one,
    so that is chosen again.
    """
    *path, last = pieces.path(typed)
    if len(path) + _MOST_STEPS > ROOM:
        return None
    start = network.decode([last])
    word, chance = typed.removesuffix(start), 1.0
    for _ in range(_MOST_STEPS):
        following = network.after([*context, *path])
        if not start and (ends := pieces.ends_word(following)) > 0.5:
            is_sure = chance * ends >= least and word != typed
            return (word.lstrip(), chance * ends) if is_sure else None
        if not (best := pieces.likeliest(following, start)) or chance * best[2] < least:
            return None
        path.append(best[0])
        word, chance, start = word + best[1], chance * best[2], ""
    return None
