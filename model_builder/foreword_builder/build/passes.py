"""Runs the passes in order, from a recipe to a model file."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model import model_file
from foreword.prediction.model.columns import Floats, Scores, nest
from foreword.prediction.model.fingerprinting import stored_fingerprint
from foreword.prediction.text.languages import Language
from foreword.prediction.text.tokens import Tokenizer
from foreword.storage.files import replace_file
from foreword_builder.build.header import header_of
from foreword_builder.build.held_out import (
    check_held_out,
    held_out_outputs,
    write_held_out,
)
from foreword_builder.corpus.reading import Corpus, read_corpus
from foreword_builder.errors import BuildError
from foreword_builder.ngrams.arpa import ARPA_OPENING, arpa_text
from foreword_builder.ngrams.counting import Counting, count_ngrams, least_run_count
from foreword_builder.ngrams.levels import Level
from foreword_builder.ngrams.packing import bare_size
from foreword_builder.ngrams.pruning import prune
from foreword_builder.ngrams.slicing import WeightedText
from foreword_builder.ngrams.smoothing import KneserNey, Smoothing, StupidBackoff
from foreword_builder.outputs import Output, check_outputs, inputs_of, starts_like
from foreword_builder.progress import Progress
from foreword_builder.recipe import Recipe
from foreword_builder.scratch import DEFAULT_MEMORY, scratch_beside
from foreword_builder.vocabulary.choosing import choose_vocabulary
from foreword_builder.vocabulary.weighting import word_weights

_SHARE_PER_STYLE = 0.035
_STYLE_ORDER = 4
_SILENT = Progress()


def build(
    recipe: Recipe,
    output: Path,
    progress: Progress = _SILENT,
    memory: int = DEFAULT_MEMORY,
    arpa: Path | None = None,
    rules: Language | None = None,
    *,
    sets_aside: bool = False,
) -> Corpus:
    """`rules` take the place of the recipe's. What it `sets_aside` is not in the model."""
    outputs = [Output(output, "a Foreword model", model_file.is_model)]
    outputs += held_out_outputs(recipe, output)
    if arpa:
        outputs.append(Output(arpa, "an ARPA file of Foreword's", starts_like(ARPA_OPENING)))
    check_outputs(outputs, inputs_of(recipe))
    with scratch_beside(output, memory) as scratch:
        tokenizer = Tokenizer(rules or recipe.read_rules())
        corpus = read_corpus(recipe, tokenizer, scratch, progress, outputs, sets_aside=sets_aside)
        check_held_out(corpus.held_out, output)
        progress.stage("Choosing words")
        vocabulary = choose_vocabulary(corpus, recipe, tokenizer, scratch)
        sources = [part.source for part in corpus.parts]
        weights = word_weights(recipe, sources, vocabulary)
        text = WeightedText(vocabulary.sources, vocabulary.counts, weights)
        header = header_of(recipe, corpus, weights.max(axis=1).tolist())
        header["rules"] = tokenizer.language.to_stored()
        header["edits"] = vocabulary.edits
        columns = {
            **vocabulary.columns,
            "frequencies": vocabulary.with_listed(_rates(text.weighted_counts())),
        }
        header["fingerprint"] = stored_fingerprint(columns)
        size = int(recipe.max_size_mb * 1e6)
        min_run_count = recipe.min_run_count or least_run_count(text)

        def add_trie(
            name: str, text: WeightedText, order: int, size: int
        ) -> tuple[list[Level], Smoothing]:
            """Adds the most that keeps the whole file within `size`."""
            least = _file_size(header, columns) + bare_size(order, text.size)
            if least > recipe.max_size_mb * 1e6:
                raise BuildError(
                    f"{recipe.max_size_mb} MB is too small: the words alone take {least:,} bytes"
                )
            label, is_stupid = name.rpartition(".")[2], recipe.smoothing == "stupid-backoff"
            counts = count_ngrams(
                text, Counting(order, min_run_count, not is_stupid), scratch, progress, label
            )
            smoothing = StupidBackoff(counts) if is_stupid else KneserNey(counts)
            if not is_stupid:
                smoothing.unigrams = vocabulary.with_listed(smoothing.unigrams)
            advance = progress.stage(f"Pruning {label}", 2 * len(counts.shares))
            levels, packed = prune(counts, smoothing, size - least, scratch, advance)
            columns.update(nest(name, packed))
            return levels, smoothing

        for style in header["styles"]:
            styled = text.only([n for n, source in enumerate(sources) if source.style == style])
            columns |= nest(
                f"style_frequencies.{style}", Scores.pack(_rates(styled.weighted_counts()))
            )
            room = _file_size(header, columns) + int(size * _SHARE_PER_STYLE)
            add_trie(f"styles.{style}", styled, min(recipe.order, _STYLE_ORDER), room)
        levels, smoothing = add_trie("n-grams", text, recipe.order, size)

        progress.stage("Writing")
        if arpa:
            replace_file(arpa, arpa_text(levels, smoothing, vocabulary.forms), private=True)
        write_held_out(corpus.held_out, output)
        model_file.write(output, header, columns)
    return corpus


def _file_size(header: dict[str, Any], columns: model_file.Columns) -> int:
    return sum(map(len, model_file.encode(header, columns)))


def _rates(counts: NDArray[np.float64]) -> Floats:
    rates: Floats = ((counts + 0.5) / (counts + 0.5).sum()).astype("<f4")
    return rates
