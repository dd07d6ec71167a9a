"""Types a little held-out text with two models, for what a build says at its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from foreword.prediction import LanguageEngine, Predictor, Profile
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.tuning import Tuning
from foreword_builder.evaluation.typist import documents, type_documents

# The two meet the same words, so even this tells them apart to about half a point.
_RUNS, _WORDS_OF_EACH = 6, 170
# The typist makes no mistakes, and to look for them would take nearly half of the time.
_TUNING = Tuning(slip_weight=0, correct_below=0)


@dataclass(frozen=True)
class Comparison:
    """Two models' shares of keys saved on one text."""

    words: int
    before: float
    after: float


def compare(before: Model, after: Model, runs: Sequence[str]) -> Comparison | None:
    """Each run is typed as a new document. None if they hold no words."""
    count = min(_RUNS, len(runs))
    chosen = (runs[(2 * number + 1) * len(runs) // (2 * count)] for number in range(count))
    texts = [_opening(run, _RUNS * _WORDS_OF_EACH // count) for run in chosen]
    predictors = (Predictor(LanguageEngine(one, Profile(), _TUNING)) for one in (before, after))
    old, new = (type_documents(predictor, texts, learning=False) for predictor in predictors)
    return Comparison(old.places.total(), old.keys_saved, new.keys_saved) if old.places else None


def _opening(run: str, words: int) -> str:
    lines = "\n".join(documents(run, lines=True, most_words=words))
    return " ".join(lines.split(" ")[:words])
