"""What a model file says of itself."""

from collections import Counter
from typing import Any

from foreword.prediction.model.opening import model_path, open_model


def describe(name: str) -> dict[str, Any]:
    model = open_model(name)
    sizes: Counter[str] = Counter()
    for column, data in model.columns.items():
        sizes[column.partition(".")[0]] += data.nbytes
    return {
        "path": str(model_path(name)),
        "bytes": model_path(name).stat().st_size,
        "ngrams": model.trie.ngram_counts,
        "style_ngrams": sum(sum(trie.ngram_counts[1:]) for trie in model.styles.values()),
        "rare_words": len(model.rare),
        "bytes_by_part": dict(sizes.most_common()),
        **{name: value for name, value in model.header.items() if name != "fingerprint"},
    }


def as_text(about: dict[str, Any]) -> str:
    lines = [
        f"{about['path']}: {about['bytes'] / 1e6:.2f} MB",
        f"Language {about['language']}, smoothing {about['smoothing']}",
        f"Licence: {about['licence'] or 'not stated'}",
        f"Format version {about['format_version']}, tokenizer version {about['tokenizer_version']}",
        f"Styles: {', '.join(about['styles']) or 'none'}",
        "",
        *(f"{count:>12,} {order}-grams" for order, count in enumerate(about["ngrams"], 1)),
        f"{about['style_ngrams']:>12,} n-grams of styles",
        f"{about['rare_words']:>12,} rare words",
        "",
        *(f"{size:>12,} bytes of {part}" for part, size in about["bytes_by_part"].items()),
        "",
        *(
            f"{s['words']:>12,} words, weight {s['weight']:.2f}, from {s['name']}"
            for s in about["sources"]
        ),
        *(f"Word list: {s['name']}" for s in about["dictionaries"] + about["frequency_lists"]),
    ]
    return "\n".join(lines)
