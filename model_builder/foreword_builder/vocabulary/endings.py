"""Counts which endings follow which, for `foreword.prediction.model.endings`."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.endings import Endings, class_of, ending_names
from foreword.prediction.model.model_file import Columns
from foreword_builder.corpus.reading import Corpus

# The commonest tokens, prepositions among them, are classes of their own.
_WHOLE_TOKENS = 250
_ENDINGS = 400
_PRIOR_COUNT = 3
_ROUNDS = 3
_CLASS_PRIOR_COUNT = 20
_TO_LEAVE_ENDING = 6  # the evidence that it takes, in nats
_STEPS = 8  # in a unit. Whole numbers add up to the same on every processor.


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
    words = {form.lower(): number for number, form in reversed(list(enumerate(vocabulary)))}
    # A row for each word of the vocabulary, and then one for each class of the others.
    rows = np.array([words.get(spelling.lower(), -1) for spelling in corpus.spellings])
    rows[rows < 0] = of_spelling[rows < 0].astype(np.intp) + len(vocabulary)
    after = np.zeros((len(vocabulary) + len(names), len(names)), np.float32)
    for block in corpus.blocks():
        np.add.at(after, (rows[block[1:]], of_spelling[block[:-1]]), np.float32(1))
    clustered, pairs = _cluster(
        after[: len(vocabulary)], after[len(vocabulary) :], classes(vocabulary)
    )
    word_classes = clustered[[words[form.lower()] for form in vocabulary]]
    expected = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
    factors = (pairs + _PRIOR_COUNT) / (expected + _PRIOR_COUNT)
    return Endings.pack(names, word_classes, classes(rare), factors.round(3).astype("<f4"))


def _cluster(
    words: Floats, others: Floats, by_ending: NDArray[np.uint16]
) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
    """Moves each word to the class that best explains what it follows, as in k-means.

    An ending hides a noun's gender, but its articles show it. `words` and `others` count what each
    word, and each class of rare word, came after. Returns the classes, and the counts of pairs.
    """
    # By the root, so that one set phrase does not decide a word's class.
    words = np.round(np.sqrt(words, out=words) * _STEPS)
    classes = by_ending
    for rounds_left in range(_ROUNDS, -1, -1):
        sums = np.zeros(others.shape, np.float32)
        for number in np.unique(classes):
            sums[number] = words[classes == number].sum(axis=0)
        pairs = (sums / _STEPS + others).T.astype(np.float64)
        if rounds_left:
            usual = (pairs.sum(axis=1, keepdims=True) + 1e-3) / pairs.sum()
            chances = (pairs + _CLASS_PRIOR_COUNT * usual) / (
                pairs.sum(axis=0) + _CLASS_PRIOR_COUNT
            )
            fits = words @ np.round(np.log(chances) * _STEPS).astype(np.float32)
            fits[np.arange(len(words)), by_ending] += _TO_LEAVE_ENDING * _STEPS**2
            classes = fits.argmax(axis=1).astype("<u2")
    return classes, pairs
