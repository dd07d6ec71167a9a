import random
import shutil

import pytest

from foreword.prediction import language_for, open_model, open_predictor
from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.spelling.edit_costs import assumed_edits
from foreword.prediction.tuning import EditCosts
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Checker, Credited, Dictionary, FrequencyList
from foreword_builder.spelling.mining import mine_edits
from support import build_model, offered

needs_hunspell = pytest.mark.skipif(not shutil.which("hunspell"), reason="needs Hunspell")


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@needs_hunspell
def test_a_checker_settles_which_words_are_right_and_how_they_are_written(tmp_path):
    written(tmp_path / "own.aff", "SET UTF-8\n")
    written(tmp_path / "own.dic", "7\nwir\nkommen\nvielleicht\nStraße\nlaufen\nZeugma\nUngefragt\n")
    counts = written(tmp_path / "counts.txt", "strasse 50\nzeugma 20\nvielleicht 900\n")
    text = "wir kommen vielleicht\n" * 200 + "wir kommen vieleicht\n" * 12 + "Laufen wir\n"
    model = build_model(
        tmp_path,
        text,
        language="de",
        checkers=(Checker(tmp_path / "own"),),
        frequency_lists=(FrequencyList(counts),),
    )
    predictor = open_predictor(model)
    words = set(offered(predictor, "wir kommen ", 20))
    assert {"vielleicht", "Straße", "Zeugma", "laufen"} <= words
    assert not {"vieleicht", "Ungefragt"} & words
    assert [f.replacements for f in predictor.proofread("Wir kommen vieleicht")] == [
        ("vielleicht",)
    ]


def test_a_checker_that_cannot_run_is_named(tmp_path):
    with pytest.raises(BuildError, match="hunspell"):
        build_model(tmp_path, "we go", checkers=(Checker(tmp_path / "none"),))


def test_costs_are_learned_from_counts_alone():
    chance = random.Random(1)
    syllables = [one + other for one in "bdklmnrst" for other in "aiou"]
    words = {"".join(chance.choices(syllables, k=3)) + "pha" for _ in range(600)}
    english = language_for("en")
    letters, _ = mine_edits(
        dict.fromkeys(words, 1000),
        {word.replace("ph", "f"): 3 for word in words},
        Phonetics(english.sounds).respell,
        assumed_edits(english, EditCosts()),
    )
    assert letters["ph", "f"] < 1 < letters["a", "o"]


def test_a_word_is_found_by_how_it_is_said(tmp_path):
    text = "a comical day\n" * 20 + "a chemical day\n" * 20
    said = Credited(written(tmp_path / "said.txt", "chemical K EH M IH K AH L\n"))
    for pronunciations, first in (((), "comical"), ((said,), "chemical")):
        model = build_model(tmp_path, text, pronunciations=pronunciations)
        assert open_predictor(model).corrections("a kemical")[0].text == first


def test_word_lists_pair_the_spellings_of_varieties(tmp_path):
    lists = {"US": "color flavor a nice gray", "GB": "colour flavour a nice grey cheque"}
    dictionaries = tuple(
        Dictionary(written(tmp_path / f"{code}.txt", words), variety=code)
        for code, words in lists.items()
    )
    predictor = open_predictor(
        build_model(tmp_path, "a nice flavor\na gray color\n" * 30, dictionaries=dictionaries)
    )
    assert offered(predictor, "a nice flav", 2)[0] == "flavor"
    british = offered(predictor, "a grey colour\na nice flav")
    assert british[0] == "flavour" and "flavor" not in british


def test_a_model_carries_the_rules_that_it_was_built_with(tmp_path):
    rules = written(tmp_path / "rules.toml", 'name = "Elvish"\nown_letters = ""\n')
    model = build_model(tmp_path, "el niño come\n" * 9, language="es", rules=rules)
    rules.unlink()
    assert open_model(model).tokenizer.language.name == "Elvish"
    # The shipped rules make `ñ` a letter of its own.
    assert [s.kind for s in open_predictor(model).suggest("el nin", 1)] == ["word"]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [('colour = "red"', "colour"), ("[sounds]\nrules = '(>x'", "sound"), ("name = 3", "name")],
)
def test_a_wrong_rule_is_named(tmp_path, rules, cause):
    with pytest.raises(BuildError, match=f"rules.toml.*{cause}"):
        build_model(tmp_path, "we go", rules=written(tmp_path / "rules.toml", rules))
