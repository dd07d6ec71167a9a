"""The packed trie against its formula, worked out from dictionaries."""

import numpy as np
import pytest

from foreword.prediction.model import trie_packing
from foreword.prediction.model.columns import Offsets, deflate, inflate
from foreword.prediction.model.trie import NO_TOKEN, Trie
from foreword.prediction.model.trie_packing import CountedLevel, pack_trie
from foreword.prediction.model.trie_scores import CoarseScores

# Few enough that half a byte holds each, and on the steps of a whole byte.
SCORES = np.float32([2**-5, 2**-4, 2**-3, 2**-2, 2**-1])


def random_levels(chance, order, size, words):
    """Many of the contexts are no n-gram of the level before, as after pruning."""
    levels, backoffs, scores = [], {}, {}
    contexts = [(word,) for word in range(size)]
    parents = earliest = np.zeros(0, int)
    for at in range(order - 1):
        live = [n for n, context in enumerate(contexts) if context[0] in words]
        if at:
            parents, earliest = some_pairs(chance, live, words)
            contexts = [(word, *contexts[n]) for n, word in zip(parents, earliest, strict=True)]
            live = range(len(contexts))
        rows, following = some_pairs(chance, live, words)
        weights, terms = np.ones(len(contexts), np.float32), chance.choice(SCORES, len(rows))
        weights[rows] = chance.choice(SCORES, len(rows))
        levels.append(CountedLevel(parents, earliest, weights, rows, following, terms))
        backoffs |= zip(contexts, weights, strict=True)
        scores |= {(*contexts[n], w): t for n, w, t in zip(rows, following, terms, strict=True)}
    return levels, backoffs, scores


def some_pairs(chance, rows, words):
    pairs = [(row, word) for row in rows for word in words if chance.random() < 0.6]
    return np.array(pairs, int).reshape(-1, 2).T


@pytest.mark.parametrize("fewest_coarse", [1, 10**9])
@pytest.mark.parametrize(
    ("order", "size"), [(1, 5), (2, 5), (3, 2**16), (3, 70_000), (4, 5), (5, 300), (6, 5)]
)
def test_each_way_of_looking_up_agrees_with_the_formula(monkeypatch, order, size, fewest_coarse):
    monkeypatch.setattr(trie_packing, "FEWEST_COARSE", fewest_coarse)
    monkeypatch.setattr(trie_packing, "SHORTEST_COARSE", 2)
    chance, words = np.random.default_rng(order), [0, 1, 2, size - 2, size - 1]
    levels, backoffs, scores = random_levels(chance, order, size, words)
    trie = Trie(pack_trie(np.full(size, 2**-6, np.float32), levels))
    assert sum(trie.ngram_counts) == size + len(scores)

    def formula(context, word):
        if not context:
            return 2**-6
        shorter = formula(context[1:], word)
        return scores.get((*context, word), 0) + backoffs.get(context, 1) * shorter

    following = chance.choice(words, 300)
    contexts = chance.choice([*words * 3, NO_TOKEN], (5, 300))
    at_once = trie.probabilities(contexts, following)
    for backwards, word, found in zip(contexts.T.tolist(), following, at_once, strict=True):
        context = tuple(backwards[: [*backwards, NO_TOKEN].index(NO_TOKEN)][::-1])
        assert found == pytest.approx(formula(context, word), rel=0.03)
        terms = trie.terms(context)
        assert terms.probability(word) == pytest.approx(found, rel=1e-5)
        listed = sum(some[ids == word].sum() for ids, some in terms.longer(1.0))
        assert listed + terms.backoff_mass * 2**-6 == pytest.approx(found, rel=1e-5)


def test_half_a_byte_keeps_scores_near_and_in_order():
    chance = np.random.default_rng(1)
    sizes = chance.integers(1, 40, 500)
    scores = (chance.uniform(0.1, 1, sizes.sum()) / sizes.repeat(sizes)).astype(np.float32)
    scores[::50] = 0
    packed = CoarseScores(CoarseScores.pack(scores, sizes.repeat(sizes)))
    for stop, size in zip(sizes.cumsum().tolist(), sizes.tolist(), strict=True):
        start = stop - size
        found = packed.of_context(start, stop, 1.0)
        assert found == pytest.approx(scores[start:stop], rel=0.5)
        assert packed.best_row(start, stop) == start + found.argmax()


def test_offsets_with_empty_and_very_long_ranges():
    sizes = np.random.default_rng(2).choice([0, 0, 1, 3, 256, 1000], 640)
    offsets, stops = Offsets(Offsets.pack(sizes)), sizes.cumsum()
    expected = np.array([stops - sizes, stops])
    assert (offsets.spans(np.arange(len(sizes))) == expected).all()
    assert [list(offsets.span(row)) for row in range(len(sizes))] == expected.T.tolist()


@pytest.mark.parametrize("kind", ["?", "u1", "<u2", "<u4", "<u8"])
@pytest.mark.parametrize("count", [0, 1, 100])
def test_deflated_numbers_come_back(kind, count):
    numbers = np.random.default_rng(3).integers(2**62, size=count).astype(kind)
    assert inflate(deflate(numbers), kind).tolist() == numbers.tolist()
