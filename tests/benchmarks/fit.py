"""Fits the numbers in tuning.py by coordinate search, on text that the model has not seen.

    hold_out.py CORPORA/en split         then build MODEL from split/train
    fit.py MODEL split/held-out/WRITER... [--only PATTERN...] [--typists NAME...]
    fit.py MODEL PAIRS.tsv --only 'slips.*'

The score is the mean of keys saved over the writers and typists, and of how often each file of
pairs (misspelling, tab, word) has its word on the bar. Each number is multiplied or divided by a
step for as long as that helps. The changes are printed, to be copied into tuning.py.
"""

import argparse
import statistics
from dataclasses import fields, is_dataclass, replace
from fnmatch import fnmatch
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from foreword.prediction import LanguageEngine, Predictor, Profile, open_model
from foreword.prediction.tuning import Tuning
from foreword_builder.evaluation.typist import TYPISTS, documents, type_documents

# A smaller gain, in points, is noise.
LEAST_GAIN = 0.01
cached_model = cache(open_model)


def numbers(value, path=()):
    """Each number's name, as in `document.0.base`, with its value."""
    if is_dataclass(value):
        for field in fields(value):
            yield from numbers(getattr(value, field.name), (*path, field.name))
    elif isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from numbers(item, (*path, str(at)))
    elif not isinstance(value, bool):
        yield ".".join(path), value


def changed(value, name, number):
    if not name:
        return number
    first, _, rest = name.partition(".")
    if isinstance(value, tuple):
        return tuple(
            changed(v, rest, number) if str(at) == first else v for at, v in enumerate(value)
        )
    return replace(value, **{first: changed(getattr(value, first), rest, number)})


def measure(model, tuning, path, words, typist):
    predictor = Predictor(LanguageEngine(cached_model(model), Profile(), tuning))
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".tsv":
        pairs = [line.split("\t") for line in text.splitlines()][:words]
        offers = ([s.text.lower() for s in predictor.suggest(typed)] for typed, _ in pairs)
        return 100 * statistics.fmean(
            w.lower() in o for (_, w), o in zip(pairs, offers, strict=True)
        )
    texts = documents(text, lines=False, most_words=words)
    return 100 * type_documents(predictor, texts, learning=True, typist=TYPISTS[typist]).keys_saved


def search(score, tuning, names, steps):
    best = score(tuning)
    print(f"start: {best:.3f}", flush=True)
    for step in steps:
        for name in names:
            for factor in (step, 1 / step):
                before = best
                while True:
                    number = float(f"{dict(numbers(tuning))[name] * factor:.3g}")
                    if (found := score(trial := changed(tuning, name, number))) < best + LEAST_GAIN:
                        break
                    tuning, best = trial, found
                    print(f"{name} = {number}: {best:.3f}", flush=True)
                if best > before:
                    break
    return tuning


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+", default=["*"], help="names, with wildcards")
    parser.add_argument("--typists", nargs="+", choices=TYPISTS, default=["ideal"])
    parser.add_argument("--words", type=int, default=5000, help="from each file")
    parser.add_argument("--steps", nargs="+", type=float, default=[1.6, 1.2])
    given = parser.parse_args()
    start = dict(numbers(Tuning()))
    # The network is not running, so its numbers would change nothing.
    names = [
        n for n in start if any(fnmatch(n, p) for p in given.only) and not n.startswith("deep")
    ]
    with Pool() as pool:

        def score(tuning):
            runs = [
                (given.model, tuning, path, given.words, typist)
                for path in given.files
                for typist in given.typists
            ]
            return statistics.fmean(pool.starmap(measure, runs, 1))

        fitted = search(score, Tuning(), names, given.steps)
    for name, number in numbers(fitted):
        if number != start[name]:
            print(f"{name}: {start[name]} -> {number}")


if __name__ == "__main__":
    main()
