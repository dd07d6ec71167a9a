"""Builds and installs the model of a language that has only a list of words."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from foreword.prediction import shipped_models
from foreword.prediction.text.more_languages import ListedLanguage, more_languages
from foreword.storage.folders import languages_folder, make_data_folder
from foreword.storage.scratch_folders import scratch_folder
from foreword_builder.adding.rules import derive_rules
from foreword_builder.adding.word_rates import read_word_rates
from foreword_builder.build.passes import build
from foreword_builder.errors import BuildError
from foreword_builder.progress import Progress
from foreword_builder.recipe import FrequencyList, Recipe, Source

_LICENCE = "CC BY-SA 4.0"
_ORIGIN = "wordfreq, https://github.com/rspeer/wordfreq"
_CREDIT = "Word frequencies from wordfreq, by Robyn Speer, and the sources that it credits"
_WORDS_OF_TEXT = 2_000_000
_WORDS_PER_SENTENCE = 12
# The list is exact, and the text that is made from it is rounded.
_LIST_WEIGHT = 3.0


def add_language(code: str, progress: Progress) -> Path:
    listed = _listed(code)
    progress.stage("Reading the list of words")
    rates = read_word_rates(code, listed)
    rules = derive_rules(code, listed, rates)
    output = languages_folder() / f"{code}.fwm"
    try:
        make_data_folder()
        output.parent.mkdir(exist_ok=True)
        with scratch_folder(output.parent) as folder:
            text, counts = folder / "wordfreq.txt", folder / "wordfreq.tsv"
            text.write_text("".join(_stand_in_text(rates)), encoding="utf-8")
            lines = (f"{word}\t{round(rate * 1e10)}\n" for word, rate in rates.items())
            counts.write_text("".join(lines), encoding="utf-8")
            recipe = Recipe(
                (Source(text, _ORIGIN, _LICENCE, _CREDIT),),
                frequency_lists=(FrequencyList(counts, weight=_LIST_WEIGHT),),
                language=code,
                licence=_LICENCE,
                order=1,
            )
            build(recipe, output, progress, rules=rules)
    except OSError as error:
        raise BuildError(f"Cannot write {output}: {error.strerror or error}") from error
    return output


def _listed(code: str) -> ListedLanguage:
    languages = more_languages().languages
    if code in shipped_models():
        raise BuildError(f"Foreword comes with a model for {code}")
    if code not in languages:
        codes = ", ".join(code for code, listed in languages.items() if not listed.left_out)
        raise BuildError(f"There is no list of words for {code}. Give one of: {codes}")
    if (listed := languages[code]).left_out:
        raise BuildError(f"{listed.english_name} cannot be added. {listed.left_out}")
    return listed


def _stand_in_text(rates: Mapping[str, float]) -> Iterator[str]:
    """The words at their rates, since the passes count text. Their order means nothing."""
    words = [word for word, rate in rates.items() for _ in range(round(rate * _WORDS_OF_TEXT))]
    for start in range(0, len(words), _WORDS_PER_SENTENCE):
        yield " ".join(words[start : start + _WORDS_PER_SENTENCE]) + ".\n"
