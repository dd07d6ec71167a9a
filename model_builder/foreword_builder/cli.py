"""The `foreword-models` command. Heavy imports wait until a command needs them."""

import atexit
import gc
import io
import json
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import argument, echo, option

from foreword.system.signals import ending_signals
from foreword_builder.errors import BuildError
from foreword_builder.options import (
    MEMORY,
    PATH,
    for_building,
    for_reading,
    memory_bytes,
    recipe_from,
    topic_output,
)

if TYPE_CHECKING:
    from foreword_builder.recipe import Recipe

_AS_JSON = option("--json", "as_json", is_flag=True, help="Print JSON.")
_JSON_PROGRESS = option("--json-progress", is_flag=True, help="For another program to read.")


class _Commands(click.Group):
    """A group that takes its arguments as given, and writes UTF-8, on every system."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # On Windows, Click would expand `n[1].txt`, and a phrase with `?`, `~` or `%`.
        return super().main(*arguments, **{"windows_expand_args": False, **options})


@click.group(cls=_Commands)
@click.pass_context
def app(context: click.Context) -> None:
    """Build and examine the language models that Foreword suggests from.

    A MODEL is a model file or a language code. SOURCES are files, folders, archives, - for
    standard input, or one RECIPE.toml.
    """
    # So that a cancelled build clears up after itself, as it does on Ctrl+C.
    for number in ending_signals():
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    # The collector would search millions of words again and again, and find no cycle.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Unpacking a file takes Python's lock for each few kilobytes, and would wait 5 ms each time.
    sys.setswitchinterval(0.0001)
    # NumPy's AVX-512 sort takes five times as long as its AVX2 one on AMD's Zen 4.
    os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4")
    # Other processors, and other builds of NumPy, have no such sort to turn off.
    warnings.filterwarnings("ignore", "(?s).*NPY_DISABLE_CPU_FEATURES")
    context.with_resource(_reported())


@app.command()
@option("--output", "-o", type=PATH, help="[default: the first source's name with .fwm]")
@for_reading
@for_building
@option("--arpa", type=PATH, help="Also write the n-grams here, as ARPA.")
@option("--topic", metavar="NAME", help="Install it as a topic of this name. Needs --base.")
@_JSON_PROGRESS
def build(
    output: Path | None,
    arpa: Path | None,
    topic: str | None,
    memory: str,
    json_progress: bool,
    **options: Any,
) -> None:
    """Build a model from text or a recipe.

    With --base en it knows all that the English model knows, and your texts too. Without, it
    knows only your texts.

    SOURCES are files, folders, archives, - for standard input, or one RECIPE.toml. Options
    override the recipe.
    """
    name = options["sources"][0].name.partition(".")[0].strip("-")
    recipe = recipe_from(**options)
    if topic is not None:
        output = topic_output(topic, recipe, output)
    _build(recipe, output or Path(f"{name or 'model'}.fwm"), memory, json_progress, arpa)


@app.command()
@argument("model")
@MEMORY
@_JSON_PROGRESS
def refresh(model: str, memory: str, json_progress: bool) -> None:
    """Build a model or a topic again from the sources that it remembers."""
    from foreword.prediction import installed_topics
    from foreword_builder.recipe import stored_recipe

    path = Path(model) if Path(model).is_file() else installed_topics().get(model, Path(model))
    if not path.exists():
        raise BuildError(f"There is no model file or topic {model}")
    _build(stored_recipe(path), path, memory, json_progress)


def _build(
    recipe: Recipe, output: Path, memory: str, json_progress: bool, arpa: Path | None = None
) -> None:
    from foreword_builder.building import build_and_tell
    from foreword_builder.progress import shown_progress

    with shown_progress(json_progress) as progress:
        lines = build_and_tell(recipe, output, progress, memory_bytes(memory), arpa)
    echo(f"Wrote {output} ({output.stat().st_size / 1e6:.2f} MB)")
    for line in lines:
        progress.sum_up(line)
        echo(line)


@app.command()
@argument("code")
@_JSON_PROGRESS
def add_language(code: str, json_progress: bool) -> None:
    """Install a model for one more language, from its list of words. Nothing is fetched.

    CODE is such as pl, pt or el.
    """
    from foreword_builder.adding.model import add_language as add
    from foreword_builder.progress import shown_progress

    with shown_progress(json_progress) as progress:
        output = add(code, progress)
    echo(f"Wrote {output} ({output.stat().st_size / 1e6:.2f} MB)")


@app.command(hidden=True)
def fingerprints() -> None:
    """Write the shipped fingerprints of wordfreq's languages again."""
    from foreword.prediction.model.installed import OTHER_FINGERPRINTS
    from foreword_builder.adding.fingerprints import packed_fingerprints

    OTHER_FINGERPRINTS.write_bytes(packed_fingerprints())
    echo(f"Wrote {OTHER_FINGERPRINTS}")


@app.command()
@argument("model")
@argument("phrase")
@option("--count", type=click.IntRange(1, 1000), default=5, show_default=True)
@_AS_JSON
def suggest(model: str, phrase: str, count: int, as_json: bool) -> None:
    """Show ranked words for a phrase, with their scores.

    End PHRASE with a space to get the next word.
    """
    from foreword.prediction import open_predictor

    suggestions = open_predictor(model).suggest(phrase, count)
    lines = [f"{found.score:<10.3g} {found.kind:<11} {found.text}" for found in suggestions]
    echo(json.dumps([found._asdict() for found in suggestions]) if as_json else "\n".join(lines))


@app.command()
@argument("file", type=PATH)
@option("--language", metavar="MODEL", help="A language code or a model. [default: by paragraph]")
def proofread(file: Path, language: str | None) -> None:
    """Print each doubtful word of a text file, with its line, column and best replacement."""
    from foreword_builder.evaluation.proofreading import report_lines

    for line in report_lines(file, language):
        echo(line)


@app.command()
@argument("model")
@_AS_JSON
def inspect(model: str, as_json: bool) -> None:
    """Show a model's sources, sizes and versions."""
    from foreword_builder.evaluation.inspection import as_text, describe

    description = describe(model)
    echo(json.dumps(description, indent=2) if as_json else as_text(description))


@app.command()
@argument("model")
@argument("text", type=PATH)
def tokenize(model: str, text: Path) -> None:
    """Print a text as a model's tokens, for ARPA tools."""
    from foreword_builder.evaluation.measures import token_lines

    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in token_lines(model, text))


@app.command()
@argument("models", nargs=-1, required=True)
@option("--text", type=PATH, required=True, help="Text that the models were not built from.")
@option("--words", type=click.IntRange(1), default=10_000, show_default=True, help="To type.")
@option("--learn", is_flag=True, help="Learn each document; else each line stands alone.")
@option(
    "--typist",
    type=click.Choice(["ideal", "tab-only", "glancing", "unsteady"]),
    default="ideal",
    show_default=True,
)
@_AS_JSON
def evaluate(
    models: tuple[str, ...], text: Path, words: int, learn: bool, typist: str, as_json: bool
) -> None:
    """Measure models side by side."""
    from foreword_builder.evaluation.measures import as_table, evaluate_all

    results = evaluate_all(models, text, words, learning=learn, typist=typist)
    echo(json.dumps(list(map(vars, results)), indent=2) if as_json else as_table(results))


@app.command()
@option("--output", "-o", type=PATH, default="report.html", show_default=True)
@option("--csv", type=PATH, help="Also write the n-gram counts here.")
@for_reading
def report(output: Path, csv: Path | None, memory: str, **options: Any) -> None:
    """Describe a corpus in one HTML page with plots."""
    from foreword_builder.progress import shown_progress
    from foreword_builder.report.page import write_report

    recipe = recipe_from(**options)
    with shown_progress() as progress:
        write_report(recipe, output, csv, progress, memory_bytes(memory))
    echo(f"Wrote {output}")


@app.command()
@option("--output", "-o", type=PATH, default="Coursera-SwiftKey.zip", show_default=True)
@option("--url", help="Another address for the archive.")
def download(output: Path, url: str | None) -> None:
    """Fetch the Coursera-SwiftKey archive. Run it again to resume."""
    from foreword_builder.download import SWIFTKEY_URL
    from foreword_builder.download import download as fetch
    from foreword_builder.progress import shown_progress

    with shown_progress() as progress:
        fetch(url or SWIFTKEY_URL, output, progress)
    echo(f"Wrote {output}")


@app.command()
@argument("folder", type=PATH, required=False)
@_JSON_PROGRESS
def deep(folder: Path | None, json_progress: bool) -> None:
    """Fetch and convert the network for deep suggestions (271 MB).

    Run it again to resume. With a FOLDER of the published files, nothing is fetched.
    """
    from foreword.prediction.deep import setup as deep_setup
    from foreword_builder.progress import shown_progress

    if not deep_setup.has_libraries():
        raise BuildError(deep_setup.NEEDS_EXTRA)
    from foreword_builder.deep.install import install

    with shown_progress(json_progress) as progress:
        install(folder, progress)
    echo(f"Wrote {deep_setup.network_folder()}")


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except click.exceptions.Exit:
        raise
    except Exception as error:
        from foreword.prediction import ModelError

        if isinstance(error, BuildError | ModelError):
            raise click.ClickException(str(error)) from None
        raise
