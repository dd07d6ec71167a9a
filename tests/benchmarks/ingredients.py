"""What each part of the predictor adds, and what each style gains on its own kind of text.

Usage: ingredients.py MODEL parts FILE...          each file is one writer's documents
       ingredients.py MODEL styles FILE...         each file's name starts with its style
"""

import statistics
import sys
from multiprocessing import Pool
from pathlib import Path

from foreword.prediction import Predictor
from foreword.prediction.model import open_model
from foreword.prediction.tuning import MODEL_ALONE, WITHOUT, Tuning
from foreword.style_names import STYLES
from foreword_builder.typist import documents, type_documents


def measure(model, path, tuning, style, cold):
    predictor = Predictor(open_model(model), style=style, tuning=tuning)
    texts = documents(path.read_text(encoding="utf-8"), lines=cold, most_words=5000)
    tally = type_documents(predictor, texts, learning=not cold)
    return tally.keys_saved, tally.top(3)


def main(model, what, *names):
    paths = list(map(Path, names))
    if what == "parts":
        tunings = {"everything": Tuning(), "the model alone": MODEL_ALONE}
        tunings |= {f"without {part}": Tuning(**settings) for part, settings in WITHOUT.items()}
        rows = {
            name: [(path, tuning, None, False) for path in paths]
            for name, tuning in tunings.items()
        }
    else:
        rows = {
            f"{style} text as {declared or 'inferred'}": [
                (path, Tuning(), declared, True) for path in own
            ]
            for style in STYLES
            if (own := [path for path in paths if path.name.startswith(style)])
            for declared in ("general", None, style)
        }
    with Pool() as pool:
        for name, runs in rows.items():
            results = pool.starmap(measure, [(model, *run) for run in runs], 1)
            saved, top3 = map(statistics.fmean, zip(*results, strict=True))
            print(f"{name:36} keys saved {saved:.2%}  top-3 {top3:.2%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
