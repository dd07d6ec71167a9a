import pytest

from foreword.prediction import language_for
from foreword.prediction.text.tokens import Tokenizer
from foreword.prediction.text.word_filter import WordFilter

FILTER = WordFilter(Tokenizer(language_for("en")))


@pytest.mark.parametrize(
    "word", ["Motherfuckers", "bullshitting", "fag's", "FAGS", "pissed", "asses", "shiiiit", "fück"]
)
def test_inflections_and_compounds_are_blocked(word):
    assert FILTER.letters_needed(word) == float("inf")


@pytest.mark.parametrize(
    "word",
    [
        *["Scunthorpe's", "assist", "assess", "class", "cocktail", "gay", "lesbian", "Dickens"],
        *["who're", "spices", "sex", "rape", "saltwater", "shiitake", "Japan", "title", "Nigeria"],
    ],
)
def test_ordinary_words_are_not(word):
    assert FILTER.letters_needed(word) <= 1


@pytest.mark.parametrize(
    ("language", "blocked", "ordinary"),
    [
        ("de", "Arschlöchern", "Tischlampe"),
        ("fi", "vittuilla", "sovittu"),
        ("ru", "заебали", "хлебнуть"),
    ],
)
def test_other_languages(language, blocked, ordinary):
    words = WordFilter(Tokenizer(language_for(language)))
    assert (words.letters_needed(blocked), words.letters_needed(ordinary)) == (float("inf"), 0)


def test_a_guarded_word_waits_for_its_fourth_letter():
    assert FILTER.letters_needed("rapists") == 4
