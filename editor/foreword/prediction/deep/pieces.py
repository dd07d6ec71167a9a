"""The network's tokens as pieces of words."""

from bisect import bisect_left
from functools import lru_cache

import numpy as np

from foreword.prediction.deep.network import Network
from foreword.prediction.model.columns import Floats, PackedStrings, pack_strings
from foreword.prediction.model.word_list import prefix_range


class Pieces:
    """Which tokens go on with a word, and the tokens of any text."""

    def __init__(self, network: Network) -> None:
        texts = network.token_texts()
        self._goes_on = np.array([text.removeprefix("'")[:1].isalpha() for text in texts], "f4")
        self.is_blank = np.array([*(text.isspace() for text in texts), False])
        letters = sorted((text, n) for n, text in enumerate(texts) if text.lstrip(" ").isalpha())
        self._texts = PackedStrings(pack_strings([text for text, _ in letters]))
        self._tokens = np.array([token for _, token in letters], np.int32)
        self.path = lru_cache(maxsize=4096)(lambda text: tuple(network.encode(text)))

    def ends_word(self, following: Floats) -> float:
        return max(0.0, 1 - float(following @ self._goes_on))

    def likeliest(self, following: Floats, start: str) -> tuple[int, str, float] | None:
        """Of the tokens of letters that start so: the best, its text, and its share of them."""
        first, last = prefix_range(self._texts, start)
        first = first if start else bisect_left(self._texts, "!")  # Not those of a new word.
        if first >= last:
            return None
        chances = following[self._tokens[first:last]]
        best = int(chances.argmax())
        share = chances.item(best) / (float(chances.sum()) + 1e-30 if start else 1)
        return self._tokens.item(first + best), self._texts[first + best], share
