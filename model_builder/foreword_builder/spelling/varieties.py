"""Pairs the spellings of a language's varieties, such as `color` and `colour`, from word lists."""

from collections.abc import Mapping

from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from foreword.prediction.model.columns import pack_strings
from foreword.prediction.model.model_file import Columns

_MOST_CHANGED = 3  # letters put in or taken out


def pack_varieties(words: Mapping[str, set[str]]) -> Columns:
    """For each variety: the others' words, each with a space and its own spelling of it."""
    return {
        variety: pack_strings(
            [
                f"{theirs} {ours}"
                for other in sorted(words.keys() - {variety})
                for theirs, ours in _pairs(sorted(words[other] - own), sorted(own - words[other]))
            ]
        )
        for variety, own in sorted(words.items())
    }


def _pairs(theirs: list[str], ours: list[str]) -> list[tuple[str, str]]:
    """Those of which each is the other's nearest."""
    if not (theirs and ours):
        return []
    distances = cdist(theirs, ours, scorer=Indel.distance, score_cutoff=_MOST_CHANGED, dtype="u1")
    nearest, back = distances.argmin(axis=1), distances.argmin(axis=0)
    return [
        (word, ours[other])
        for (row, word), other in zip(enumerate(theirs), nearest.tolist(), strict=True)
        if back[other] == row and distances[row, other] <= _MOST_CHANGED
    ]
