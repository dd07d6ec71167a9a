"""What a model file says of itself."""

from collections import Counter
from typing import Any

from foreword.prediction.model.description import describe_model
from foreword.prediction.model.opening import model_path, open_model
from foreword.prediction.model.overlay import Overlay

_NOT_SHOWN = ("fingerprint", "recipe")


def describe(name: str) -> dict[str, Any]:
    """Of a model on a base, only its own file is described."""
    model, path = open_model(name), model_path(name)
    own = model.overlays[-1] if model.overlays else model
    sizes: Counter[str] = Counter()
    for column, data in own.columns.items():
        sizes[column.partition(".")[0]] += data.nbytes
    counts = (
        {"terms": len(own.terms)}
        if isinstance(own, Overlay)
        else {
            "style_ngrams": sum(sum(trie.ngram_counts[1:]) for trie in model.styles.values()),
            "rare_words": len(model.rare),
        }
    )
    return {
        "path": str(path),
        "bytes": path.stat().st_size,
        "ngrams": own.trie.ngram_counts,
        **counts,
        "bytes_by_part": dict(sizes.most_common()),
        **{name: value for name, value in own.header.items() if name not in _NOT_SHOWN},
        "remembered": describe_model(path).sources,
    }


def as_text(about: dict[str, Any]) -> str:
    if "base" in about:
        kind = [f"Language {about['language']}, on {about['base']} with weight {about['weight']}"]
        counts, lists = [f"{about['terms']:>12,} names and terms that the base lacks"], []
    else:
        kind = [
            f"Language {about['language']}, smoothing {about['smoothing']}",
            f"Licence: {about['licence'] or 'not stated'}",
            f"Styles: {', '.join(about['styles']) or 'none'}",
        ]
        counts = [
            f"{about['style_ngrams']:>12,} n-grams of styles",
            f"{about['rare_words']:>12,} rare words",
        ]
        lists = about["dictionaries"] + about["frequency_lists"]
    lines = [
        f"{about['path']}: {about['bytes'] / 1e6:.2f} MB",
        *kind,
        f"Format version {about['format_version']}, tokenizer version {about['tokenizer_version']}",
        "",
        *(f"{count:>12,} {order}-grams" for order, count in enumerate(about["ngrams"], 1)),
        *counts,
        "",
        *(f"{size:>12,} bytes of {part}" for part, size in about["bytes_by_part"].items()),
        "",
        *(
            f"{s['words']:>12,} words, weight {s['weight']:.2f}, from {s['name']}"
            for s in about["sources"]
        ),
        *(f"Word list: {s['name']}" for s in lists),
        *(f"Refresh reads: {path}" for path in about["remembered"]),
    ]
    return "\n".join(lines)
