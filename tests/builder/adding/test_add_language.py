import pytest

from foreword.prediction import more_languages, open_model, open_predictor
from foreword.prediction.model.installed import OTHER_FINGERPRINTS
from foreword.prediction.text.tokens import Tokenizer
from foreword.prediction.text.word_filter import WordFilter
from foreword_builder.adding import word_rates
from foreword_builder.adding.fingerprints import packed_fingerprints
from foreword_builder.adding.rules import derive_rules
from support import offered, run


def test_greek_is_installed_with_its_own_spelling(home):
    assert run("add-language", "el").exit_code == 0
    assert [path.name for path in (home / "languages").iterdir()] == ["el.fwm"]
    predictor = open_predictor("el")
    assert predictor.model.tokenizer.language.name == "Ελληνικά"
    assert "Robyn Speer" in predictor.model.header["sources"][0]["credit"]
    assert "άνθρωπος" in offered(predictor, "ο ανθρωπ")
    assert "ειναι" not in offered(predictor, "δεν εινα", 9)
    assert "ευχαριστώ" in offered(predictor, "σας εφχαριστο")
    assert "μαλακίες" not in offered(predictor, "είναι μαλακίε", 9)
    predictor.learn("Ο δάσκαλος διορθώνει τα τετράδια.")
    assert offered(predictor, "Ο δάσκαλος ")[0].startswith("διορθώνει")


@pytest.mark.parametrize(
    ("code", "kept", "dropped", "vowels", "rude"),
    [
        ("pt", "não é está esta", "nao voce the", "aeiou", "caralho fuck"),
        ("sv", "får far höra", "the and", "aeiouyäåö", "hora"),
        ("mk", "јас што", "the google", "аеиоу", "курва"),
    ],
)
def test_words_and_rules_come_from_the_list(monkeypatch, code, kept, dropped, vowels, rude):
    monkeypatch.setattr(word_rates, "_MOST_WORDS", 20_000)
    listed = more_languages().languages[code]
    rates = word_rates.read_word_rates(code, listed)
    assert rates.keys() & {*kept.split(), *dropped.split()} == set(kept.split())
    rules = derive_rules(code, listed, rates)
    assert rules.sounds.vowels == vowels
    needed = WordFilter(Tokenizer(rules)).letters_needed
    assert [word for word in f"{kept} {rude}".split() if needed(word)] == rude.split()


@pytest.mark.parametrize(
    ("code", "said"),
    [("zh", "without spaces"), ("xx", "Give one of: ar, bg"), ("de", "comes with a model")],
)
def test_a_language_that_cannot_be_added_gets_its_reason(home, code, said):
    result = run("add-language", code)
    assert (result.exit_code, said in result.stderr) == (1, True)
    assert not (home / "languages").exists()


def test_the_shipped_fingerprints_are_current():
    """`foreword-models fingerprints` writes them again."""
    assert OTHER_FINGERPRINTS.read_bytes() == packed_fingerprints()


GERMAN = "Das ist nicht der Garten, und ich habe die Blumen.\n"


@pytest.mark.parametrize(("text", "language"), [(GERMAN, "de"), ("Garten\n", "en")])
def test_build_detects_the_language_and_says_so(tmp_path, text, language):
    (source := tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert f"({language})" in run("build", source, "-o", tmp_path / "a.fwm").stdout
    assert open_model(tmp_path / "a.fwm").language == language


@pytest.mark.parametrize("command", ["build", "report"])
def test_mixed_texts_need_the_option(tmp_path, command):
    (source := tmp_path / "a.txt").write_text(
        f"{GERMAN}We want to go to the garden with all of our friends.\n", encoding="utf-8"
    )
    result = run(command, source, "-o", tmp_path / "out")
    assert (result.exit_code, "Choose with --language" in result.stderr) == (1, True)
