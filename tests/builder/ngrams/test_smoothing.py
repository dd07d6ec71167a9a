"""The builder's probabilities against Kneser-Ney written out the slow way."""

from collections import Counter

import numpy as np
import pytest

from foreword.prediction.model.opening import open_model
from foreword_builder.ngrams.smoothing import discounts
from support import build_model, random_text

QUANTISATION = 0.06


def reference(lines, order, size):
    raw = Counter()
    for line in lines:
        padded = (0, *line, 0)
        for end in range(2, len(padded) + 1):
            raw.update(padded[start:end] for start in range(max(0, end - order), end))
    preceded = Counter(gram[1:] for gram in raw if len(gram) > 1)
    counts = {gram: preceded[gram] or count for gram, count in raw.items()}

    def probability(context, word):
        shorter = probability(context[1:], word) if context else 1 / size
        siblings = {gram[-1]: count for gram, count in counts.items() if gram[:-1] == context}
        if not siblings:
            return shorter
        tally = Counter(count for gram, count in counts.items() if len(gram) == len(context) + 1)
        taken = discounts(np.array([tally[count] for count in range(5)]))
        own = siblings.get(word, 0)
        freed = sum(taken[min(count, 3)] for count in siblings.values())
        return (own - taken[min(own, 3)] + freed * shorter) / sum(siblings.values())

    return probability


def test_discounts_worked_out_on_paper():
    # Y = 100 / (100 + 2 * 50) = 0.5
    assert discounts(np.array([0, 100, 50, 20, 10])) == pytest.approx([0, 0.5, 1.4, 2.0])


@pytest.mark.parametrize("order", [2, 3, 5, 6])
def test_agrees_with_the_formula(tmp_path, order):
    text = random_text(order, 200)
    model = open_model(build_model(tmp_path, text, order=order))
    lines = [model.ids(line.split()) for line in text.splitlines()]
    expected = reference(lines, order, len(model.vocabulary))
    for line in lines[:8]:
        for at in range(len(line)):
            context = (0, *line[:at])[-(order - 1) :]
            for word in (line[at], 5):
                found = model.trie.terms(context).probability(word)
                assert found == pytest.approx(expected(context, word), rel=QUANTISATION)


@pytest.mark.parametrize("size", [45, 0.04])
@pytest.mark.parametrize("order", [1, 2, 5])
def test_probabilities_sum_to_one(tmp_path, order, size):
    text = random_text(7, 3000)
    model = open_model(build_model(tmp_path, text, order=order, max_size_mb=size))
    for line in text.splitlines()[:50]:
        terms = model.trie.terms(tuple(model.ids(model.tokenizer.tokens(line))))
        total = sum(map(terms.probability, range(len(model.vocabulary))))
        assert total == pytest.approx(1, abs=0.03)
