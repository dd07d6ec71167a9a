import math

import pytest

from foreword.prediction import TypicalUse, open_predictor


@pytest.fixture(scope="module")
def engine():
    return open_predictor("en").engine


@pytest.fixture(scope="module")
def uses(engine):
    return TypicalUse(engine.model, engine.offer_filter().letters_needed)


@pytest.mark.parametrize("pair", ["weak week", "their there", "form from", "its it's", "to too"])
def test_each_phrase_is_likelier_with_its_word_than_with_the_twin(engine, uses, pair):
    def chance(phrase):
        ids = engine.model.ids(phrase)
        terms = (engine.model.trie.terms(tuple(ids[:at])) for at in range(len(ids)))
        return math.prod(term.probability(word) for term, word in zip(terms, ids, strict=True))

    for word, twin in (words := pair.split()), reversed(words):
        phrase = uses.examples([word])[word].split()
        assert 2 <= len(phrase) <= 3
        assert chance(phrase) > chance([twin if w == word else w for w in phrase])


def test_words_without_a_twin_get_none(uses):
    assert uses.examples(["garden", "because", "the", "qzxq", "next week", "", ","]) == {}
    plain = ("is", "at", "not", "will", "years", "are", "so", "do", "good", "really", "best")
    assert not [word for word in plain if uses.examples([word])]


def test_words_side_by_side_need_only_be_alike(uses):
    assert uses.examples(["affect", "effect", "garden"]).keys() == {"affect", "effect"}


def test_a_withheld_word_is_in_no_phrase(engine, uses):
    withheld = set(uses.examples(["Week"])["Week"].split()) - {"week"}
    careful = TypicalUse(engine.model, lambda word: 4 * (word in withheld))
    assert not withheld & set(careful.examples(["week"])["week"].split())
