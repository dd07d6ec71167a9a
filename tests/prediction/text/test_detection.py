import pytest

from foreword.prediction import (
    UNDETERMINED,
    Passage,
    by_language,
    detector_for,
    installed_models,
    language_at,
    language_runs,
    open_model,
    open_predictor,
    read_summaries,
)
from foreword.prediction.model import model_file
from foreword.prediction.model.installed import summary_of
from support import build_model, run

ENGLISH = "We recieve a lot of letters, and we put them on the table."
GERMAN = "Ich habe vieleicht keine Zeit, weil wir morgen nach Hause fahren."
POLISH = "Nie wiem, czy to jest dobry pomysł, ale możemy spróbować jutro."


@pytest.fixture(scope="module")
def detector():
    return detector_for(frozenset(read_summaries(installed_models().values())))


def languages(detector, text):
    return [(text[a:b].strip(), code) for a, b, code in language_runs(detector, text, "en")]


@pytest.mark.parametrize(
    "text",
    [
        "Hi Melissa, Vanessa, ",
        "Call Иван Петров ",
        "А. С. Пушкин",
        "Ludwig van der Berg",
        "Maria de la Cruz",
        "Maria de la ",
        "i wos goin to de shop wiv mi mum",
        "my frend sed dat he wud cum to mi hows",
        "kubectl nginx redis kafka istio",
        "def foo(x, y): return der_wert + la.de(en)",
        "She said danke schön and left.",
        "```\nich habe das nicht\n```",
        "",
    ],
)
def test_names_misspellings_and_code_stay_english(detector, text):
    assert languages(detector, text) == [(text.strip(), "en")]


@pytest.mark.parametrize(
    ("opening", "language"),
    [
        ("Ich habe heute", "de"),
        ("DAS IST NICHT GUT", "de"),
        ("Привет, как дела", "ru"),
        ("En tiedä mitä hän", "fi"),
        ("Je ne sais pas", "fr"),
        ("No sé qué quieres decir", "es"),
        (POLISH, "pl"),
        ("Non so se questa sia una buona idea, ma possiamo provare.", "it"),
        ("Ik weet niet of dit een goed idee is.", "nl"),
        ("Não sei se isso é uma boa ideia, mas podemos tentar amanhã.", "pt"),
        ("Я не знаю, чи це гарна ідея, але ми можемо спробувати.", "uk"),
        ("今天天气很好，我们去公园散步，然后回家吃饭。下午看书。", UNDETERMINED),
    ],
)
def test_a_few_words_tell_a_new_paragraph(detector, opening, language):
    assert languages(detector, f"{ENGLISH}\n{opening}") == [(ENGLISH, "en"), (opening, language)]


def test_a_short_paragraph_has_its_neighbours_language(detector):
    german, english = f"Anna,\n\n{GERMAN}\n\n42\nOK", f"{ENGLISH}\nOK"
    assert languages(detector, f"{german}\n{english}") == [(german, "de"), (english, "en")]
    text = f"{ENGLISH}\n{GERMAN}\n\n"
    assert language_at(detector, text, len(text), "en") == "de"


def test_a_very_long_line_goes_by_its_sentences(detector):
    english, german = " ".join([ENGLISH] * 300), " ".join([GERMAN] * 300)
    text = f"{english} {german}"
    assert languages(detector, text) == [(english, "en"), (german, "de")]
    assert [language_at(detector, text, at, "en") for at in (9000, 30_000)] == ["en", "de"]


def test_a_passage_is_split_and_its_lead_counts(detector):
    parts = by_language(detector, Passage(f"Hand\n{ENGLISH}", "Ich habe die "), "en")
    assert [(code, part.text) for code, part in parts] == [("de", "Hand\n"), ("en", ENGLISH)]


def test_other_languages_are_neither_proofread_nor_learned():
    predictor, text = open_predictor("en"), f"{GERMAN}\n```\nteh\n```\n{POLISH}\n{ENGLISH}"
    assert [text[found.start : found.end] for found in predictor.proofread(text)] == ["recieve"]
    predictor.learn(text)
    assert {"letters", "table"} <= predictor.profile.word_uses().keys()
    assert not {"keine", "jest"} & predictor.profile.word_uses().keys()


def test_the_proofread_command_follows_the_paragraph(tmp_path):
    (path := tmp_path / "mixed.txt").write_text(
        f"{ENGLISH}\n{POLISH}\nIch habe das nciht gewusst.\n", encoding="utf-8"
    )
    lines = run("proofread", path).stdout.replace(str(path), "").splitlines()
    assert lines == [":1:4: recieve -> receive", ":3:14: nciht -> nicht"]


def test_a_built_model_is_told_by_its_header_alone(tmp_path, monkeypatch):
    welsh = "Mae hi'n braf heddiw ac rydw i eisiau mynd i'r traeth gyda fy ffrindiau."
    path = build_model(tmp_path, f"{welsh}\n" * 9, language="cy")
    monkeypatch.delattr(model_file, "read")
    detector = detector_for(frozenset(read_summaries([path, tmp_path / "model.txt"])))
    assert languages(detector, f"{welsh}\n{ENGLISH}") == [(welsh, "cy"), (ENGLISH, "en")]


@pytest.mark.parametrize("stored", [None, {"words": b"odd"}])
def test_without_a_sound_fingerprint_the_vocabulary_gives_it(small_model, stored):
    model = open_model(small_model)
    built = summary_of(model)
    model.header["fingerprint"] = stored
    assert summary_of(model) == built
