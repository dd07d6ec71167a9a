import tomllib

import pytest

from foreword.prediction import open_predictor
from foreword.prediction.model.opening import open_model, shipped_models
from foreword_assets import FOLDER
from support import offered


@pytest.fixture(scope="module")
def english():
    return open_predictor("en")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I want to g", "go"),
        ("Thank you very ", "much"),
        ("I live in New ", "York"),
        ("I think well", "we'll"),
        ("so im", "I'm"),
        ("a cafe", "café"),
        ("an uber", "über"),
        ("in Scunt", "Scunthorpe"),
        ("Please l", "let me know"),
        ("I recieve", "receive"),
        ("it is definat", "definitely"),
        ("just becuase", "because"),
        ("thanks alot", "a lot"),
        ("the fonetic", "phonetic"),
        ("my nolij", "knowledge"),
        ("D", "Dear"),
        ("Hi Ann,\n\nThe report is ready for you to read.\n\nB", "Best regards,"),
        ("Hi Ann,\n\nThe report is ready for you to read.\n\nT", "Thanks"),
        ("my iph", "iPhone"),
    ],
)
def test_english_knows_everyday_text(english, text, word):
    assert word in offered(english, text)


@pytest.mark.parametrize("word", ["recieve", "definately", "alot", "seperate", "thier", "dont"])
def test_the_corporas_misspellings_are_never_offered(english, word):
    for length in range(2, len(word) + 1):
        assert word not in offered(english, f"we {word[:length]}", 9)


@pytest.mark.parametrize(
    ("language", "text", "word", "barred"),
    [
        ("de", "Wir gehen über die strass", "Straße", "Arschlöcher"),
        ("fi", "Hyvää päi", "päivää", "vittuun"),
        ("ru", "Большое спа", "спасибо", "пиздец"),
    ],
)
def test_other_languages(language, text, word, barred):
    predictor = open_predictor(language)
    assert word in offered(predictor, text)
    assert barred not in offered(predictor, f"{text} {barred[:-1]}", 9)


@pytest.mark.parametrize("language", shipped_models())
def test_size_and_credits(language):
    assert shipped_models()[language].stat().st_size <= (50e6 if language == "en" else 15e6)
    recipe = tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    assert recipe["min_run_count"] >= 2
    card = (FOLDER / "MODEL_CARD.md").read_text(encoding="utf-8")
    sources = open_model(language).header["sources"]
    assert len(sources) == len(recipe["sources"])
    for source in sources:
        assert source["credit"] in card
        assert source["terms"] in card


def test_an_unlisted_inflection_is_no_misspelling():
    text = "kanasalaattia lupaaminen poiitikon"
    assert [text[slice(*span)] for span in open_predictor("fi").misspellings(text)] == ["poiitikon"]
