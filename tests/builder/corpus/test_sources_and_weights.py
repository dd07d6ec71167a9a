import numpy as np
import pytest

from foreword.prediction import open_predictor
from foreword_builder.build.passes import build
from foreword_builder.recipe import Dictionary, Recipe, Source
from foreword_builder.vocabulary.weighting import fit_weights
from support import build_model, offered


def test_a_dictionary_adds_rare_words_and_bars_misspellings(tmp_path):
    (tmp_path / "words.txt").write_text("we\nreceive\na\nlot\nzeugma\n")
    text = "we receive a lot\n" * 200 + "we recieve alot\n" * 12 + "we vlog\n" * 12
    predictor = open_predictor(
        build_model(tmp_path, text, dictionaries=(Dictionary(tmp_path / "w*.txt"),))
    )
    assert set(offered(predictor, "we ", 20)) >= {"we", "receive", "a", "lot", "zeugma", "vlog"}
    assert not {"recieve", "alot"} & set(offered(predictor, "we ", 20))


def test_weights_follow_the_held_out_text():
    counts = np.array([[900, 100, 0], [0, 100, 900]])
    assert fit_weights(counts, np.array([[90, 10, 0], [0, 0, 0]])) == pytest.approx([1, 0.1])


@pytest.mark.parametrize(("damped", "first"), [(False, "Tom"), (True, "them")])
def test_one_sources_pet_word_is_damped(tmp_path, damped, first):
    (tmp_path / "a").write_text("I asked Tom\n" * 90 + "I asked them\n" * 10)
    (tmp_path / "b").write_text("I asked them\n" * 20)
    sources = (Source(tmp_path / "a"), Source(tmp_path / "b"))
    build(Recipe(sources, damp_jargon=damped), tmp_path / "m.fwm")
    assert offered(open_predictor(tmp_path / "m.fwm"), "I asked ")[0] == first
