"""Builds what a recipe asks for, and tells how the result compares with the usual model."""

from collections.abc import Iterator
from pathlib import Path

from foreword.prediction import base_code, open_model, shipped_models
from foreword.storage.scratch_folders import scratch_folder
from foreword_builder.build.held_out import held_out_outputs
from foreword_builder.build.passes import build
from foreword_builder.corpus.reading import Corpus
from foreword_builder.errors import BuildError
from foreword_builder.evaluation.comparing import Baseline, Comparison
from foreword_builder.overlay.passes import build_overlay
from foreword_builder.progress import Progress
from foreword_builder.recipe import Recipe

# The comparison needs a second build, without the part that it types.
_MOST_WORDS_BUILT_TWICE = 1_000_000
_CHARACTERS_TYPED = 10_000


def build_and_tell(
    recipe: Recipe, output: Path, progress: Progress, memory: int, arpa: Path | None = None
) -> list[str]:
    """Returns what the user should know of the new model."""
    if arpa and (recipe.base or recipe.smoothing != "kneser-ney"):
        raise BuildError(
            "ARPA holds the probabilities of a whole model, which "
            + ("a build on a base" if recipe.base else "stupid back-off")
            + " does not give"
        )
    if recipe.base:
        return list(build_overlay(recipe, output, progress, memory).lines())
    corpus = build(recipe, output, progress, memory, arpa)
    language = base_code(recipe.language)
    if language not in shipped_models():
        return []
    progress.stage("Measuring")
    advice = (
        f"--base {language} adds your texts to the built-in model, and keeps all that it knows."
    )
    words = sum(part.words for part in corpus.parts)
    if found := _against_shipped(recipe, corpus, output, memory):
        figures = (
            f"it saves {found.after:.1%} of the keys on {found.words:,} held-out words, "
            f"and the built-in one {found.before:.1%}."
        )
        if found.after < found.before:
            return [f"This model is worse than the built-in one: {figures}", advice]
        return [f"This model is no worse than the built-in one: {figures}"]
    if words > _MOST_WORDS_BUILT_TWICE:
        return ["It was not compared with the built-in model. --test 0.01 holds text out for that."]
    return [
        f"This model knows only {words:,} words of text, far less than the built-in one.",
        advice,
    ]


def _against_shipped(
    recipe: Recipe, corpus: Corpus, output: Path, memory: int
) -> Comparison | None:
    if runs := list(_held_out_runs(recipe, output)):
        model = open_model(output)
    else:
        is_short = sum(part.words for part in corpus.parts) <= _MOST_WORDS_BUILT_TWICE
        # What came through a pipe cannot be read again.
        paths = (source.path for source in recipe.sources)
        if not (is_short and all(path.is_file() or path.is_dir() for path in paths)):
            return None
        with scratch_folder(output.parent) as folder:
            trial = folder / output.name
            runs = build(recipe, trial, Progress(), memory, sets_aside=True).runs
            model = open_model(trial)
    if not runs:
        return None
    return Baseline(base_code(recipe.language), runs).compare(model)


def _held_out_runs(recipe: Recipe, output: Path) -> Iterator[str]:
    """The opening of the test part, or else of the dev part."""
    for part in held_out_outputs(recipe, output)[-1:]:
        if part.path.exists():
            with part.path.open(encoding="utf-8") as file:
                yield "".join(file.readlines(_CHARACTERS_TYPED))
