"""Counts which endings follow which, for `foreword.prediction.model.endings`."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import pack_strings
from foreword.prediction.model.endings import class_of, ending_names
from foreword.prediction.model.model_file import Columns
from foreword_builder.corpus.reading import Corpus

# The commonest tokens, prepositions among them, are classes of their own.
_WHOLE_TOKENS = 120
_ENDINGS = 330
_PRIOR_COUNT = 3
# The n-grams have used some of this evidence already.
_POWER = 0.8


def pack_endings(
    corpus: Corpus, counts: NDArray[np.int64], vocabulary: list[str], rare: list[str]
) -> Columns:
    tokens: Counter[str] = Counter()
    for spelling, count in zip(corpus.spellings, counts.tolist(), strict=True):
        tokens[spelling.lower()] += count
    commonest = tokens.most_common()
    endings: Counter[str] = Counter()
    for token, count in commonest[_WHOLE_TOKENS:]:
        for name in ending_names(token)[1:]:
            endings[name] += count
    names = ["", *(name for name, _ in commonest[:_WHOLE_TOKENS] + endings.most_common(_ENDINGS))]
    numbers = {name: number for number, name in enumerate(names)}

    def classes(forms: list[str]) -> NDArray[np.uint16]:
        return np.array([class_of(form, numbers) for form in forms], "<u2")

    of_spelling = classes(corpus.spellings)
    pairs = np.zeros((len(names), len(names)))
    for block in corpus.blocks():
        np.add.at(pairs, (of_spelling[block[:-1]], of_spelling[block[1:]]), 1)
    expected = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
    factors = ((pairs + _PRIOR_COUNT) / (expected + _PRIOR_COUNT)) ** _POWER
    return {
        "names": pack_strings(names),
        "vocabulary": classes(vocabulary),
        "rare": classes(rare),
        "factors": factors.round(3).astype("<f4").ravel(),
    }
