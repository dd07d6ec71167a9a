"""What a model file says of how it was built."""

from dataclasses import asdict
from typing import Any

from foreword.prediction.text.style_names import GENERAL, STYLES
from foreword_builder.build.held_out import digests
from foreword_builder.corpus.reading import Corpus
from foreword_builder.recipe import Credited, Recipe


def header_of(recipe: Recipe, corpus: Corpus, weights: list[float]) -> dict[str, Any]:
    used = {part.source.style for part in corpus.parts}
    has_styles = len(used) > 1 and recipe.smoothing == "kneser-ney"
    return {
        "language": recipe.language,
        "licence": recipe.licence,
        "smoothing": recipe.smoothing,
        "sources": described_sources(corpus, weights),
        "dictionaries": list(map(_described, (*recipe.dictionaries, *recipe.checkers))),
        "pronunciations": list(map(_described, recipe.pronunciations)),
        "frequency_lists": list(map(_described, recipe.frequency_lists)),
        "styles": [style for style in STYLES if style in used - {GENERAL} and has_styles],
        "held_out": digests(corpus.held_out),
        **({"recipe": recipe.to_stored()} if recipe.remember else {}),
    }


def described_sources(corpus: Corpus, weights: list[float]) -> list[dict[str, Any]]:
    return [
        _described(part.source) | {"words": part.words, "weight": round(weight, 3)}
        for part, weight in zip(corpus.parts, weights, strict=True)
    ]


def _described(file: Credited) -> dict[str, Any]:
    # Only the name: a folder would differ between machines, and may be private.
    details = {name: value for name, value in asdict(file).items() if name != "path" and value}
    return {"name": file.path.name.encode(errors="replace").decode(), **details}
