import json
import os
import shutil

import psutil
import pytest

from foreword.prediction import DeepError, open_predictor
from support import offered

COFFEE = "It was early, so I ground some beans and poured myself a cup of "


@pytest.fixture(scope="module")
def opened(converted, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOREWORD_HOME", str(converted.parent))
        patch.setenv("HOME", str(user := tmp_path_factory.mktemp("user")))
        patch.delenv("XDG_CACHE_HOME", raising=False)
        patch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
        predictor = open_predictor("en", neural=True)
    yield predictor, user
    predictor.close()


@pytest.fixture
def deep(opened):
    opened[0].profile.erase()
    return opened[0]


def network_process():
    living = [child for child in psutil.Process().children() if child.status() != "zombie"]
    return max(
        (child for child in living if "deep" in "".join(child.cmdline())),
        key=psutil.Process.create_time,
    )


def test_it_sees_further_back_than_the_n_grams(deep):
    text = (
        "She had studied the violin since she was five. Every evening after work she took out her "
    )
    assert "violin" in offered(deep, text)
    assert offered(deep, text)[0] != offered(open_predictor("en"), text)[0]


def test_an_empty_document_is_left_to_the_n_grams(deep):
    assert offered(deep, "") == offered(open_predictor("en"), "")


def test_letters_narrow_it_and_reach_rare_words(deep):
    assert offered(deep, COFFEE + "c")[0] == "coffee"
    assert offered(deep, "Plants make sugar in their leaves, in organelles called ch")[0] == (
        "chloroplasts"
    )


def test_capitals_follow_the_place_and_the_sense(deep):
    assert offered(deep, "She works for the World Health ")[0] == "Organization"
    assert offered(deep, "We sailed around the Cape of Good ")[0] == "Hope"
    assert offered(deep, "We sailed around the Cape of Good H")[0] == "Hope"
    assert all(word[0].isupper() for word in offered(deep, "It rained. "))
    assert offered(deep, "COF", 1) == ["COFFEE"]
    assert all(word.startswith(" ") for word in offered(deep, "Yes,"))


def test_phrases_keep_to_the_never_suggest_list(deep):
    text = "The Declaration of Independence founded the "
    assert "United States" in " ".join(offered(deep, text)[1:])
    deep.profile.never_suggest("States")
    deep.profile.never_suggest("coffee")
    assert "States" not in " ".join(offered(deep, text))
    assert "coffee" not in offered(deep, COFFEE) + offered(deep, COFFEE + "coffe")


def test_the_filter_applies_in_either_case(deep):
    for text in ("Shit, shit, shit, shit, ", "oh Fuck oh Fuck oh Fuck oh ", "what the fu"):
        assert not {"shit", "fuck"} & set(" ".join(offered(deep, text)).lower().split())


def test_personal_words_and_corrections_apply(deep):
    deep.learn("Please ask Zyxomma about it. " * 3)
    assert "Zyxomma" in offered(deep, "I will ask Zy")
    assert offered(deep, "I am sure of it. It is definatly")[0] == "definitely"


def test_it_reads_the_last_documents_until_they_are_forgotten(deep):
    text = "Every evening after work she took out her "
    assert "violin" not in offered(deep, text)
    deep.learn("Anna is a violinist. She plays in a string quartet, and practises daily.")
    assert "violin" in offered(deep, text)
    deep.profile.forget("Anna")
    assert "violin" not in offered(deep, text)


def test_it_leaves_no_trace_opens_no_socket_and_rests(deep, opened):
    offered(deep, COFFEE)
    process = network_process()
    assert not list(opened[1].iterdir())
    assert not process.net_connections("all")
    assert process.cpu_percent(0.3) < 10


def test_other_languages_keep_to_their_n_grams():
    assert open_predictor("de", neural=True).deep is None


def test_nothing_is_fetched_unasked(home, hub, small_model):
    with pytest.raises(DeepError, match="foreword-models deep"):
        open_predictor(small_model, neural=True)
    assert not hub.requests


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("weights.bin", b"zeros", "damaged"),
        ("network.json", b"{", "damaged"),
        ("network.json", json.dumps({"version": 2}).encode(), "newer"),
    ],
)
def test_a_damaged_or_newer_network_is_named(home, converted, small_model, name, data, cause):
    shutil.copytree(converted, home / "deep", ignore=lambda *_: [name], copy_function=os.link)
    (home / "deep" / name).write_bytes(data)
    with pytest.raises(DeepError, match=cause):
        open_predictor(small_model, neural=True)


def test_a_script_is_told_of_a_failure_and_close_ends_the_process(deep_home, small_model):
    predictor = open_predictor(small_model, neural=True)
    process = network_process()
    (deep_home / "deep/network.json").unlink()
    assert offered(predictor, "I want ")[0] == "to"
    process.kill()
    with pytest.raises(DeepError, match="ended"):
        predictor.suggest("We say ")
    predictor.close()
    assert not process.is_running()
    assert offered(predictor, "We say ")[0] == "hello"


def test_a_network_that_hangs_is_stopped(deep_home, small_model, monkeypatch):
    predictor = open_predictor(small_model, neural=True)
    monkeypatch.setattr("foreword.prediction.deep.process.SECONDS_TO_ANSWER", 0.3)
    network_process().suspend()
    with pytest.raises(DeepError, match="did not answer"):
        predictor.suggest("We say ")
    predictor.close()


@pytest.mark.parametrize(
    "text",
    [
        "The war ended in ",
        "My appointment is on January ",
        "See page ",
        "The population rose from 4,000 in 1990 to ",
        "Call me on 0161 ",
    ],
)
def test_where_a_number_is_due_the_words_are_ordinary_ones(deep, text):
    words = [word for offer in offered(deep, text) for word in offer.strip(",").split()]
    assert all(deep.model.rate(word.strip(",")) > 2e-6 for word in words), words


def test_later_tokens_tell_words_with_one_first_token_apart(deep):
    assert offered(deep, "The surgeon had to remove her tons")[0] == "tonsils"
    assert offered(deep, "The ship can carry forty tons", 2)[0] == "tons"


def test_it_finishes_a_word_that_no_list_has_unless_that_is_barred(deep):
    text = "The doctor put me on a muscle relaxant called tizanid"
    assert not deep.model.knows("tizanidine")
    assert offered(deep, text)[0] == "tizanidine"
    deep.profile.never_suggest("tizanidine")
    assert "tizanidine" not in offered(deep, text)


def test_it_reads_the_text_after_the_caret(deep):
    def first(after):
        return deep.suggest("In the end we decided to buy a ", after=after)[0].text

    assert first(" of wine to go with the fish.") == "bottle"
    assert first(" with three bedrooms and a garden.") in ("house", "home")


def test_it_judges_what_the_n_grams_doubt(deep):
    text = "We need a new lock (the old one is loose). "
    text += "We were very tried after the long climb, and went to bed."
    assert [(text[f.start : f.end], f.replacements[0]) for f in deep.proofread(text)] == [
        ("tried", "tired")
    ]


def test_when_idle_it_gives_its_memory_back_and_then_returns(deep_home, small_model, monkeypatch):
    monkeypatch.setattr("foreword.prediction.deep.suggestions.IDLE_SECONDS", 0.5)
    predictor = open_predictor(small_model, neural=True)
    process = network_process()
    expected = offered(predictor, "I met Zyxomma and drank a cup of ")
    psutil.wait_procs([process], timeout=30)
    assert not process.is_running()
    offered(predictor, "I met ")
    assert offered(predictor, "I met Zyxomma and drank a cup of ")[0] == expected[0] == "tea"
    predictor.close()


@pytest.mark.parametrize("odd", ["\ud800", "😀" * 30, "ქართული" * 5, "a" * 39, "\t\n\n"])
def test_odd_text_does_not_stop_it(deep, odd):
    text = f"We stayed for a hole {odd} weak and saw {odd}"
    deep.proofread(text)
    deep.suggest(text, after=f" and {odd}")
    assert offered(deep, COFFEE + "c")[0] == "coffee"
