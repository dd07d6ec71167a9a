"""The options that make up a recipe. Each is named as the recipe's field that it overrides."""

import glob
import re
import sys
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import option

from foreword_builder.errors import BuildError

if TYPE_CHECKING:
    from foreword_builder.recipe import Recipe

PATH = click.Path(path_type=Path, readable=False)
_LEAST_MEMORY = 800_000_000
_Command = Callable[..., None]


def _together(*options: Callable[[_Command], _Command]) -> Callable[[_Command], _Command]:
    def add(command: _Command) -> _Command:
        for one in reversed(options):
            command = one(command)
        return command

    return add


def _expanded(_context: object, _option: object, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Windows leaves `*` and `?` to the program. No name can hold them there, unlike `[`."""
    if sys.platform != "win32":
        return paths
    found = (sorted(glob.glob(str(path).replace("[", "[[]"))) or [str(path)] for path in paths)  # noqa: PTH207
    return tuple(map(Path, chain.from_iterable(found)))


MEMORY = option("--memory", default="2G", help="The most to use, such as 800M. [default: 2G]")
for_reading = _together(
    click.argument("sources", nargs=-1, required=True, type=PATH, callback=_expanded),
    option("--language", help="A language code. [default: detected]"),
    option("--rules", type=PATH, help="A file of the language's rules."),
    option("--column", help="The column of CSV or JSON Lines. [default: text]"),
    option("--corpus", type=PATH, help="The folder of a recipe's sources."),
    option("--sample", type=float, help="Use this share of the lines."),
    option("--seed", type=int, help="Draws the sample and the held-out parts."),
    option("--deduplicate", is_flag=True, help="Count each line once."),
    option("--offensive", help="keep, or drop the word or the line."),
    option("--drop-foreign", is_flag=True, help="Drop lines in other languages."),
    MEMORY,
)
for_building = _together(
    option("--base", metavar="MODEL", help="Add the texts to this model, such as en."),
    option("--remember", is_flag=True, help="Store the sources' paths, as --base always does."),
    option("--order", type=int, help="Longest n-gram, 1 to 6. [default: 5]"),
    option("--max-size-mb", type=float, help="Prune to this size. [default: 45]"),
    option("--vocabulary", type=int, help="Words that get n-grams. [default: 65536]"),
    option("--coverage", type=float, help="Keep the words that make up this share of the text."),
    option("--min-word-count", type=int, help="Never offer a word seen less often."),
    option("--min-run-count", type=int, help="Drop runs of three or more words seen less often."),
    option("--smoothing", help="kneser-ney, or stupid-backoff as a baseline."),
    option("--weight", type=float, multiple=True, help="Once for each source, in order."),
    option("--fit-weights", is_flag=True, help="Fit them on the dev part."),
    option("--dev", type=float, help="Hold this share out, into NAME.dev.txt."),
    option("--test", type=float, help="Hold this share out, into NAME.test.txt."),
    option("--dictionary", type=PATH, multiple=True, help="A list of rightly spelled words."),
    option("--frequencies", type=PATH, multiple=True, help="A list of words and their counts."),
    option("--licensed-only", is_flag=True, help="Leave out sources with licence_doubt."),
)


def recipe_from(
    sources: tuple[Path, ...],
    corpus: Path | None,
    column: str | None,
    weight: tuple[float, ...] = (),
    dictionary: tuple[Path, ...] = (),
    frequencies: tuple[Path, ...] = (),
    licensed_only: bool = False,
    **fields: Any,
) -> Recipe:
    from dataclasses import replace

    from foreword_builder.recipe import Dictionary, FrequencyList, Recipe, Source, read_recipe

    has_recipe = any(path.suffix.lower() == ".toml" for path in sources)
    if not has_recipe:
        recipe = Recipe(tuple(Source((corpus or Path()) / path) for path in sources))
    elif len(sources) == 1:
        recipe = read_recipe(sources[0], corpus)
    else:
        raise BuildError("Give either one recipe or text files, not both")
    if weight and len(weight) != len(recipe.sources):
        raise BuildError(f"Give --weight once for each of the {len(recipe.sources)} sources")
    weights = weight or [source.weight for source in recipe.sources]
    recipe = replace(
        recipe,
        sources=tuple(
            replace(source, column=column or source.column, weight=its_weight)
            for source, its_weight in zip(recipe.sources, weights, strict=True)
            if not (licensed_only and source.licence_doubt)
        ),
        dictionaries=(*recipe.dictionaries, *map(Dictionary, dictionary)),
        frequency_lists=(*recipe.frequency_lists, *map(FrequencyList, frequencies)),
        **{
            name: value
            for name, value in fields.items()
            if value is not None and value is not False
        },
    )
    if recipe.base:
        return _on_its_base(recipe, fields.get("language"))
    return recipe if has_recipe or fields.get("language") else _with_detected_language(recipe)


def _on_its_base(recipe: Recipe, given_language: str | None) -> Recipe:
    """With the base's language, and its whole path if it is a file."""
    from dataclasses import replace

    from foreword.prediction import base_code, installed_models
    from foreword.prediction.model.opening import read_header
    from foreword_builder.corpus.language import check_language

    is_code = base_code(recipe.base) in installed_models() and not Path(recipe.base).is_file()
    base = base_code(recipe.base) if is_code else recipe.base
    language = base_code(str(read_header(base).get("language")))
    recipe = replace(
        recipe,
        base=base if base in installed_models() else str(Path(base).absolute()),
        language=given_language or language,
    )
    if not given_language:
        check_language(recipe)
    return recipe


def _with_detected_language(recipe: Recipe) -> Recipe:
    from dataclasses import replace

    from foreword.prediction import language_name
    from foreword_builder.corpus.language import detect_language

    detected = detect_language(recipe)
    code, how = detected or recipe.language, "detected" if detected else "assumed"
    click.echo(f"Language {how}: {language_name(code)} ({code}). --language sets it.")
    return replace(recipe, language=code)


def topic_output(name: str, recipe: Recipe, output: Path | None) -> Path:
    from foreword.storage.folders import make_data_folder, model_file_name, topics_folder

    if output or not recipe.base:
        raise BuildError("--topic needs --base, and takes the place of --output")
    try:
        make_data_folder()
        topics_folder().mkdir(exist_ok=True)
    except OSError as error:
        raise BuildError(f"Cannot write {topics_folder()}: {error.strerror}") from error
    return topics_folder() / model_file_name(name)


def memory_bytes(text: str) -> int:
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([MG])B?", text.upper())
    count = int(float(size[1]) * (1e6 if size[2] == "M" else 1e9)) if size else 0
    if count < _LEAST_MEMORY:
        raise BuildError(f"--memory must be like 800M or 4G, and at least 800M, not {text}")
    return count
