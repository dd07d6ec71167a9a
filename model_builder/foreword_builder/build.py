"""Runs the passes in order, from a recipe to a model file."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from foreword.prediction import model_file
from foreword.prediction.columns import nest
from foreword.prediction.tokens import Tokenizer
from foreword_builder.corpus import read_corpus
from foreword_builder.counting import PARTS, Level, WeightedText, count_ngrams, select
from foreword_builder.errors import BuildError
from foreword_builder.packing import pack_trie
from foreword_builder.pruning import prune
from foreword_builder.recipe import Recipe, Source
from foreword_builder.smoothing import discount
from foreword_builder.vocabulary import choose_vocabulary

# Starts a stage of so many steps, and returns the function that reports steps done.
Progress = Callable[[str, int], Callable[[int], None]]

# In a longer text, runs seen once are most of the n-grams and would be pruned in any case.
_SMALL_TEXT = 1_000_000
# Covers the columns' padding, and their offsets in the header growing longer.
_SLACK = 600


def build(recipe: Recipe, output: Path, progress: Progress = lambda *_: lambda _: None) -> None:
    _check_paths(recipe, output)
    tokenizer = Tokenizer(recipe.language)
    size = sum(source.path.stat().st_size for source in recipe.sources)
    corpus = read_corpus(recipe.sources, tokenizer, progress("Reading", size))
    header = {
        "language": recipe.language,
        "licence": recipe.licence,
        "sources": list(map(_described, recipe.sources, corpus.word_counts)),
    }

    progress("Choosing words", 1)
    vocabulary = choose_vocabulary(corpus, recipe, tokenizer)
    del corpus
    weights = np.array([source.weight for source in recipe.sources], np.float32)
    text = WeightedText(
        vocabulary.tokens, vocabulary.source_ends, weights / weights.max(), vocabulary.size
    )
    min_run_count = recipe.min_run_count or (1 if len(text.tokens) < _SMALL_TEXT else 2)
    levels = discount(count_ngrams(text, recipe.order, min_run_count, progress("Counting", PARTS)))

    def columns(levels: list[Level]) -> model_file.Columns:
        return {**vocabulary.columns, **nest("trie", pack_trie(levels))}

    progress("Pruning", 1)
    nothing = [np.zeros(len(level.words), np.bool_) for level in levels[1:]]
    bare = columns([levels[0], *select(levels[1:], nothing)])
    least = sum(map(len, model_file.encode(header, bare))) + _SLACK
    budget = int(recipe.max_size_mb * 1e6) - least
    if budget < 0:
        raise BuildError(
            f"{recipe.max_size_mb} MB is too small: the words alone take {least:,} bytes"
        )
    levels = prune(levels, budget)

    progress("Writing", 1)
    try:
        model_file.write(output, header, columns(levels))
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


def _described(source: Source, words: int) -> dict[str, Any]:
    # Only the name: a folder would differ between machines, and may be private.
    details = {name: value for name, value in asdict(source).items() if name != "path" and value}
    name = source.path.name.encode(errors="replace").decode()
    return {"name": name, "words": words, **details}
