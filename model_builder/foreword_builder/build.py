"""Runs the passes in order, from a recipe to a model file."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from foreword.prediction import model_file
from foreword.prediction.columns import Floats, Scores, nest
from foreword.prediction.tokens import Tokenizer
from foreword.style_names import GENERAL, STYLES
from foreword_builder.corpus import read_corpus
from foreword_builder.counting import PARTS, WeightedText, count_ngrams, select
from foreword_builder.errors import BuildError
from foreword_builder.packing import pack_trie
from foreword_builder.pruning import prune
from foreword_builder.recipe import Credited, Recipe
from foreword_builder.smoothing import discount
from foreword_builder.vocabulary import choose_vocabulary
from foreword_builder.weighting import word_weights

# Starts a stage of so many steps, and returns the function that reports steps done.
Progress = Callable[[str, int], Callable[[int], None]]

# In a longer text, runs seen once are most of the n-grams and would be pruned in any case.
_SMALL_TEXT = 1_000_000
# Covers the columns' padding, and their offsets in the header growing longer.
_SLACK = 600
_SHARE_PER_STYLE = 0.035
_STYLE_ORDER = 4


def build(recipe: Recipe, output: Path, progress: Progress = lambda *_: lambda _: None) -> None:
    _check_paths(recipe, output)
    tokenizer = Tokenizer(recipe.language)
    size = sum(source.path.stat().st_size for source in recipe.sources)
    corpus = read_corpus(recipe.sources, tokenizer, progress("Reading", size))
    word_counts = corpus.word_counts
    progress("Choosing words", 1)
    vocabulary = choose_vocabulary(corpus, recipe, tokenizer)
    del corpus
    sources = np.split(vocabulary.tokens, vocabulary.source_ends)[:-1]
    weights = word_weights(recipe, sources, vocabulary.size)
    text = WeightedText(vocabulary.tokens, vocabulary.source_ends, weights)
    header = _header(recipe, word_counts, weights.max(axis=1).tolist())
    columns = {**vocabulary.columns, "frequencies": _rates(text)}
    size = int(recipe.max_size_mb * 1e6)

    def add_trie(name: str, text: WeightedText, order: int, size: int) -> None:
        """Adds the most that keeps the whole file within `size`."""
        min_run_count = recipe.min_run_count or (1 if len(text.tokens) < _SMALL_TEXT else 2)
        advance = progress(f"Counting {name.rpartition('.')[2]}", PARTS)
        levels = discount(count_ngrams(text, order, min_run_count, advance))
        nothing = [np.zeros(len(level.words), np.bool_) for level in levels[1:]]
        bare = nest(name, pack_trie([levels[0], *select(levels[1:], nothing)]))
        least = _file_size(header, columns | bare) + _SLACK
        if least > recipe.max_size_mb * 1e6:
            raise BuildError(
                f"{recipe.max_size_mb} MB is too small: the words alone take {least:,} bytes"
            )
        columns.update(nest(name, pack_trie(prune(levels, size - least))))

    for style in header["styles"]:
        styled = text.only([n for n, source in enumerate(recipe.sources) if source.style == style])
        styled.weights /= styled.weights.max()
        columns |= nest(f"style_frequencies.{style}", Scores.pack(_rates(styled)))
        room = _file_size(header, columns) + int(size * _SHARE_PER_STYLE)
        add_trie(f"styles.{style}", styled, min(recipe.order, _STYLE_ORDER), room)
    add_trie("n-grams", text, recipe.order, size)

    progress("Writing", 1)
    try:
        model_file.write(output, header, columns)
    except OSError as error:
        raise BuildError(f"Cannot write {output}: {error.strerror}") from error


def _check_paths(recipe: Recipe, output: Path) -> None:
    """Fails before the long work and not after it."""
    for source in recipe.sources:
        if not source.path.is_file():
            cause = "is not a file" if source.path.exists() else "does not exist"
            raise BuildError(f"{source.path} {cause}")
    if not output.parent.is_dir():
        raise BuildError(f"Cannot write {output}: there is no folder {output.parent}")
    if output.exists() and not model_file.is_model(output):
        raise BuildError(f"{output} exists and is not a Foreword model, so it is left as it is")


def _file_size(header: dict[str, Any], columns: model_file.Columns) -> int:
    return sum(map(len, model_file.encode(header, columns)))


def _rates(text: WeightedText) -> Floats:
    weighted = text.frequencies()[1] + 0.5
    rates: Floats = (weighted / weighted.sum()).astype("<f4")
    return rates


def _header(recipe: Recipe, word_counts: list[int], weights: list[float]) -> dict[str, Any]:
    used = {source.style for source in recipe.sources}
    return {
        "language": recipe.language,
        "licence": recipe.licence,
        "sources": [
            _described(source) | {"words": words, "weight": round(weight, 3)}
            for source, words, weight in zip(recipe.sources, word_counts, weights, strict=True)
        ],
        "dictionaries": list(map(_described, recipe.dictionaries)),
        "styles": [style for style in STYLES if style in used - {GENERAL} and len(used) > 1],
        "greetings": dict(recipe.greetings),
        "sign_offs": dict(recipe.sign_offs),
    }


def _described(file: Credited) -> dict[str, Any]:
    # Only the name: a folder would differ between machines, and may be private.
    details = {name: value for name, value in asdict(file).items() if name != "path" and value}
    return {"name": file.path.name.encode(errors="replace").decode(), **details}
