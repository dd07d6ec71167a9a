"""What the shipped models offer at particular places."""

from functools import cache

import pytest

from foreword.prediction import open_predictor
from support import offered

shipped = cache(open_predictor)


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("en", "I need help,b", " but"),
        ("en", "I need help.c", " Can"),
        ("fi", "Se on EU:", "n"),
        ("en", "“Why?” as", "asked"),
        ("en", "# wh", "When"),
        ("en", "THANK Y", "YOU"),
        ("de", "DIE STRAß", "STRASSE"),
        ("en", "the day i", "I"),
        ("en", "hello. the", "The"),
        ("en", "I came on tuesday", "Tuesday"),
        ("en", "I wnet", "went"),
        ("en", "We met Tarvek. It is Tarvek'", "Tarvek's"),
    ],
)
def test_is_offered(language, text, word):
    assert word in offered(shipped(language), text)


@pytest.mark.parametrize(
    ("text", "junk"),
    [
        ("I wnet", "WNET"),
        ("enuf", "Enuf"),
        ("I am fine ", "w"),
        ("Thank ", "u"),
        ("youre", "Your'e"),
        ("I did'", "did'nt"),
        ("in the US ", "AND"),
        ("Best wishes,\nSarah ", "Palin"),
        ("Dear Dr. ", "Seuss"),
        ("Hi ", "John"),
    ],
)
def test_is_not_offered(text, junk):
    assert junk not in " ".join(offered(shipped("en"), text, 9)).split()


def test_a_greeting_offers_the_writers_own_names_and_any_once_it_is_begun():
    predictor = open_predictor("en")
    predictor.learn("Dear Dr. Okonkwo,\nThank you.")
    assert offered(predictor, "Dear Dr. ")[0] == "Okonkwo"
    assert "Seuss" in offered(predictor, "Dear Dr. Se")


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [
        ("I would like to ", "you for your help.", "thank"),
        ("I am not ", "what you mean.", "sure"),
        ("We went to the U", " States.", "United"),
    ],
)
def test_suggestions_fit_the_words_after_the_caret(before, after, word):
    assert shipped("en").suggest(before, after=after)[0].text == word


def test_the_next_word_is_not_offered_again():
    found = shipped("en").suggest("I need a repeat ", after="prescription")
    assert "prescription" not in [suggestion.text for suggestion in found]


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("maria", "maria.k@example.org"),
        ("(maria.k", "maria.k@example.org"),
        ("+44", "+44 20 7946 0958"),
        ("+44 20 7", "+44 20 7946 0958"),
        ("INV-2", "INV-2291-B"),
        ("https://e", "https://example.org/a?b=1"),
    ],
)
def test_addresses_numbers_and_codes_complete_from_the_document_alone(predictor, typed, whole):
    earlier = "Write to maria.k@example.org, call +44 20 7946 0958 (INV-2291-B) or see "
    earlier += "https://example.org/a?b=1.\n"
    text = f"{earlier}So {typed}"
    assert any((text[: s.start] + s.text).endswith(whole) for s in predictor.suggest(text))
    assert whole in [s.text for s in predictor.suggest(f"So {typed}", after=f"\n{earlier}")]
    predictor.learn(earlier)
    assert whole not in offered(predictor, f"So {typed}")


def test_a_snippet_is_found_by_its_text(predictor):
    predictor.profile.set_snippet("em", "maria.k@example.org")
    assert "maria.k@example.org" in offered(predictor, "Write to maria")


@pytest.mark.parametrize(
    ("language", "text", "form", "stranger"),
    [
        ("en", "Yesterday we walk", "walked", "wall"),
        ("en", "They stop", "stopped", "store"),
        ("en", "She is carry", "carrying", "cart"),
        ("de", "mit einem klein", "kleinen", "Kleid"),
        ("ru", "в большом город", "городе", "гора"),
    ],
)
def test_a_words_other_forms(language, text, form, stranger):
    forms = shipped(language).other_forms(text)
    assert form in forms[:3]
    assert stranger not in forms
