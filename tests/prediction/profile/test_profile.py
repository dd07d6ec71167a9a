import errno
import os
import stat
import subprocess
import sys

import pytest

from foreword.prediction import ProfileError, open_predictor
from foreword.prediction.profile import store, user_ngrams
from support import offered


def full(_descriptor):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "profile"


@pytest.fixture
def start(small_model, folder):
    return lambda: open_predictor(small_model, profile=folder)


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_words_and_turns_of_phrase_outlast_a_restart_and_are_private(start, folder):
    start().learn("We met Okonkwo at the quartz harbour.")
    assert offered(start(), "I saw Ok")[0] == "Okonkwo"
    assert "harbour" in offered(start(), "at the quartz ")
    if sys.platform != "win32":
        assert all(stat.S_IMODE(p.stat().st_mode) & 0o077 == 0 for p in [folder, *folder.iterdir()])


def test_repetition_teaches_no_misspelling_but_one_action_does(start, folder):
    predictor = start()
    for number in range(5):
        predictor.learn(f"I left becuase of {'a ' * number}table.")
    assert "becuase" not in offered(predictor, "becuase becuase becuase and becu")
    assert b"becuase" not in stored(folder)
    predictor.profile.add_word("becuase")
    assert "becuase" in offered(start(), "and becu")


def test_secrets_are_never_stored(start, folder):
    secrets = "Plum7!kettle 4111 1111 1111 1111 zed.quox@wombat.org https://vole.example/marmot"
    predictor = start()
    predictor.learn(f"We use {secrets} daily.")
    for fragment in ("Plum", "kettle", "4111", "zed", "quox", "wombat", "vole", "marmot"):
        assert fragment.encode() not in stored(folder)
        assert fragment not in offered(predictor, f"{secrets} and {fragment[:3]}")
    assert b"daily" in stored(folder)


def test_forget_and_never_suggest_are_separate(start, folder):
    predictor = start()
    predictor.learn("We met Okonkwo in Okonkwo's garden.")
    predictor.profile.forget("okonkwo")
    predictor.profile.never_suggest("Garden")
    assert b"konkwo" not in stored(folder)
    assert "Okonkwo" not in offered(predictor, "We met Okonkwo and Ok")

    restarted = start()
    assert restarted.profile.dictionary.never == {"garden"}
    assert "garden" not in offered(restarted, "the garden and the gard")
    restarted.learn("We met Okonkwo again.")
    assert "Okonkwo" in offered(restarted, "We met Ok")
    restarted.profile.suggest_again("garden")
    assert "garden" in offered(restarted, "the garden and the gard")


def test_one_passage_counts_once(predictor):
    passage = "We met Okonkwo in the garden and then we all went home for some tea."
    for number in range(10):
        predictor.learn(passage + "\nyes" * (number // 2))
    assert predictor.profile.ngrams("en").word_uses()["Okonkwo"] == pytest.approx(1, abs=0.01)


LEARNER = """
import sys
from foreword.prediction import open_predictor
predictor = open_predictor(sys.argv[1], profile=sys.argv[2])
for letter in "abcdefghij":
    predictor.learn(f"We met Zq{sys.argv[3]}{letter}x today.")
"""


def test_two_copies_lose_none_of_each_others_words(small_model, start, folder):
    copies = [
        subprocess.Popen([sys.executable, "-c", LEARNER, small_model, folder, letter])
        for letter in "ab"
    ]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert sum(word.startswith("Zq") for word in start().profile.ngrams("en").words) == 20


def test_a_damaged_profile_is_set_aside(start, folder):
    start().learn("We met Okonkwo.")
    damaged = (folder / "en.habits").read_bytes()[:-5]
    (folder / "en.habits").write_bytes(damaged)
    predictor = start()
    predictor.learn("We met Okafor.")
    assert "set aside" in predictor.profile.problems[0]
    assert [path.read_bytes() for path in folder.glob("*.damaged-*")] == [damaged]
    assert "Okafor" in offered(start(), "We met Ok")


def test_a_full_disk_loses_nothing(start, monkeypatch):
    predictor = start()
    predictor.learn("We met Okonkwo.")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        predictor.learn("We met Okafor.")
    assert "No space left" in predictor.profile.problems[0]
    assert "Okafor" in offered(predictor, "We met Ok")
    predictor.close()
    assert {"Okonkwo", "Okafor"} <= set(offered(start(), "We met Ok"))


def test_a_newer_profile_is_left_alone(start, folder, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(store, "PROFILE_VERSION", 99)
        start().learn("We met Okonkwo.")
    before = stored(folder)
    predictor = start()
    predictor.learn("We met Okafor.")
    assert "newer Foreword" in predictor.profile.problems[0]
    assert stored(folder) == before


def test_old_habits_fade_and_the_size_is_bounded(predictor, monkeypatch):
    monkeypatch.setattr(user_ngrams, "HALF_LIFE", 20)
    monkeypatch.setattr(user_ngrams, "MOST_ROWS", 30)
    predictor.learn("We met Okonkwo. " * 3)
    for letter in "abcdefghijklmnop":
        predictor.learn(f"I saw Zq{letter}x in the garden.")
    assert len(predictor.profile.ngrams("en").weights) == 30
    assert "Okonkwo" not in predictor.profile.ngrams("en").words
    assert "Zqpx" in predictor.profile.ngrams("en").words


def test_pause(start):
    start().profile.set_paused(True)
    start().learn("We met Okonkwo.")
    assert "Okonkwo" not in offered(start(), "We met Ok")


def test_export_erase_import(start, folder, tmp_path):
    predictor = start()
    predictor.learn("We met Okonkwo.")
    predictor.profile.set_snippet("addr", "1 Quay Street")
    predictor.profile.export_to(tmp_path / "mine")
    predictor.profile.erase()
    assert b"Okonkwo" not in stored(folder)
    assert b"Quay" not in stored(folder)
    for _ in range(2):
        predictor.profile.import_from(tmp_path / "mine")
    assert start().profile.ngrams("en").word_uses()["Okonkwo"] == pytest.approx(1, abs=0.01)
    assert offered(start(), "addr")[0] == "1 Quay Street"
    (tmp_path / "mine").write_text("something else")
    with pytest.raises(ProfileError, match="not a Foreword profile"):
        predictor.profile.import_from(tmp_path / "mine")


def test_the_filter_is_lifted_for_a_word_or_for_all(predictor):
    predictor.profile.add_word("shit")
    assert "shit" in offered(predictor, "said shi")
    assert "bitches" not in offered(predictor, "the bitc")
    predictor.profile.set_offers_offensive(True)
    assert "bitches" in offered(predictor, "the bitc")


def test_a_snippet(predictor):
    predictor.profile.set_snippet("addr", "1 Quay Street\nLeeds")
    first = predictor.suggest("Write to addr")[0]
    assert (first.text, first.start, first.kind) == ("1 Quay Street\nLeeds", 9, "snippet")
    assert predictor.suggest("Write to add")[-1].kind == "snippet"


@pytest.mark.parametrize(
    "secret",
    [
        "xokqub-fyzmaw-dirhek",
        "xokqub-fyzmaw",
        "*Qwzzrtplk*",
        "!Qwzzrtplk",
        "qWzzRtplk",
        "table-garden-tea-room",
    ],
)
def test_a_password_of_letters_and_marks_is_not_stored(predictor, secret):
    predictor.learn(f"We say {secret} to Okonkwo-Okafor in the *garden*.")
    assert set(predictor.profile.word_uses()) == {
        "We",
        "say",
        "to",
        "Okonkwo",
        "Okafor",
        "in",
        "the",
        "garden",
    }


def test_a_forgotten_word_is_learned_again_from_the_very_same_sentence(predictor):
    predictor.learn("We met Okonkwo.")
    predictor.profile.forget("Okonkwo")
    predictor.learn("We met Okonkwo.")
    assert "Okonkwo" in offered(predictor, "We met Ok")
    predictor.profile.forget("Okonkwo")
    predictor.profile.erase()
    assert not predictor.profile.forgotten
    assert "Okonkwo" in offered(predictor, "We met Okonkwo and Ok")


@pytest.mark.parametrize("remove", [lambda p: p.erase(), lambda p: p.forget("Okonkwo")])
def test_an_erasure_reaches_other_processes_and_what_they_could_not_save(
    start, folder, monkeypatch, remove
):
    other = start()
    other.learn("We met Okonkwo.")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        other.learn("Okonkwo came again.")
    remove(open_predictor("de", folder).profile)
    assert "Okonkwo" not in offered(other, "We met Ok")
    other.close()
    assert b"Okonkwo" not in stored(folder)
    assert other.profile.recent == {}
