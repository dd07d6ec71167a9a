"""What each part of the predictor adds, and what each style gains on its own kind of text.

Usage: ingredients.py MODEL parts FILE...          each file is one writer's documents
       ingredients.py MODEL styles FILE...         each file's name starts with its style
       ingredients.py MODEL deep FILE...           in the model's language, served or not
"""

import statistics
import sys
from multiprocessing import Pool
from pathlib import Path

from foreword.prediction import DeepSuggestions, LanguageEngine, Predictor, Profile
from foreword.prediction.model.opening import open_model
from foreword.prediction.text.style_names import STYLES
from foreword.prediction.tuning import MODEL_ALONE, WITHOUT, Tuning
from foreword_builder.evaluation.typist import documents, type_documents


def measure(model, path, tuning, style, cold):
    predictor = Predictor(LanguageEngine(open_model(model), Profile(), tuning), style)
    texts = documents(path.read_text(encoding="utf-8"), lines=cold, most_words=5000)
    tally = type_documents(predictor, texts, learning=not cold)
    return tally.keys_saved, tally.top(3)


def try_deep(model, paths):
    opened = open_model(model)
    for share in (0, 0.3, Tuning.deep_share):
        tallies = []
        for path in paths:
            tuning = Tuning(deep_share=share)
            predictor = Predictor(LanguageEngine(opened, Profile(), tuning))
            predictor.deep = DeepSuggestions(opened, tuning, waits=True) if share else None
            texts = documents(path.read_text(encoding="utf-8"), lines=False, most_words=1500)
            tally = type_documents(predictor, texts, learning=True)
            tallies.append((tally.keys_saved, tally.top(3)))
            predictor.close()
        show(f"the network's share at {share}", tallies)


def show(name, results):
    saved, top3 = map(statistics.fmean, zip(*results, strict=True))
    print(f"{name:36} keys saved {saved:.2%}  top-3 {top3:.2%}", flush=True)


def main(model, what, *names):
    paths = list(map(Path, names))
    if what == "deep":
        try_deep(model, paths)
        return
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
            show(name, pool.starmap(measure, [(model, *run) for run in runs], 1))


if __name__ == "__main__":
    main(*sys.argv[1:])
