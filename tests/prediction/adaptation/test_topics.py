import pytest

from foreword.prediction import MissingModelError, ModelError, open_predictor
from support import LEAFLET, offered, run

ON_TOPIC = "Her spasticity is worse, and the baclofen makes her drowsy. "
OFF_TOPIC = "We are going to the coast on Friday, so please tell your sister to pack. "


@pytest.fixture
def predictor(tmp_path):
    for name, text in (("Drugs", LEAFLET), ("Garden", "We prune the xolotrips in March.\n" * 4)):
        (tmp_path / "a.txt").write_text(text)
        assert run("build", tmp_path / "a.txt", "--base=en", "--topic", name).exit_code == 0
    return open_predictor("en", topics=["Drugs", "Garden"])


def test_a_topic_is_offered_where_it_is_evident_and_nowhere_else(predictor):
    assert offered(predictor, f"{ON_TOPIC}Try tiza")[0] == "tizanidine"
    assert predictor.topic_in_use == "Drugs"
    assert "xolotrips" not in offered(predictor, f"{ON_TOPIC}Try xolo")
    assert not predictor.misspellings(f"{ON_TOPIC}Try tizanidine.")
    assert "tizanidine" not in offered(predictor, f"{OFF_TOPIC}Try tiza")
    assert predictor.topic_in_use == ""
    assert predictor.misspellings(f"{OFF_TOPIC}Try tizanidine.")
    assert not predictor.profile.word_uses()


def test_proofreading_finds_the_topic_by_itself(predictor):
    assert not predictor.misspellings(f"{ON_TOPIC}Try tizanidine.")


def test_a_topic_changes_nothing_in_other_documents(predictor):
    plain = open_predictor("en")
    for end in range(len(OFF_TOPIC)):
        assert offered(predictor, OFF_TOPIC[:end]) == offered(plain, OFF_TOPIC[:end])


def test_a_topic_can_be_chosen_or_turned_off(predictor):
    predictor.topic = "Garden"
    assert offered(predictor, "We prune the ")[0] == "xolotrips"
    predictor.topic = ""
    assert "tizanidine" not in offered(predictor, f"{ON_TOPIC}Try tiza")


def test_a_topic_is_refreshed_by_its_name(predictor, tmp_path):
    (tmp_path / "a.txt").write_text("We water the quillworts and the zindlewort.")
    assert run("refresh", "Garden").exit_code == 0
    (fresh := open_predictor("en", topics=["Garden"])).topic = "Garden"
    assert offered(fresh, "the zindl")[0] == "zindlewort"


def test_what_is_no_topic_is_refused(predictor, small_model):
    with pytest.raises(MissingModelError, match="Drugs, Garden"):
        open_predictor("en", topics=["Cars"])
    with pytest.raises(ModelError, match="without a base"):
        open_predictor("en", topics=[small_model])
