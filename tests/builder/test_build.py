import bz2
import gzip
import lzma
import os

import pytest

from foreword.prediction import open_predictor
from foreword.prediction.model.opening import open_model
from support import SENTENCES, build_model, offered, random_text, run, tables


@pytest.mark.parametrize("order", range(1, 7))
def test_three_lines_are_enough(tmp_path, order):
    text = "I saw the cat.\nThe cat sat in London.\nMy iPhone sat on the mat.\n"
    predictor = open_predictor(build_model(tmp_path, text, order=order))
    assert {"I", "London", "iPhone", "the", "cat"} <= set(offered(predictor, "so ", 20))
    if order > 1:
        assert offered(predictor, "sat in ")[0] == "London"


def test_same_input_gives_the_same_bytes(tmp_path):
    built = []
    for name in "ab":
        (tmp_path / name).mkdir()
        built.append(build_model(tmp_path / name, random_text(3, 2000), max_size_mb=0.04))
    assert built[0].read_bytes() == built[1].read_bytes()


@pytest.mark.parametrize(
    ("name", "convert"),
    [
        ("a.txt.gz", lambda text: gzip.compress(text.encode())),
        ("a.txt.bz2", lambda text: bz2.compress(text.encode())),
        ("a.txt.xz", lambda text: lzma.compress(text.encode())),
        ("a.txt", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.txt", lambda text: text.replace("\n", "\r").encode("utf-16")),
        ("a.txt", lambda text: text.replace("'", "’").encode("cp1252")),
    ],
)
def test_how_a_file_is_saved_makes_no_difference(tmp_path, name, convert):
    (tmp_path / name).write_bytes(convert(SENTENCES))
    assert run("build", tmp_path / name, "--output", tmp_path / "a.fwm").exit_code == 0
    assert tables(tmp_path / "a.fwm") == tables(build_model(tmp_path, SENTENCES))


@pytest.mark.parametrize("size", [0.04, 0.05, 0.08])
def test_pruned_to_the_named_size(tmp_path, size):
    built = build_model(tmp_path, random_text(4, 5000), max_size_mb=size)
    assert 0.9 * size * 1e6 < built.stat().st_size <= size * 1e6


def test_pruned_further_when_the_estimate_of_size_was_too_low(tmp_path, monkeypatch):
    monkeypatch.setattr("foreword_builder.ngrams.packing._KEPT_AS_A_WAY", -0.2)
    built = build_model(tmp_path, random_text(4, 5000), max_size_mb=0.08)
    assert 0.07e6 < built.stat().st_size <= 0.08e6


def test_runs_seen_once_can_be_kept_out(tmp_path):
    model = open_model(build_model(tmp_path, "a b c\na b c\nx y z\n", min_run_count=2))
    # From `<line> a b c <line>` alone.
    assert model.trie.ngram_counts[2:] == [3, 2, 1]


def test_rare_words_become_unknown_without_joining_their_neighbours(tmp_path):
    text = "".join(f"red {name} fox\n" for name in ("ab", "cd", "ef")) + "red wine\n" * 2
    predictor = open_predictor(build_model(tmp_path, text, min_word_count=2))
    assert offered(predictor, "red ")[0] == "wine"
    assert offered(predictor, "red unheard ")[0] == "fox"
    assert "ab" not in offered(predictor, "red ", 20)


def test_a_recipe_with_weights_and_a_corpus_folder(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text("we like tea\n" * 9)
    (tmp_path / "texts/b.txt").write_text("we like toast\n" * 5)
    recipe, output = tmp_path / "r.toml", tmp_path / "r.fwm"
    recipe.write_text(
        '[[sources]]\npath = "a.txt"\nweight = 0.1\n'
        '[[sources]]\npath = "b.txt"\nlicence_doubt = "none"\n'
    )
    command = ["build", recipe, "--corpus", tmp_path / "texts", "--output", output]
    assert "Counting" in run(*command).output
    assert offered(open_predictor(output), "we like t")[:2] == ["toast", "tea"]
    run(*command, "--licensed-only")
    assert "toast" not in offered(open_predictor(output), "we like t")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", None, "does not exist"),
        ("a.txt", b"", "holds no words"),
        ("a.txt", bytes(range(256)) * 4, "is not text"),
        ("a.gz", gzip.compress(SENTENCES.encode())[:-20], "ended before"),
        ("a.xz", b"plain", "Cannot read"),
        ("a.toml", b"order = ", "Invalid value"),
        ("a.toml", b'order = 9\n[[sources]]\npath = "x"', "order must be from 1 to 6"),
        ("a.toml", b'ordre = 2\n[[sources]]\npath = "x"', "unknown setting 'ordre'"),
        (
            "a.toml",
            b'order = "2"\n[[sources]]\npath = "x"',
            "Expected `int`, got `str` - at `order`",
        ),
    ],
)
def test_bad_input_is_named(tmp_path, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    result = run("build", tmp_path / name, "--output", tmp_path / "out.fwm")
    assert result.exit_code == 1
    assert name in result.output
    assert cause in result.output


def test_the_output_never_replaces_a_file_that_is_no_model(tmp_path):
    (tmp_path / "a.txt").write_text(SENTENCES)
    assert run("build", tmp_path / "a.txt", "--output", tmp_path / "a.txt").exit_code == 1
    assert (tmp_path / "a.txt").read_text() == SENTENCES


def test_an_interrupted_build_leaves_the_old_model_whole(tmp_path, monkeypatch):
    old = build_model(tmp_path, SENTENCES).read_bytes()

    def interrupt(_descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        build_model(tmp_path, "other words")
    assert (tmp_path / "model.fwm").read_bytes() == old
    assert {path.name for path in tmp_path.iterdir()} == {"model.fwm", "model.txt"}
