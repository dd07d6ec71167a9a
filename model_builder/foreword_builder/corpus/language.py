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
_CLEAR_SHARE = 2 / 3


def detect_language(recipe: Recipe) -> str | None:
    """The recipe's own for texts that are too short to tell, and None if none can be sampled."""
    if not (samples := list(_samples(recipe))):
        return None
    detector = detector_for(frozenset(read_summaries(installed_models().values())))
    sizes: Counter[str] = Counter()
    for sample in samples:
        for start, end, language in language_runs(detector, sample, recipe.language):
            sizes[language] += end - start
    [(best, size)] = sizes.most_common(1)
    if best == UNDETERMINED:
        raise BuildError("Cannot tell the language of the text. Give its code with --language")
    if size < _CLEAR_SHARE * sizes.total():
        found = ", ".join(f"{language_name(code)} ({code})" for code, _ in sizes.most_common(3))
        raise BuildError(f"The text is in several languages: {found}. Choose with --language")
    return best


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
            yield next(read_prose(member, column), "")[:_CHARACTERS_READ]
