"""The `foreword-models` command. Heavy imports wait until a command needs them."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from foreword_builder.errors import BuildError
from foreword_builder.recipe import Recipe, Source, read_recipe

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback()
def main() -> None:
    """Build the language models that Foreword suggests from."""


@app.command()
def build(
    sources: Annotated[
        list[Path], typer.Argument(help="Text files (plain, .gz, .bz2, .xz), or one RECIPE.toml.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="The model to write. [default: the first source's name with .fwm, in this folder]",
        ),
    ] = None,
    language: Annotated[str | None, typer.Option(help="A language code. [default: en]")] = None,
    order: Annotated[int | None, typer.Option(help="Longest n-gram, 1 to 6. [default: 5]")] = None,
    max_size_mb: Annotated[
        float | None, typer.Option(help="Prune to this size. [default: 45]")
    ] = None,
    vocabulary: Annotated[
        int | None,
        typer.Option(help="Words that get n-grams; rarer ones count as unknown. [default: 65536]"),
    ] = None,
    min_word_count: Annotated[
        int | None, typer.Option(help="Never offer a word seen less often. [default: 1]")
    ] = None,
    min_run_count: Annotated[
        int | None,
        typer.Option(
            help="Drop runs of three or more words seen less often. "
            "[default: 2, or 1 below a million tokens]"
        ),
    ] = None,
    corpus: Annotated[
        Path | None, typer.Option(help="The folder of a recipe's sources. [default: the recipe's]")
    ] = None,
    licensed_only: Annotated[
        bool, typer.Option("--licensed-only", help="Leave out sources marked with licence_doubt.")
    ] = False,
) -> None:
    """Build a model from text files or a recipe. Options override the recipe."""
    from foreword_builder.build import build as build_model
    from foreword_builder.progress import terminal_progress

    options = {
        "language": language,
        "order": order,
        "max_size_mb": max_size_mb,
        "vocabulary": vocabulary,
        "min_word_count": min_word_count,
        "min_run_count": min_run_count,
    }
    output = output or Path(f"{sources[0].name.partition('.')[0] or 'model'}.fwm")
    try:
        recipe = _recipe(sources, corpus)
        kept = tuple(s for s in recipe.sources if not (licensed_only and s.licence_doubt))
        given: dict[str, Any] = {
            name: value for name, value in options.items() if value is not None
        }
        with terminal_progress() as progress:
            build_model(replace(recipe, sources=kept, **given), output, progress)
    except BuildError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.2f} MB)")


def _recipe(sources: list[Path], corpus: Path | None) -> Recipe:
    if not any(path.suffix.lower() == ".toml" for path in sources):
        return Recipe(tuple(Source((corpus or Path()) / path) for path in sources))
    if len(sources) > 1:
        raise BuildError("Give either one recipe or text files, not both")
    return read_recipe(sources[0], corpus)
