import json
import re
import shutil

import pytest

from foreword.prediction import MissingModelError, ModelError, open_model, open_predictor
from support import LEAFLET, SENTENCES, build_model, offered, random_text, run, tables


def build(folder, text, *options, base="en"):
    (source := folder / "texts").mkdir(exist_ok=True)
    (source / "a.txt").write_text(text, encoding="utf-8")
    result = run("build", source, "--base", base, "-o", folder / "my.fwm", *options)
    assert result.exit_code == 0, result.output
    return folder / "my.fwm", result.stdout


def marked(predictor, text):
    return [text[finding.start : finding.end] for finding in predictor.proofread(text)]


@pytest.fixture(scope="module")
def leaflet(tmp_path_factory):
    slips = "You will recieve it on wensday, becuase the libary is shut.\n" * 9
    rude = "The fucking tablets are shit.\n" * 9
    return build(tmp_path_factory.mktemp("leaflet"), LEAFLET + slips + rude)


def test_it_knows_the_texts_and_all_that_the_base_knows(leaflet):
    predictor = open_predictor(leaflet[0])
    assert offered(predictor, "Ask about tiza")[0] == "tizanidine"
    assert offered(predictor, "Tell your spasticity ")[0] == "nurse"
    assert offered(predictor, "I had breakf")[0] == "breakfast"
    assert "knowledge" in offered(predictor, "I have no nolij")
    assert marked(predictor, "They left there own tizanidine at the hospitle.") == [
        "there",
        "hospitle",
    ]
    assert predictor.model.styles.keys() == open_model("en").styles.keys()


def test_a_slip_for_one_of_its_terms_is_mended(leaflet):
    [finding] = open_predictor(leaflet[0]).proofread("Take the tizanadine with water.")
    assert finding.replacements[0] == "tizanidine"


@pytest.mark.parametrize("word", ["recieve", "wensday", "becuase", "libary"])
def test_the_misspellings_of_the_texts_are_not_taken_up(leaflet, word):
    predictor, text = (
        open_predictor(leaflet[0]),
        "You will recieve it on wensday, becuase the libary",
    )
    before = text[: text.index(word)]
    assert not any(
        word in s for n in range(len(word)) for s in offered(predictor, before + word[:n])
    )
    assert word in marked(predictor, f"{text} is shut.")
    assert word in leaflet[1]
    predictor.profile.add_word(word)
    assert word in offered(predictor, before + word[:3])


def test_the_filter_still_holds(leaflet):
    assert "fucking" not in " ".join(offered(open_predictor(leaflet[0]), "The f"))


def test_a_weak_spellers_odd_words_are_not_trusted(tmp_path):
    text = "I wos at scool and we did sum fizzix. The teecher sed the xolotrip was gud.\n"
    assert "xolotrip" not in offered(open_predictor(build(tmp_path, text)[0]), "the xolo")
    text = "The teacher said that the xolotrip was good.\n"
    assert "xolotrip" in offered(open_predictor(build(tmp_path, text)[0]), "the xolo")


def test_a_dictionary_vouches_for_a_term_that_looks_like_a_slip(tmp_path):
    (tmp_path / "terms.txt").write_text("libary\n")
    path, _ = build(tmp_path, "Install the libary package.", "--dictionary", tmp_path / "terms.txt")
    assert "libary" in offered(predictor := open_predictor(path), "Install the liba")
    assert not marked(predictor, "Install the libary package.")


def test_it_says_what_it_read_and_left_out_and_holds_no_secret(tmp_path):
    (texts := tmp_path / "texts").mkdir()
    (texts / "photo.jpg").write_bytes(b"\xff\xd8")
    (texts / "passwords.txt").write_text("My bank wants Zorblatt today.")
    (texts / "b.txt").write_text("Wifi password: Quuxbar\nUse xokqub-fyzmaw-dirhek to get in.\n")
    path, said = build(tmp_path, LEAFLET + "Das ist nicht der Garten, und ich habe die Blumen.")
    assert re.search(r"Read \d+ words in 2 files of texts", said)
    for reason in ("photo.jpg is not", "passwords.txt may", "a password (1)", "foreign lines (1)"):
        assert reason in said
    words = " ".join(open_model(path).overlays[0].words)
    assert not re.search("Zorblatt|Quuxbar|xokqub|Blumen", words)


def test_the_weight_is_fitted_and_the_gain_is_measured(tmp_path, small_model):
    def weight_and_gain(text):
        path, said = build(tmp_path, text, "--language=en", base=small_model)
        before, after = map(float, re.findall(r"([\d.]+)% (?:before|after)", said))
        return json.loads(run("inspect", path, "--json").stdout)["weight"], after - before

    habitual, gain = weight_and_gain(LEAFLET * 30)
    shuffled = " ".join(sorted(set(SENTENCES.split())))
    useless, _ = weight_and_gain(f"{shuffled}\n" * 6 + SENTENCES * 2)
    assert gain > 10 and habitual > 4 * useless


def test_the_held_out_part_is_in_the_model_at_the_end(tmp_path, small_model):
    lines = random_text(3, 900).splitlines()
    path, _ = build(tmp_path, "\n".join(lines), "--language=en", base=small_model)
    [overlay] = open_model(path).overlays
    assert overlay.counts.sum() == len(" ".join(lines).split()) + len(lines)


def test_it_outlives_a_new_release_of_its_base(tmp_path):
    base = build_model(tmp_path, SENTENCES)
    path, _ = build(tmp_path, LEAFLET, base=base)
    build_model(tmp_path, "Aardvarks and zebras take their tablets.\n" + SENTENCES[::-1])
    predictor = open_predictor(path)
    assert offered(predictor, "Ask about tiza")[0] == "tizanidine"
    assert offered(predictor, "and zeb")[0] == "zebras"
    base.unlink()
    with pytest.raises(MissingModelError, match="needs its base"):
        open_predictor(path)


def test_a_model_on_a_base_can_be_a_base_but_not_its_own(tmp_path, leaflet):
    first = shutil.copy(leaflet[0], tmp_path / "first.fwm")
    path, _ = build(tmp_path, "We grow xolotrips.", base=first)
    assert "xolotrips" in offered(predictor := open_predictor(path), "xolo")[0].lower()
    assert offered(predictor, "the tiza")[0] == "tizanidine"
    assert "left as it is" in run("build", tmp_path / "texts", "--base", path, "-o", first).output
    shutil.copy(path, first)
    with pytest.raises(ModelError, match="lies on more than"):
        open_model(path)


@pytest.mark.parametrize("options", [["--base=en"], ["--remember", "--order=2"]])
def test_refresh_reads_the_sources_again_from_anywhere(tmp_path, monkeypatch, options):
    (texts := tmp_path / "texts").mkdir()
    (texts / "a.txt").write_text(LEAFLET)
    monkeypatch.chdir(tmp_path)
    run("build", "texts", "-o", "my.fwm", *options)
    monkeypatch.chdir(texts)
    (texts / "b.txt").write_text("We also grow xolotrips.")
    path = tmp_path / "my.fwm"
    assert run("refresh", path).exit_code == 0
    assert offered(open_predictor(path), "We grow xolo")[0] == "xolotrips"
    run("build", texts, "-o", tmp_path / "new.fwm", *options)
    assert tables(path) == tables(tmp_path / "new.fwm")
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(texts)
    result = run("refresh", path)
    assert result.exit_code == 1 and "texts" in result.output
    assert tables(path) == tables(tmp_path / "new.fwm")


def test_a_plain_model_holds_no_path_and_says_when_it_is_worse(tmp_path):
    (source := tmp_path / "a.txt").write_text(random_text(1, 200) + "\n" + LEAFLET * 3)
    said = run("build", source, "-o", path := tmp_path / "a.fwm", "--language=en").stdout
    assert "than the built-in one" in said
    assert tmp_path.name.encode() not in path.read_bytes()
    assert "does not remember" in run("refresh", path).output
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.fwm", "a.txt"]
    source.write_text("a b c d e.\n" * 300 + LEAFLET)
    said = run("build", source, "-o", path, "--language=en").stdout
    assert "This model is worse than" in said and "--base en" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--base=de"], "The text is in English (en), and the base model is in Deutsch"),
        (["--base=nothing"], "There is no model nothing"),
        (["--base=en", "--smoothing=stupid-backoff"], "smoothing has no use"),
        (["--base=en", "--arpa=a.arpa"], "ARPA"),
        (["--topic=Drugs"], "--topic needs --base"),
    ],
)
def test_what_cannot_be_built_is_refused_by_its_cause(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(LEAFLET)
    result = run("build", "a.txt", *options)
    assert result.exit_code == 1 and cause in result.output
    assert [file.name for file in tmp_path.iterdir()] == ["a.txt"]


def test_another_language(tmp_path):
    text = "Die Quarzlampenfassung der Firma Brontolux liegt im Lager.\n" * 3
    predictor = open_predictor(build(tmp_path, text, base="de-CH")[0])
    assert offered(predictor, "der Firma Bronto")[0] == "Brontolux"
    assert "Frühstück" in offered(predictor, "zum Frühst")


def test_perplexities_are_shown_only_where_they_compare(tmp_path, small_model):
    (text := tmp_path / "text.txt").write_text(SENTENCES, encoding="utf-8")
    other = build_model(tmp_path, SENTENCES[:300])
    like = build_model(tmp_path, SENTENCES * 45, name="like", order=2)
    assert re.search(r"Perplexity +\d", run("evaluate", small_model, like, "--text", text).stdout)
    assert not re.search(
        r"Perplexity +[\d-]", run("evaluate", small_model, other, "--text", text).stdout
    )
