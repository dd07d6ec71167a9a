"""Runs the passes from the user's texts to an overlay, and measures it on a part of them."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from foreword.prediction import base_code, open_model
from foreword.prediction.model import model_file
from foreword.prediction.model.columns import nest, pack_strings
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.opening import model_files, with_overlay
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.profile.user_ngrams import LONGEST_CONTEXT
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.tuning import Tuning
from foreword_builder.build.header import described_sources
from foreword_builder.build.held_out import (
    check_held_out,
    digests,
    held_out_outputs,
    write_held_out,
)
from foreword_builder.corpus.places import Places
from foreword_builder.corpus.reading import read_corpus
from foreword_builder.errors import BuildError
from foreword_builder.evaluation.comparing import Baseline
from foreword_builder.ngrams.counting import Counting, count_ngrams, least_run_count
from foreword_builder.ngrams.pruning import prune
from foreword_builder.ngrams.slicing import WeightedText
from foreword_builder.ngrams.smoothing import KneserNey
from foreword_builder.outputs import Output, check_outputs, inputs_of
from foreword_builder.overlay.summary import Outcome
from foreword_builder.overlay.weight import USUAL_WEIGHT, fit_weight
from foreword_builder.overlay.words import choose_words
from foreword_builder.progress import Progress, notes_held_back
from foreword_builder.recipe import Recipe
from foreword_builder.scratch import DEFAULT_MEMORY, Scratch, scratch_beside
from foreword_builder.vocabulary.dictionary import read_dictionaries

# A smaller part of the text is not worth counting all the n-grams again for. Its words are kept.
_NEGLIGIBLE = 0.01
_SILENT = Progress()


def build_overlay(
    recipe: Recipe, output: Path, progress: Progress = _SILENT, memory: int = DEFAULT_MEMORY
) -> Outcome:
    outputs = [Output(output, "a Foreword model", model_file.is_model)]
    outputs += held_out_outputs(recipe, output)
    base = open_model(recipe.base)
    check_outputs(outputs, [*inputs_of(recipe), *model_files(recipe.base)])
    if base_code(recipe.language) != base_code(base.language):
        raise BuildError(f"The base is in {base.language}, and the text in {recipe.language}")
    tuning = Tuning()
    with scratch_beside(output, memory) as scratch:
        with notes_held_back(progress) as quiet:
            corpus = read_corpus(
                replace(recipe, drop_foreign=bool(base.tokenizer.language.stop_words)),
                base.tokenizer,
                scratch,
                quiet,
                outputs,
                sets_aside=True,
            )
        check_held_out(corpus.held_out, output)
        baseline = Baseline(recipe.base, corpus.runs) if corpus.runs else None
        progress.stage("Choosing words")
        places = Places(corpus.spellings, scratch)
        spools = [*(part.tokens for part in corpus.parts), *(part.dev for part in corpus.parts)]
        counts = places.counts(block for spool in spools for block in spool)
        listed = set(map(str.lower, read_dictionaries(recipe.dictionaries, base.tokenizer)))
        words = choose_words(corpus.spellings, counts, base, Corrector(base, tuning), listed)

        renumbered = [places.renumbered(spool, words.ids, len(words.forms)) for spool in spools]
        weights = np.array([part.source.weight for part in corpus.parts], np.float32)
        weights /= weights.max()
        whole = WeightedText(
            [spool for spool, _ in renumbered],
            np.array([counts for _, counts in renumbered]),
            np.tile(weights, (len(words.forms), 2)).T.copy(),
        )
        seen = whole.only(list(range(len(corpus.parts))))
        header = {
            "language": base.language,
            "base": recipe.base,
            "weight": USUAL_WEIGHT,
            "sources": described_sources(corpus, weights.tolist()),
            "held_out": digests(corpus.held_out),
            "recipe": recipe.to_stored(),
        }
        lists = {"words": pack_strings(words.forms), "terms": pack_strings(words.terms)}
        ngrams = _ngrams(seen, recipe, scratch, progress)

        comparison = None
        if baseline:
            progress.stage("Measuring")
            trial = Overlay("", header, {**lists, **_counts(seen), **ngrams})
            held_out = (block for spool in whole.sources[len(corpus.parts) :] for block in spool)
            header["weight"] = trial.weight = fit_weight(base, trial, held_out, tuning.overlays)
            comparison = baseline.compare(with_overlay(base, trial))
        if seen.counts.sum() < (1 - _NEGLIGIBLE) * whole.counts.sum():
            ngrams = _ngrams(whole, recipe, scratch, progress)

        progress.stage("Writing")
        write_held_out(corpus.held_out, output)
        model_file.write(output, header, {**lists, **_counts(whole), **ngrams})
    return Outcome(corpus.parts, corpus.left_out, words, comparison)


def _counts(text: WeightedText) -> Columns:
    return {"counts": text.weighted_counts().astype("<f4")}


def _ngrams(text: WeightedText, recipe: Recipe, scratch: Scratch, progress: Progress) -> Columns:
    order = min(recipe.order, LONGEST_CONTEXT + 1)
    how = Counting(order, recipe.min_run_count or least_run_count(text), adjusts=True)
    counts = count_ngrams(text, how, scratch, progress, "n-grams")
    room = int(recipe.max_size_mb * 1e6)
    return nest("n-grams", prune(counts, KneserNey(counts), room, scratch)[1])
