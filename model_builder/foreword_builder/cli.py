"""The `foreword-models` command. Heavy imports wait until a command needs them."""

import gc
import json
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from foreword_builder.errors import BuildError
from foreword_builder.recipe import Dictionary, FrequencyList, Recipe, Source, read_recipe

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
_LEAST_MEMORY = 800_000_000

Sources = Annotated[
    list[Path], Argument(help="Files, folders, archives, - for standard input, or one RECIPE.toml.")
]
ModelName = Annotated[str, Argument(help="A model file or a language code.")]
Language = Annotated[str | None, Option(help="A language code. [default: en]")]
Column = Annotated[str | None, Option(help="The column of CSV or JSON Lines. [default: text]")]
CorpusFolder = Annotated[Path | None, Option(help="The folder of a recipe's sources.")]
Sample = Annotated[float | None, Option(help="Use this share of the lines.")]
Seed = Annotated[int | None, Option(help="Draws the sample and the held-out parts.")]
Deduplicate = Annotated[bool | None, Option("--deduplicate", help="Count each line once.")]
Offensive = Annotated[str | None, Option(help="keep, or drop the word or the line.")]
DropForeign = Annotated[
    bool | None, Option("--drop-foreign", help="Drop lines in other languages.")
]
Memory = Annotated[str, Option(help="The most memory to use, such as 800M or 4G.")]
JsonProgress = Annotated[bool, Option("--json-progress", help="For another program to read.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


@app.callback()
def main() -> None:
    """Build and examine the language models that Foreword suggests from."""
    # So that a cancelled build clears up after itself, as it does on Ctrl+C.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))


@app.command()
def build(
    context: typer.Context,
    sources: Sources,
    output: Annotated[
        Path | None, Option("--output", "-o", help="[default: the first source's name with .fwm]")
    ] = None,
    language: Language = None,
    order: Annotated[int | None, Option(help="Longest n-gram, 1 to 6. [default: 5]")] = None,
    max_size_mb: Annotated[float | None, Option(help="Prune to this size. [default: 45]")] = None,
    vocabulary: Annotated[
        int | None, Option(help="Words that get n-grams. [default: 65536]")
    ] = None,
    coverage: Annotated[
        float | None, Option(help="Keep the words that make up this share of the text.")
    ] = None,
    min_word_count: Annotated[
        int | None, Option(help="Never offer a word seen less often.")
    ] = None,
    min_run_count: Annotated[
        int | None, Option(help="Drop runs of three or more words seen less often.")
    ] = None,
    smoothing: Annotated[
        str | None, Option(help="kneser-ney, or stupid-backoff as a baseline.")
    ] = None,
    weight: Annotated[list[float] | None, Option(help="Once for each source, in order.")] = None,
    fit_weights: Annotated[
        bool | None, Option("--fit-weights", help="Fit them on the dev part.")
    ] = None,
    dev: Annotated[float | None, Option(help="Hold this share out, into NAME.dev.txt.")] = None,
    test: Annotated[float | None, Option(help="Hold this share out, into NAME.test.txt.")] = None,
    sample: Sample = None,
    seed: Seed = None,
    deduplicate: Deduplicate = None,
    offensive: Offensive = None,
    drop_foreign: DropForeign = None,
    column: Column = None,
    dictionary: Annotated[
        list[Path] | None, Option(help="A list of rightly spelled words.")
    ] = None,
    frequencies: Annotated[
        list[Path] | None, Option(help="A list of words and their counts.")
    ] = None,
    corpus: CorpusFolder = None,
    licensed_only: Annotated[
        bool, Option("--licensed-only", help="Leave out sources with licence_doubt.")
    ] = False,
    arpa: Annotated[Path | None, Option(help="Also write the n-grams here, as ARPA.")] = None,
    memory: Memory = "2G",
    json_progress: JsonProgress = False,
) -> None:
    """Build a model from text or a recipe. Options override the recipe."""
    from foreword_builder.build import build as build_model
    from foreword_builder.progress import shown_progress

    # The collector would search millions of words again and again, and find no cycle.
    gc.set_threshold(200_000)
    output = output or Path(f"{sources[0].name.partition('.')[0].strip('-') or 'model'}.fwm")
    with _reported(), shown_progress(json_progress) as progress:
        recipe = _recipe(sources, corpus, column, context.params)
        if weight and len(weight) != len(recipe.sources):
            raise BuildError(f"Give --weight once for each of the {len(recipe.sources)} sources")
        if arpa and recipe.smoothing != "kneser-ney":
            raise BuildError("ARPA holds probabilities, which stupid back-off does not give")
        weights = weight or [source.weight for source in recipe.sources]
        weighted = (replace(s, weight=w) for s, w in zip(recipe.sources, weights, strict=True))
        recipe = replace(
            recipe,
            sources=tuple(s for s in weighted if not (licensed_only and s.licence_doubt)),
            dictionaries=(*recipe.dictionaries, *map(Dictionary, dictionary or ())),
            frequency_lists=(*recipe.frequency_lists, *map(FrequencyList, frequencies or ())),
        )
        build_model(recipe, output, progress, _bytes(memory), arpa)
    typer.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.2f} MB)")


@app.command()
def suggest(
    model: ModelName,
    phrase: Annotated[str, Argument(help="End it with a space to get the next word.")],
    count: Annotated[int, Option(min=1, max=1000)] = 5,
    as_json: AsJson = False,
) -> None:
    """Show ranked words for a phrase, with their scores."""
    from foreword.prediction import open_predictor

    with _reported():
        suggestions = open_predictor(model).suggest(phrase, count)
    lines = [f"{found.score:<10.3g} {found.kind:<11} {found.text}" for found in suggestions]
    typer.echo(
        json.dumps([found._asdict() for found in suggestions]) if as_json else "\n".join(lines)
    )


@app.command()
def inspect(model: ModelName, as_json: AsJson = False) -> None:
    """Show a model's sources, sizes and versions."""
    from foreword_builder.inspection import as_text, describe

    with _reported():
        description = describe(model)
    typer.echo(json.dumps(description, indent=2) if as_json else as_text(description))


@app.command()
def tokenize(model: ModelName, text: Path) -> None:
    """Print a text as a model's tokens, for tools that read its ARPA export."""
    from foreword_builder.evaluation import token_lines

    with _reported():
        sys.stdout.buffer.writelines(f"{line}\n".encode() for line in token_lines(model, text))


@app.command()
def evaluate(
    models: Annotated[list[str], Argument(help="Model files or language codes.")],
    text: Annotated[Path, Option(help="Text that the models were not built from.")],
    words: Annotated[int, Option(min=1, help="How much of it to type.")] = 10_000,
    learn: Annotated[
        bool, Option("--learn", help="Learn each document; else each line stands alone.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Measure models side by side."""
    from foreword_builder.evaluation import as_table
    from foreword_builder.evaluation import evaluate as measure

    with _reported():
        results = [measure(model, text, words, learning=learn) for model in models]
    typer.echo(json.dumps(list(map(asdict, results)), indent=2) if as_json else as_table(results))


@app.command()
def report(
    context: typer.Context,
    sources: Sources,
    output: Annotated[Path, Option("--output", "-o")] = Path("report.html"),
    csv: Annotated[Path | None, Option(help="Also write the n-gram counts here.")] = None,
    language: Language = None,
    sample: Sample = None,
    seed: Seed = None,
    deduplicate: Deduplicate = None,
    offensive: Offensive = None,
    drop_foreign: DropForeign = None,
    column: Column = None,
    corpus: CorpusFolder = None,
    memory: Memory = "2G",
) -> None:
    """Describe a corpus in one HTML page with plots."""
    from foreword_builder.progress import shown_progress
    from foreword_builder.report.page import write_report

    with _reported(), shown_progress() as progress:
        write_report(
            _recipe(sources, corpus, column, context.params), output, csv, progress, _bytes(memory)
        )
    typer.echo(f"Wrote {output}")


@app.command()
def download(
    output: Annotated[Path, Option("--output", "-o")] = Path("Coursera-SwiftKey.zip"),
    url: Annotated[str | None, Option(help="Another address for the archive.")] = None,
) -> None:
    """Fetch the Coursera-SwiftKey archive. Run it again to resume."""
    from foreword_builder.download import SWIFTKEY_URL
    from foreword_builder.download import download as fetch
    from foreword_builder.progress import shown_progress

    with _reported(), shown_progress() as progress:
        fetch(url or SWIFTKEY_URL, output, progress)
    typer.echo(f"Wrote {output}")


@app.command()
def deep(
    folder: Annotated[
        Path | None, Argument(help="A folder with the published files; then nothing is fetched.")
    ] = None,
    json_progress: JsonProgress = False,
) -> None:
    """Fetch the network for deep suggestions (271 MB) and convert it. Run it again to resume."""
    from foreword import deep_setup
    from foreword_builder.progress import shown_progress

    with _reported(), shown_progress(json_progress) as progress:
        if not deep_setup.has_libraries():
            raise BuildError(deep_setup.NEEDS_EXTRA)
        from foreword_builder.deep.install import install

        install(folder, progress)
    typer.echo(f"Wrote {deep_setup.network_folder()}")


@contextmanager
def _reported() -> Iterator[None]:
    from foreword.prediction import ModelError

    try:
        yield
    except (BuildError, ModelError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


def _recipe(
    sources: list[Path], corpus: Path | None, column: str | None, options: dict[str, Any]
) -> Recipe:
    if not any(path.suffix.lower() == ".toml" for path in sources):
        recipe = Recipe(tuple(Source((corpus or Path()) / path) for path in sources))
    elif len(sources) == 1:
        recipe = read_recipe(sources[0], corpus)
    else:
        raise BuildError("Give either one recipe or text files, not both")
    given = {f.name: options[f.name] for f in fields(Recipe) if options.get(f.name) is not None}
    given["sources"] = tuple(
        replace(source, column=column or source.column) for source in recipe.sources
    )
    return replace(recipe, **given)


def _bytes(text: str) -> int:
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([MG])B?", text.upper())
    count = int(float(size[1]) * (1e6 if size[2] == "M" else 1e9)) if size else 0
    if count < _LEAST_MEMORY:
        raise BuildError(f"--memory must be like 800M or 4G, and at least 800M, not {text}")
    return count
