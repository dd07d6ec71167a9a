"""Counts how the right words are formed, for `foreword.prediction.model.formation`."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from foreword.prediction.model.columns import Scores, nest, pack_strings
from foreword.prediction.model.formation import SHORTEST_PART, TAIL_LENGTHS, pack_tails
from foreword.prediction.model.model_file import Columns
from foreword.prediction.text.languages import Language

_LEAST_WITH_TAIL = 2
# How many words a first part must be found in: if it is a word, and else by its length.
_LEAST_FOR_WORD, _LEAST_FOR_PREFIX = 2, {2: 800, 3: 150, 4: 60, 5: 25}
_LEAST_WITHOUT_LINK = 0.2


def pack_formation(vocabulary: Sequence[str], right: set[str], language: Language) -> Columns:
    """All are keys."""
    tails = Counter(key[-n:] for key in right for n in TAIL_LENGTHS if len(key) > n)
    columns = {"tails": pack_tails([tail for tail, n in tails.items() if n >= _LEAST_WITH_TAIL])}
    parts = [
        (key[:at], key[at:])
        for key in right
        for at in range(2, len(key) - SHORTEST_PART + 1)
        if key[at:] in right
    ]
    firsts = Counter(first for first, _ in parts)
    links = language.compound_links

    def is_word(first: str) -> bool:
        return len(first) > 2 and any(first.removesuffix(link) in right for link in links)

    def is_productive(first: str) -> bool:
        # A short string starts many words by chance, and so does a word without its usual link.
        least = _LEAST_FOR_WORD if is_word(first) else _LEAST_FOR_PREFIX[min(len(first), 5)]
        linked = max((firsts[first + link] for link in links), default=0)
        return firsts[first] >= max(least, linked * _LEAST_WITHOUT_LINK)

    columns["first_parts"] = pack_strings(sorted(filter(is_productive, firsts)))
    if links:
        lasts = Counter(
            last for first, last in parts if len(first) >= SHORTEST_PART and is_word(first)
        )
        counts = np.array([lasts[key] for key in vocabulary]) + 0.05
        columns |= nest("last_parts", Scores.pack(counts / counts.sum()))
    return columns
