"""Building with `--base`, and suggesting from such a model."""

import statistics

from commands import timer
from setting import BUILDER, Row, medians

from foreword.prediction import open_predictor
from foreword_builder.evaluation.typist import documents, type_documents

_ROUNDS = 3
_MOST_MS = 3000
_WORDS_TYPED = 4000


def _suggest_times(setting, model):
    """The two take turns at each document, so that both meet the same load on the machine."""
    predictors, times = [open_predictor(model), open_predictor("en")], ([], [])
    for path in setting.writers:
        text = path.read_text(encoding="utf-8")
        for document in documents(text, lines=False, most_words=_WORDS_TYPED):
            for predictor, seconds in zip(predictors, times, strict=True):
                seconds += type_documents(predictor, [document], learning=False).seconds
    return (1000 * statistics.fmean(seconds) for seconds in times)


def rows(setting):
    text, model = setting.folder / "texts.txt", setting.folder / "on-a-base.fwm"
    on_base = timer(BUILDER, "build", text, "--base", "en", "-o", model)
    plain = timer(BUILDER, "build", text, "-o", setting.folder / "plain.fwm")

    text.write_text(" ".join(setting.keys.split(" ")[-30_000:]), encoding="utf-8")
    times = medians(on_base, lambda: _MOST_MS, _ROUNDS)
    yield Row("Build on a base, 30,000 words", *times, "ms", 1)
    yield Row("`suggest` on a base, mean, 30,000 words", *_suggest_times(setting, model), "ms", 1.2)

    text.write_text(setting.words(3_000_000), encoding="utf-8")
    yield Row("Build on a base, 3 million words", *medians(on_base, plain, _ROUNDS), "ms", 1.5)
    yield Row("`suggest` on a base, mean, 3 million", *_suggest_times(setting, model), "ms", 1.2)
