"""Types a little held-out text with two models, for what a build says at its end.

As a program, it prints the share of keys that one model saves on the JSON texts on its input.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from foreword.prediction import LanguageEngine, Predictor, Profile, open_model
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.tuning import Tuning
from foreword_builder.errors import BuildError
from foreword_builder.evaluation.typist import Tally, documents, type_documents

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


class Baseline:
    """The model to beat. It types in a process of its own, so that the build can go on."""

    def __init__(self, model: str, runs: Sequence[str]) -> None:
        """Each run is typed as a new document."""
        count = min(_RUNS, len(runs))
        chosen = (runs[(2 * number + 1) * len(runs) // (2 * count)] for number in range(count))
        self._texts = [_opening(run, _RUNS * _WORDS_OF_EACH // count) for run in chosen]
        waiter = ThreadPoolExecutor(1)
        self._typing = waiter.submit(
            subprocess.run,
            [sys.executable, "-P", "-m", __name__, model],
            input=json.dumps(self._texts).encode(),
            capture_output=True,
        )
        waiter.shutdown(wait=False)

    def compare(self, model: Model) -> Comparison | None:
        """None if the runs hold no words."""
        tally, typed = _type(model, self._texts), self._typing.result()
        if not tally.places:
            return None
        if typed.returncode:
            raise BuildError("The process that was measuring the model has ended")
        return Comparison(tally.places.total(), float(typed.stdout), tally.keys_saved)


def _type(model: Model, texts: list[str]) -> Tally:
    predictor = Predictor(LanguageEngine(model, Profile(), _TUNING))
    return type_documents(predictor, texts, learning=False)


def _opening(run: str, words: int) -> str:
    lines = "\n".join(documents(run, lines=True, most_words=words))
    return " ".join(lines.split(" ")[:words])


if __name__ == "__main__":
    print(_type(open_model(sys.argv[1]), json.load(sys.stdin)).keys_saved)
