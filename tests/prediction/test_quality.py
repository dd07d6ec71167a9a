"""Guards how much the predictor helps, which tests of single cases cannot."""

from functools import cache
from pathlib import Path

import pytest

from foreword.prediction import Predictor, open_predictor
from foreword.prediction.tuning import WITHOUT, Tuning
from foreword_builder.evaluation.typist import type_documents
from support import tuned

LETTERS = Path(__file__).with_name("allotment.txt").read_text(encoding="utf-8").split("\n\n\n")
# For the parts that English lacks.
OTHER_TEXTS = {
    "compounds": ("de", ["Die Gartenzwergversicherung zahlt die Hängemattenreparatur."]),
    "endings": ("ru", ["Мы говорили о новых красивых садовых дорожках с пожилыми соседями."]),
}


class Recorder(Predictor):
    def suggest(self, text, count=5):
        found = super().suggest(text, count)
        self.shown.append([suggestion.text for suggestion in found])
        return found


@cache
def typed(language, without=None):
    """The keys saved, and every bar that was shown."""
    predictor = Recorder(tuned(language, Tuning(**WITHOUT.get(without, {}))).engine)
    predictor.shown = []
    texts = dict(OTHER_TEXTS.values()).get(language, LETTERS)
    return type_documents(predictor, texts, learning=True).keys_saved, predictor.shown


def test_keys_saved_do_not_fall():
    assert typed("en")[0] >= 0.575


@pytest.mark.parametrize("part", WITHOUT)
def test_each_part_changes_what_is_offered(part):
    language = OTHER_TEXTS.get(part, ["en"])[0]
    assert typed(language, part)[1] != typed(language)[1]


@pytest.mark.parametrize("text", ["I would like thee", "Thank yon", "I live in a big hose"])
def test_a_whole_right_word_stays_first_beside_likelier_corrections(text):
    found = open_predictor("en").suggest(text)
    assert found[0].text == text.split()[-1]
    assert found[1].kind == "correction" and found[1].score > 10 * found[0].score
