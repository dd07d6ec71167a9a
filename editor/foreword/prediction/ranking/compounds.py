"""Completes compounds that the model has never seen, as a known word and the start of another."""

from collections.abc import Iterator

from foreword.prediction.model.ngram_model import Model

_SHORTEST_PART = 3
_MOST_SPLITS = 2
_TAILS = 5


class Compounds:
    """A generator of compounds from the model's words."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._language = model.tokenizer.language

    def completing(self, typed: str) -> Iterator[tuple[float, str]]:
        """Forms, each with how common its last part is. The longest first part comes first."""
        model, words = self._model, self._model.vocabulary
        splits = (
            at
            for at in range(len(typed) - 1, _SHORTEST_PART - 1, -1)
            if self._is_first_part(typed[:at])
        )
        for _, at in zip(range(_MOST_SPLITS), splits, strict=False):
            rows = words.starting_with(model.tokenizer.key(typed[at:]))
            scores = model.frequencies[rows] * words.longer_than(rows, _SHORTEST_PART)
            if self._language.capital_nouns and typed[0].isupper():
                scores *= words.capital_shares(rows)
            for _ in range(min(_TAILS, len(scores))):
                best = int(scores.argmax())
                if scores[best] and not words.misspelt[rows.start + best]:
                    yield scores.item(best), typed[:at] + words.form(rows.start + best).lower()
                scores[best] = 0

    def _is_first_part(self, text: str) -> bool:
        links = self._language.compound_links
        return any(
            text.endswith(link) and self._model.knows(text.removesuffix(link)) for link in links
        )
