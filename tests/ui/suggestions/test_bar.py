"""The bar shows what the Python interface returns."""

from foreword.prediction import open_predictor
from support import SENTENCES


def test_the_bar_reads_the_lines_above_and_below(writer, small_model, tmp_path):
    before = "We met Okonkwo at the quartz harbour.\n" + SENTENCES
    after = "\nLater Okafor left the quartz mine.\n"
    writer.open(tmp_path / "a.txt", (before + after).encode())
    writer.view.move_caret(len(before))
    predictor = open_predictor(small_model)
    for key in "We met Oka at the quartz ":
        writer.type(key)
        before += key
        assert writer.words == [s.text.strip() for s in predictor.suggest(before, after=after)]
    assert {"harbour", "mine"} <= set(writer.words)
