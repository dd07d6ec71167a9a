import pytest

from foreword.prediction import open_predictor
from support import build_model, offered


def test_next_word_and_completion(predictor):
    assert offered(predictor, "I want to ")[:2] == ["go", "get"]
    best = predictor.suggest("I want to go to the ga", 5)[0]
    assert (best.text, best.start) == ("garden", 20)


def test_an_unseen_context_backs_off(predictor):
    assert len(offered(predictor, "zzz qqq ")) == 5
    assert offered(predictor, "zzz qqq gard") == ["garden"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Cant", "Can't"),
        ("I dont", "don't"),
        ("so im", "I'm"),
        ("HEL", "HELLO"),
        ("It isn’", "isn’t"),
        ("It isn'", "isn't"),
        ("the cafe", "café"),
        ("said uber", "über"),
        ("the cafe\u0301", "café"),
        ("in lon", "London"),
        ("Fine. iph", "iPhone"),
        ("Fine. hel", "Hello"),
        ("the Gard", "Garden"),
        ("Yes,", " please"),
    ],
)
def test_case_apostrophes_and_accents(predictor, text, word):
    assert offered(predictor, text)[0] == word


def test_a_sentence_may_still_start_in_lower_case(predictor):
    words = offered(predictor, "dont")
    assert words[0] == "Don't"
    assert "don't" in words


def test_case_variants_do_not_fill_the_bar(predictor):
    words = offered(predictor, "give it to u")
    assert words[0] == "us"
    assert "US" not in words
    assert offered(predictor, "lives in the U")[0] == "US"


def test_a_left_out_apostrophe_matches_and_a_typed_one_narrows(predictor):
    assert {"we'll", "well"} <= set(offered(predictor, "I think well"))
    assert offered(predictor, "I think we'")[0] == "we'll"
    assert "went" not in offered(predictor, "I think we'")


@pytest.mark.parametrize(
    "text", ["room B2", "at 10:", "3.", "example.or", "a@ga", "@ga", "#ga", "http://ga"]
)
def test_nothing_is_offered_inside_numbers_and_addresses(predictor, text):
    assert offered(predictor, text) == []


def test_classes_are_context_and_never_offered(tmp_path):
    text = "".join(f"call {n} times or see http://a{n}.org today @u{n} hi\n" for n in range(9))
    predictor = open_predictor(build_model(tmp_path, text))
    assert offered(predictor, "call 777 ")[0] == "times"
    assert offered(predictor, "see www.b.com ")[0] == "today"
    assert set(offered(predictor, "call ", 50)) == {"call", "times", "or", "see", "today", "hi"}


def test_an_abbreviation_does_not_start_a_sentence(predictor):
    assert offered(predictor, "to Mr. ")[0] == "Smith"
    assert offered(predictor, "Smith, e.g. ")[0] == "at"


def test_offensive_words_are_never_volunteered(predictor):
    everything = {word.lower() for word in offered(predictor, "the ", 1000)}
    assert {"gay", "scunthorpe", "assist", "niger"} <= everything
    for word in ("fucking", "bitches", "shit", "nigger"):
        assert word not in everything
        for typed in (word[:3], word, word.upper()):
            assert word not in [offer.lower() for offer in offered(predictor, f"a {typed}")]
