"""What each shipped language gets right, beyond the next word."""

from functools import cache

import pytest

from foreword.prediction import Predictor, open_predictor
from support import offered


@cache
def engine(language):
    return open_predictor(language).engine


def fresh(language):
    return Predictor(engine(language))


def marks(predictor, text):
    return {text[f.start : f.end]: (*f.replacements, None)[0] for f in predictor.proofread(text)}


@pytest.mark.parametrize(
    ("language", "lead", "wrong", "right"),
    [
        ("de", "Das ist", "vieleicht", "vielleicht"),
        ("de", "Das ist der", "Rythmus", "Rhythmus"),
        ("de", "Das ist mein", "Fahrad", "Fahrrad"),
        ("de", "Da ist der", "Fahradständer", "Fahrradständer"),
        ("ru", "Скажите,", "пожалуста", "пожалуйста"),
        ("ru", "Я хочу это", "зделать", "сделать"),
        ("ru", "Я", "ещо", "еще"),
        ("fi", "En tule", "enään", "enää"),
        ("es", "Yo voy", "tambien", "también"),
        ("fr", "Voici le", "dévelopement", "développement"),
        ("fr", "Voici", "l'apartement", "l'appartement"),
    ],
)
def test_a_misspelling_is_marked_and_never_offered(language, lead, wrong, right):
    predictor = open_predictor(language)
    predictor.learn(f"{lead} {wrong}. " * 5)
    assert marks(predictor, f"{lead} {wrong}.") == {wrong: right}
    for length in range(2, len(wrong) + 1):
        assert wrong not in offered(predictor, f"{lead} {wrong[:length]}", 9)


@pytest.mark.parametrize(
    ("language", "text", "wrong", "right"),
    [
        ("de", "Ich weiß, das er morgen kommt.", "das", "dass"),
        ("es", "No sé qué a pasado aquí.", "a", "ha"),
        ("fr", "Je vais a la maison.", "a", "à"),
        ("ru", "Я не знаю, что будет, но я незнаю и этого.", "незнаю", "не знаю"),
    ],
)
def test_a_word_is_judged_by_its_place(language, text, wrong, right):
    assert marks(fresh(language), text) == {wrong: right}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Die Rollstuhlreparaturwerkstatt ist zu."),
        ("de", "Hallo Anna,\nwie geht es dir heute?"),
        ("fi", "Pyörätuolikorjaamossamme on kanasalaattia."),
        ("fr", "Qu'Antoine aide l'ornithologue !"),
        ("ru", "Он живет здесь и поёт."),
    ],
)
def test_a_rare_form_or_a_new_compound_is_not_marked(language, text):
    assert marks(fresh(language), text) == {}


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("ru", "В 2020 г. бы", "был"),
        ("ru", "Это так, т. е. он", "она"),
        ("de", "Eine Frage bzgl. de", "der"),
        ("de", "Er kauft u. a. ei", "eine"),
        ("de", "Hallo Anna,\nwi", "wie"),
        ("fi", "Se on n. ka", "kaksi"),
        ("de", "Mit freundlichen ", "Grüßen"),
        ("fi", "Ystävällisin t", "terveisin"),
        ("de", "Eine Rollstuhlrep", "Rollstuhlreparatur"),
        ("ru", "Ну ghbdtn", "привет"),
        ("ru", "Я [jxe", "хочу"),
        ("es", "Hola. ¿C", "Cómo"),
        ("es", "Dime, ¿c", "cómo"),
        ("es", "el niñ", "niño"),
        ("fr", "Il faut qu", "qu'il"),
        ("fr", "Je vois l'ornith", "l'ornithologue"),
        ("fr", "Je vois l’appar", "l’appartement"),
        ("fr", "Voici ma soeu", "sœur"),
        ("fr", "Tu viens ? J", "Je"),
    ],
)
def test_the_bar_keeps_the_languages_ways(language, text, word):
    assert word in offered(fresh(language), text)


@pytest.mark.parametrize(
    ("language", "typed"), [("de", "Arschl"), ("ru", "долбое"), ("es", "gilip"), ("fr", "l'encul")]
)
def test_the_filter_covers_compounds_and_prefixes(language, typed):
    assert not [
        w for w in offered(fresh(language), typed, 9) if w.lower().startswith(typed.lower())
    ]


@pytest.mark.parametrize(
    ("language", "text", "own", "other"),
    [
        ("en", "My favourite colour has a flavo", "flavour", "flavor"),
        ("en", "My favourite colour is one that I recogn", "recognise", "recognize"),
        ("en", "My favorite color has a flavo", "flavor", "flavour"),
        ("de", "Es ist gross und heiss, ausser beim Fussball. Die Stra", "Strasse", "Straße"),
        ("de", "Die Stra", "Straße", "Strasse"),
        ("ru", "Он идет и поет. Он там жив", "живет", "живёт"),
        ("ru", "Он идёт и поёт. Он там жив", "живёт", "живет"),
    ],
)
def test_only_the_writers_variety_takes_a_slot(language, text, own, other):
    words = offered(fresh(language), text, 7)
    assert own in words and other not in words


def test_a_variety_comes_from_the_code_the_locale_or_the_profile():
    assert offered(open_predictor("en-GB"), "My favorite color has a flavo")[0] == "flavour"
    local, taught = fresh("en"), open_predictor("en")
    local.locale = "en_AU"
    taught.learn("My neighbour has a favourite colour.")
    for predictor in (local, taught):
        assert offered(predictor, "It has a flavo")[0] == "flavour"
        assert predictor.variety_in_use == "GB"
    with pytest.raises(ValueError, match="US, GB"):
        local.variety = "CH"


def test_typed_letters_outrank_the_variety():
    assert offered(fresh("en"), "My favorite color has a flavou")[0] == "flavour"
    assert "ещё" in offered(fresh("ru"), "Он идет и поет ещё")


def test_proofreading_follows_the_variety():
    assert marks(open_predictor("de-CH"), "Die Strasse ist grosss.") == {"grosss": "gross"}
    assert marks(fresh("de"), "Die Straße ist gross.") == {"gross": "groß"}
    assert marks(fresh("en"), "My favourite colour is my nieghbor.") == {"nieghbor": "neighbour"}
