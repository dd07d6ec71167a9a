"""Measures a model on a text."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from foreword.prediction import LanguageEngine, Predictor, Profile
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.opening import model_path, open_model
from foreword.prediction.model.word_list import LINE_ID, UNKNOWN_ID
from foreword.prediction.text.tokens import is_word
from foreword_builder.corpus.sources import find_texts
from foreword_builder.errors import BuildError
from foreword_builder.evaluation.typist import TYPISTS, documents, type_documents
from foreword_builder.progress import print_note
from foreword_builder.recipe import Recipe, Source

_CHARACTERS_PER_WORD = 50  # at most, in any prose
_NO_PERPLEXITY = "Perplexity is given only for whole Kneser-Ney models with the same vocabulary."


@dataclass(frozen=True)
class Result:
    """One model's figures on one text."""

    model: str
    words: int
    top1: float
    top3: float
    top5: float
    keys_saved: float
    perplexity: float | None  # None where it would mislead
    unknown_rate: float
    mean_ms: float
    megabytes: float


def evaluate_all(
    names: Sequence[str], path: Path, most_words: int, *, learning: bool, typist: str
) -> list[Result]:
    """A smaller vocabulary leaves out the harder words, so only like ones get perplexities."""
    models = list(map(open_model, names))
    vocabularies = {
        frozenset(map(model.vocabulary.form, range(len(model.vocabulary)))) for model in models
    }
    results = [evaluate(name, path, most_words, learning=learning, typist=typist) for name in names]
    return results if len(vocabularies) == 1 else [replace(r, perplexity=None) for r in results]


def evaluate(
    name: str, path: Path, most_words: int, *, learning: bool, typist: str = "ideal"
) -> Result:
    model, text = open_model(name), ""
    for block in _blocks(model, path):
        text += f"{block}\n"
        if len(text) > most_words * _CHARACTERS_PER_WORD:
            break
    texts = documents(text, lines=not learning, most_words=most_words)
    tally = type_documents(
        Predictor(LanguageEngine(model, Profile())),
        texts,
        learning=learning,
        typist=TYPISTS[typist],
    )
    if not tally.places:
        raise BuildError(f"{path} holds no words")
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    words = [token for line in lines for token in model.tokenizer.tokens(line) if is_word(token)]
    terms = {term for overlay in model.overlays for term in overlay.terms}
    unknown = sum(not (model.knows(word) or word.lower() in terms) for word in words)
    is_one_distribution = model.header["smoothing"] == "kneser-ney" and not model.overlays
    return Result(
        name,
        tally.places.total(),
        tally.top(1),
        tally.top(3),
        tally.top(5),
        tally.keys_saved,
        perplexity(model, lines) if is_one_distribution else None,
        unknown / max(1, len(words)),
        1000 * statistics.fmean(tally.seconds),
        model_path(name).stat().st_size / 1e6,
    )


def perplexity(model: Model, lines: list[str]) -> float:
    """Of the n-grams alone, over every token and line end but those outside the vocabulary."""
    logs = []
    for line in lines:
        ids = (*model.ids(model.tokenizer.tokens(line)), LINE_ID)
        for at in range(1, len(ids)):
            if ids[at] != UNKNOWN_ID:
                context = ids[max(0, at - model.trie.order) : at]
                logs.append(math.log(model.trie.terms(context).probability(ids[at])))
    return math.exp(-statistics.fmean(logs))


def token_lines(name: str, path: Path) -> Iterator[str]:
    model = open_model(name)
    forms = list(map(model.vocabulary.form, range(len(model.vocabulary))))
    forms[UNKNOWN_ID] = "<unk>"
    for block in _blocks(model, path):
        for line in block.splitlines():
            if ids := model.ids(model.tokenizer.tokens(line))[1:]:
                yield " ".join(map(forms.__getitem__, ids))


def as_table(results: list[Result]) -> str:
    columns = [
        [
            "",
            "Words",
            "Top 1",
            "Top 3",
            "Top 5",
            "Keys saved",
            "Perplexity",
            "Unknown words",
            "Mean time",
            "Size",
        ],
        *(
            [
                r.model,
                f"{r.words:,}",
                *(f"{share:.1%}" for share in (r.top1, r.top3, r.top5, r.keys_saved)),
                f"{r.perplexity:.1f}" if r.perplexity else "-",
                f"{r.unknown_rate:.2%}",
                f"{r.mean_ms:.2f} ms",
                f"{r.megabytes:.2f} MB",
            ]
            for r in results
        ),
    ]
    pads = [str.ljust, *[str.rjust] * len(results)]
    padded = [
        [pad(cell, max(map(len, cells))) for cell in cells]
        for pad, cells in zip(pads, columns, strict=True)
    ]
    rows = list(map("  ".join, zip(*padded, strict=True)))
    if not any(result.perplexity for result in results):
        rows = [row for row in rows if not row.startswith("Perplexity")]
        rows += ["", _NO_PERPLEXITY]
    return "\n".join(rows)


def _blocks(model: Model, path: Path) -> Iterator[str]:
    for text in find_texts(Recipe((Source(path),), language=model.language), print_note):
        yield from text.blocks(lambda _: None, print_note)
