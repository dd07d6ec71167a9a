import json
import signal
import subprocess
import sys
import zipfile

import pytest

from foreword.prediction import open_predictor
from foreword.prediction.model.opening import open_model
from foreword_builder.ngrams import slicing
from support import SENTENCES, build_model, offered, random_text, run, tables

COMMAND = [sys.executable, "-m", "foreword_builder", "build"]


def words_of(path):
    return sum(source["words"] for source in open_model(path).header["sources"])


def test_the_swiftkey_archive_as_it_is(tmp_path):
    with zipfile.ZipFile(tmp_path / "swiftkey.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for genre in ("blogs", "news", "twitter"):
            text = f"{SENTENCES}one\0 two\x1a three\r\nafter {genre}\r\n"
            archive.writestr(f"final/en_US/en_US.{genre}.txt", text)
            archive.writestr(f"final/de_DE/de_DE.{genre}.txt", "Das ist deutsch")
    result = run("build", tmp_path / "swiftkey.zip", "-o", tmp_path / "m.fwm")
    assert "de_DE.news.txt is in another language" in result.output
    predictor = open_predictor(tmp_path / "m.fwm", style="news")
    assert predictor.model.header["styles"] == ["blog", "news", "social"]
    assert offered(predictor, "after ")[0] == "news"
    assert offered(predictor, "one two ")[0] == "three"
    assert not predictor.model.knows("deutsch")


def test_a_folders_bad_files_are_named(tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    for name, data in {
        "deep/a.txt": b"good words",
        "e.txt": b"",
        "b.txt": bytes(99),
        "p.png": b"x",
    }.items():
        (tmp_path / "in" / name).write_bytes(data)
    result = run("build", tmp_path / "in", "-o", tmp_path / "m.fwm")
    assert all(name in result.output for name in ("e.txt", "b.txt", "p.png"))
    assert words_of(tmp_path / "m.fwm") == 2


def test_standard_input(tmp_path):
    subprocess.run([*COMMAND, "-", "-o", tmp_path / "m.fwm"], input=SENTENCES.encode(), check=True)
    assert tables(tmp_path / "m.fwm") == tables(build_model(tmp_path, SENTENCES))


@pytest.mark.parametrize("order", [2, 3, 5])
def test_how_the_text_is_sliced_makes_no_difference(tmp_path, monkeypatch, order):
    text = random_text(5, 1500)
    whole = tables(build_model(tmp_path, text, order=order, max_size_mb=0.04))
    monkeypatch.setattr(slicing, "_MOST_ROWS", 300)
    assert tables(build_model(tmp_path, text, order=order, max_size_mb=0.04)) == whole


def test_sampling_is_seeded(tmp_path):
    text = random_text(6, 2000)
    counts = [words_of(build_model(tmp_path, text, sample=0.25, seed=seed)) for seed in (1, 1, 2)]
    assert counts[0] == counts[1] != counts[2]
    assert counts[0] == pytest.approx(len(text.split()) / 4, rel=0.2)


def test_duplicates_go_and_the_parts_share_no_line(tmp_path):
    text = random_text(6, 1000)
    model = build_model(
        tmp_path, f"{text}\n{text}", deduplicate=True, dev=0.1, test=0.2, fit_weights=True
    )
    dev, test = (
        (tmp_path / f"model.{part}.txt").read_text().splitlines() for part in ("dev", "test")
    )
    lines = set(text.splitlines())
    assert (len(dev) / len(lines), len(test) / len(lines)) == pytest.approx((0.1, 0.2), abs=0.04)
    assert not set(dev) & set(test)
    assert words_of(model) == sum(len(line.split()) for line in lines - {*dev, *test})


def test_vocabulary_by_coverage(tmp_path):
    model = open_model(build_model(tmp_path, "aa " * 60 + "bb " * 31 + "cc " * 9, coverage=0.9))
    assert list(map(model.knows, ["aa", "bb", "cc"])) == [True, True, False]


@pytest.mark.parametrize(("choice", "known"), [("word", [False, True]), ("line", [False, False])])
def test_offensive_text(tmp_path, choice, known):
    model = open_model(build_model(tmp_path, "a kind line\nwhat shit weather\n", offensive=choice))
    assert list(map(model.knows, ["shit", "weather"])) == known


def test_foreign_lines(tmp_path):
    text = "We went to the café\nDas ist nicht mein Hund\nэто моя собака\nDie hard\n"
    model = open_model(build_model(tmp_path, text, drop_foreign=True))
    assert list(map(model.knows, ["café", "Hund", "собака", "hard"])) == [True, False, False, True]


def test_a_frequency_list_widens_german_with_its_capitals_and_sharp_s(tmp_path):
    (tmp_path / "a.txt").write_text(
        "die Zeitung und die Leitung und die Haltung an der Straße\n" * 2, encoding="utf-8"
    )
    (tmp_path / "f.csv").write_text("word,count\nbedeutung,30\nstrassenleitung,10\n")
    run(
        "build",
        tmp_path / "a.txt",
        "--language=de",
        "--frequencies",
        tmp_path / "f.csv",
        "-o",
        tmp_path / "m.fwm",
    )
    predictor = open_predictor(tmp_path / "m.fwm")
    assert offered(predictor, "die Bed")[0] == "Bedeutung"
    assert "Straßenleitung" in offered(predictor, "die Strass")
    assert "Zeitungshaltung" in offered(predictor, "die Zeitungsh")


def test_stupid_backoff_gives_relative_frequencies(tmp_path):
    model = open_model(
        build_model(tmp_path, "a b\n" * 3 + "a c\nd\n", order=2, smoothing="stupid-backoff")
    )
    a, b, d = model.ids("abd")
    terms = model.trie.terms((a,))
    assert (terms.probability(b), terms.probability(d)) == pytest.approx(
        (3 / 4, 0.4 / 14), rel=0.06
    )


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_no_litter(tmp_path, sent):
    command = [*COMMAND, "-", "--json-progress", "-o", tmp_path / "m.fwm"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=restore
    ) as builder:
        assert json.loads(builder.stderr.readline())["stage"] == "Reading"
        assert any(tmp_path.iterdir())
        builder.send_signal(sent)
        builder.communicate(SENTENCES.encode())
    assert builder.returncode != 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="size limits")
def test_running_out_of_space_leaves_no_litter(tmp_path):
    import resource

    (tmp_path / "a.txt").write_text(random_text(1, 3000))
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))  # noqa: E731
    result = subprocess.run(
        [*COMMAND, "a.txt", "--language", "en"],
        cwd=tmp_path,
        preexec_fn=limit,
        capture_output=True,
        text=True,
    )
    assert "Cannot write a.fwm: File too large" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_endings_agree_in_a_pair_that_was_never_seen(tmp_path):
    stems = [a + b + "т" for a in "бвгдзклмнпрсфхцчшщж" for b in "аиоу"]
    text = "".join(f"{a}ая {b}ка\n{a}ый {b}ок\n" for a in stems for b in stems if a != b)
    predictor = open_predictor(build_model(tmp_path, text, language="ru", order=1, endings=True))
    assert offered(predictor, "крутая кот")[0] == "котка"
    assert offered(predictor, "сытый кот")[0] == "коток"
