"""A hand that slips, and a writer who does or does not read the bar."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from foreword.prediction import language_for, neighbours, open_predictor
from foreword.prediction.spelling.decoder import SlipDecoder
from foreword.prediction.spelling.edit_costs import assumed_edits
from foreword.prediction.spelling.error_model import ErrorModel
from foreword.prediction.tuning import EditCosts, SlipShares, Tuning
from foreword_builder.evaluation.typist import TYPISTS, type_documents
from support import offered, run

LETTERS = Path(__file__).parents[1] / "allotment.txt"


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("en", "Thank you very n", "much"),
        ("en", "Thank you very nmu", "much"),
        ("en", "Thank you very mmu", "much"),
        ("en", "Thank you very um", "much"),
        ("en", "I look forward to haer", "hearing"),
        ("en", "I look forward to harin", "hearing"),
        ("en", "I live in the YUn", "United"),
        ("de", "Ich habe keine Te", "Zeit"),
        ("ru", "Большое мп", "спасибо"),
    ],
)
def test_the_word_stays_on_the_bar_after_a_slip(language, text, word):
    assert word in offered(open_predictor(language), text)


def test_a_name_of_the_writers_own_survives_a_slip(predictor):
    assert "Okonkwo" in offered(predictor, "We met Okonkwo and Ojo")


@pytest.mark.parametrize(
    ("language", "pair"), [("en", "qa"), ("de", "zu"), ("fr", "az"), ("ru", "йц"), ("fi", "lö")]
)
def test_each_language_has_its_keyboard(language, pair):
    keyboard = neighbours(language_for(language).keyboard)
    assert pair[1] in keyboard[pair[0]]
    assert all(letter in keyboard[other] for letter, near in keyboard.items() for other in near)


KEYS = st.text("wsa", min_size=1, max_size=4)


@given(st.lists(KEYS, min_size=1, unique=True).map(sorted), KEYS)
def test_the_decoder_finds_only_words_that_start_one_slip_away(keys, typed):
    decoder = SlipDecoder(keys, neighbours(language_for("en").keyboard), SlipShares())
    found = {keys[place] for place in decoder.slipped(typed).places}
    near = {
        key
        for key in keys
        if not key.startswith(typed)
        and any(OSA.distance(typed, key[:end]) == 1 for end in range(1, len(key) + 1))
    }
    assert found <= near | {key for key in keys if len(typed) == 1 and not key.startswith(typed)}
    # These three letters all touch, so every substitution is a slip.
    assert found >= {
        key
        for key in near
        if len(key) >= len(typed) and sum(map(str.__ne__, key, typed, strict=False)) == 1
    }


def test_letters_of_different_alphabets_stay_apart():
    model = ErrorModel([assumed_edits(language_for("en"), EditCosts())], EditCosts())
    [whole] = model.costs([["Ca"]], [["уa", "Ca", "Ńa"]])[0]
    assert whole[1] == 0
    assert whole[0] == whole[2] > EditCosts().wrong_vowel + EditCosts().first_letter


def test_corrections_are_words():
    assert all(found.text[0].isalpha() for found in open_predictor("en").corrections("the w"))


def practised(typist, folder=None):
    predictor = open_predictor("en", folder)
    texts = LETTERS.read_text(encoding="utf-8").split("\n\n\n")
    type_documents(predictor, texts, learning=True, typist=TYPISTS[typist])
    return predictor


def test_the_rate_of_slips_is_learned_kept_and_erased(tmp_path):
    prior = Tuning().prior_slip_rate
    assert practised("ideal").profile.typing.slip_rate(Tuning()) < prior / 3
    practised("unsteady", tmp_path)
    profile = open_predictor("en", tmp_path).profile
    assert profile.typing.slip_rate(Tuning()) > 2 * prior
    profile.erase()
    assert open_predictor("en", tmp_path).profile.typing.slip_rate(Tuning()) == prior


@pytest.mark.parametrize(
    ("typist", "withholds"), [("ideal", True), ("glancing", False), (None, False)]
)
def test_a_word_that_was_typed_past_gives_way_only_for_a_proven_reader(typist, withholds):
    predictor = practised(typist) if typist else open_predictor("en")
    assert offered(predictor, "They gave it to ")[0] == "me"
    assert (offered(predictor, "They gave it to m")[0] != "me") == withholds


def test_a_steady_hand_still_gets_corrections():
    assert "definitely" in offered(practised("ideal"), "It is definatly")


def test_evaluate_has_four_typists(small_model):
    def saved(typist):
        printed = run("evaluate", small_model, "--text", LETTERS, "--typist", typist, "--json")
        return json.loads(printed.stdout)[0]["keys_saved"]

    ideal, *others = map(saved, TYPISTS)
    assert len(others) == 3 and all(other < ideal for other in others)
