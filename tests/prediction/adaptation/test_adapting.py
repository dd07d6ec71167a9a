import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.prediction import open_predictor
from foreword_builder.build.passes import build
from foreword_builder.recipe import Recipe, Source
from support import SENTENCES, offered


def test_a_name_is_offered_from_its_second_use_and_goes_with_its_text(predictor):
    assert "Okonkwo" not in offered(predictor, "We met Ok")
    assert offered(predictor, "We met Okonkwo. I want to say hello to Ok")[0] == "Okonkwo"
    assert "Okonkwo" not in offered(predictor, "We met. I want to say hello to Ok")


def test_text_after_the_caret_counts(predictor):
    assert predictor.suggest("We met Ok", after="\nLater Okonkwo left.")[0].text == "Okonkwo"


def test_the_documents_own_casing(predictor):
    assert offered(predictor, "We met Mrs Garden. We like Mrs Garden. I saw Mrs ")[0] == "Garden"


def test_a_repeated_phrase_is_offered_whole(predictor):
    text = "We have blue quartz harbour lights. " * 3 + "They have blue q"
    phrases = [s.text for s in predictor.suggest(text) if s.kind == "phrase"]
    assert offered(predictor, text)[0] == "quartz"
    assert phrases[0].startswith("quartz harbour lights")


def test_a_phrase_never_holds_an_offensive_word(predictor):
    for suggestion in predictor.suggest("blue quartz shit again. " * 3 + "blue q"):
        assert "shit" not in suggestion.text


def test_one_who_writes_in_lower_case_is_left_to(predictor):
    assert offered(predictor, "we came home. they came late. we want some. hel")[0] == "hello"


def test_only_a_window_of_a_long_document_is_read(predictor):
    text = "We met Okonkwo. " + SENTENCES * 400 + "We met Okafor. We met Ok"
    words = offered(predictor, text)
    assert "Okafor" in words
    assert "Okonkwo" not in words


PIECES = st.sampled_from([*"abgt ,.\n'", " the ", " Zork ", " to go", "We ", ". "])


@given(
    st.lists(st.tuples(st.integers(0, 6), st.lists(PIECES, max_size=6).map("".join)), max_size=12)
)
def test_suggestions_depend_on_the_text_and_not_on_the_edits_that_made_it(small_model, edits):
    edited, text = open_predictor(small_model), ""
    for deleted, typed in edits:
        text = text[: max(0, len(text) - deleted)] + typed
        edited.suggest(text)
    scores = [s.score for s in open_predictor(small_model).suggest(text)]
    assert [s.score for s in edited.suggest(text)] == pytest.approx(scores, rel=1e-3)


@given(st.text(st.characters() | st.sampled_from(" .'\n@\"aeh-"), max_size=30), st.integers(0, 9))
def test_any_text_gets_well_formed_suggestions(predictor, text, count):
    predictor.learn(text)
    suggestions = predictor.suggest(text, count, after=text)
    assert len(suggestions) <= count
    assert all(s.text and 0 <= s.start <= len(text) for s in suggestions)


@pytest.fixture(scope="module")
def styled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("styled")
    texts = {
        "email": "Please find attached the invoice.\nHi all, best regards.\nDear me.\n",
        "news": "Police said the inquiry of the minister went on.\n",
    }
    for style, text in texts.items():
        (folder / style).write_text(text * 30)
    recipe = Recipe(
        tuple(Source(folder / style, style=style) for style in texts),
        greetings=(("Dear", 1), ("Hi", 1)),
        sign_offs=(("Best regards,", 1),),
    )
    build(recipe, folder / "styled.fwm")
    return folder / "styled.fwm"


@pytest.mark.parametrize(("style", "word"), [("email", "invoice"), ("news", "inquiry")])
def test_a_declared_style(styled, style, word):
    assert offered(open_predictor(styled, style=style), "zz in")[0] == word


def test_the_style_is_inferred(styled):
    predictor = open_predictor(styled)
    for text, style in [
        ("Police said the minister went ", "news"),
        ("Please find attached ", "email"),
    ]:
        predictor.suggest(text)
        assert predictor.style_in_use == style


def test_an_unknown_style_is_named(styled):
    with pytest.raises(ValueError, match="Unknown style 'poem'"):
        open_predictor(styled, style="poem")


def test_greetings_and_sign_offs_come_at_their_places(styled):
    predictor = open_predictor(styled, style="email")
    body = "Dear Ann,\n\nPlease find attached the invoice.\n\n"
    assert {"Dear", "Hi"} <= set(offered(predictor, ""))
    assert "Best regards," in offered(predictor, body + "B")
    for number in range(3):
        predictor.learn(f"{body}{'so ' * number}\nBest regards,\nOkonkwo\n")
    assert "Best regards,\nOkonkwo" in offered(predictor, body + "B")


def test_an_earlier_text_leaves_nothing_behind(small_model):
    used, fresh = open_predictor(small_model), open_predictor(small_model)
    used.suggest("We met ZORBLAT, Tarvik, Tarvok, Tarvuk, Tarvyk and Tarvak. ")
    for text in ("Zorblat came. We met Zor", "We met Tarvek and Tarvvek", "We met Tarv"):
        assert used.suggest(text) == fresh.suggest(text)


def test_asking_changes_no_probability(predictor):
    first = predictor.suggest("I want to ", 9)
    predictor.corrections("I want to gett")
    predictor.suggest("I want to g")
    assert predictor.suggest("I want to ", 9) == first
