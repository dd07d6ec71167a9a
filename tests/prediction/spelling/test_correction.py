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


@given(WORDS, WORDS, st.lists(WORDS, min_size=1, max_size=4))
def test_with_even_costs_the_distance_is_the_plain_one(one, other, words):
    slips = ErrorModel(EditCosts(*[1.0] * 12, first_letter=0), {})
    whole, begun = slips.costs([one, other], [words, words])
    for row, typed in enumerate([one, other]):
        assert whole[row].tolist() == [OSA.distance(typed, word) for word in words]
        starts = [[word[: end + 1] for end in range(len(word))] for word in words]
        assert begun[row].tolist() == [min(OSA.distance(typed, s) for s in each) for each in starts]
