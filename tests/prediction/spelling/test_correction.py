import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from foreword.prediction.spelling.error_model import EditCosts, ErrorModel
from support import offered


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("recieve", "receive"),
        ("definat", "definitely"),
        ("becuase", "because"),
        ("fonetic", "phonetic"),
        ("nolij", "knowledge"),
        ("leters", "letters"),
        ("gardden", "garden"),
        ("harden", "garden"),
        ("Recieve", "Receive"),
    ],
)
def test_a_correction_is_offered_and_marked(predictor, typed, word):
    best = predictor.suggest(f"zz {typed}")[0]
    assert (best.text, best.start, best.kind) == (word, 3, "correction")


def test_run_together_words_are_parted(predictor):
    assert "a lot" in offered(predictor, "We receive alot")


def test_a_correction_does_not_push_out_a_completion(predictor):
    assert offered(predictor, "zz tablet")[0] == "tablet"
    assert offered(predictor, "zz tabl", 2) == ["table", "tablet"]


def test_the_writers_own_names_are_corrected(predictor):
    assert offered(predictor, "We met Okonkwo and Okonwko")[0] == "Okonkwo"


def test_a_near_miss_never_brings_a_slur(predictor):
    assert "nigger" not in offered(predictor, "a niggre") + offered(predictor, "a nigerr")


WORDS = st.text("abc", min_size=1, max_size=4)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4))
def test_with_even_costs_the_distance_is_the_plain_one(pairs):
    typed, words = zip(*pairs, strict=True)
    slips = ErrorModel([{}, {("a", "b"): 1}], EditCosts(*[1.0] * 12, first_letter=0))
    whole, begun = slips.costs([typed, typed], [words, words])
    for way in range(2):
        assert whole[way].tolist() == [OSA.distance(*pair) for pair in pairs]
        assert begun[way].tolist() == [
            min(OSA.distance(text, word[: end + 1]) for end in range(len(word)))
            for text, word in pairs
        ]


def test_an_edit_may_turn_a_run_of_letters_or_belong_to_the_end():
    slips = ErrorModel([{("ph", "f"): 1, ("e$", "$"): 0.5}], EditCosts(first_letter=0))
    costs = slips.costs([["fon", "phne", "phon"]], [["phone"] * 3])[0, 0]
    assert costs.tolist() == pytest.approx([1.5, EditCosts().missing_letter, 0.5], abs=1e-4)
