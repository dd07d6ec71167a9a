"""Tells the language of texts that come with neither a recipe nor --language."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from foreword.documents.errors import DocumentError
from foreword.documents.prose.reading import read_prose
from foreword.prediction import (
    UNDETERMINED,
    detector_for,
    installed_models,
    language_name,
    language_runs,
    read_summaries,
)
from foreword_builder.corpus.sources import find_texts
from foreword_builder.errors import BuildError
from foreword_builder.recipe import STANDARD_INPUT, Recipe

_FILES_READ = 12
_CHARACTERS_READ = 20_000
_CLEAR_SHARE, _LEAST_SHARE = 2 / 3, 1 / 10


def detect_language(recipe: Recipe) -> str | None:
    """The recipe's own for texts that are too short to tell, and None if none can be sampled."""
    if not (sizes := _sizes(recipe, _CHARACTERS_READ)):
        return None
    [(best, size)] = sizes.most_common(1)
    if best == UNDETERMINED:
        raise BuildError("Cannot tell the language of the text. Give its code with --language")
    if size < _CLEAR_SHARE * sizes.total():
        found = ", ".join(f"{language_name(code)} ({code})" for code, _ in sizes.most_common(3))
        raise BuildError(f"The text is in several languages: {found}. Choose with --language")
    return best


def check_language(recipe: Recipe) -> None:
    """Refuses a text that has next to nothing in the recipe's language."""
    sizes = _sizes(recipe, _CHARACTERS_READ // 4)
    sizes.pop(UNDETERMINED, None)
    if sizes[recipe.language] < _LEAST_SHARE * sizes.total():
        [(best, _)] = sizes.most_common(1)
        raise BuildError(
            f"The text is in {language_name(best)} ({best}), and the base model is in "
            f"{language_name(recipe.language)} ({recipe.language})"
        )


def _sizes(recipe: Recipe, characters: int) -> Counter[str]:
    """How much of each language the samples have."""
    detector = detector_for(frozenset(read_summaries(installed_models().values())))
    sizes: Counter[str] = Counter()
    for sample in _samples(recipe):
        for start, end, language in language_runs(detector, sample[:characters], recipe.language):
            sizes[language] += end - start
    return sizes


def _samples(recipe: Recipe) -> Iterator[str]:
    """The openings of some files. What a pipe gives would be lost to the build."""
    files = [
        (member, text.source.column)
        for text in find_texts(recipe, lambda _: None)
        for member in text.members
        if member.path != STANDARD_INPUT and member.path.is_file()
    ]
    for member, column in files[:: 1 + len(files) // _FILES_READ]:
        with suppress(DocumentError):  # The build will say so.
            yield next(read_prose(member, column), "")
