"""Completes compounds that the model has never seen, as a known word and the start of another."""

from collections.abc import Callable, Iterator

from foreword.prediction.model.ngram_model import Model

_SHORTEST_PART = 3
_MOST_SPLITS = 2
_TAILS = 5


class Compounds:
    """A generator of compounds from the model's words."""

    def __init__(self, model: Model, may_offer: Callable[[str], bool]) -> None:
        self._model, self._may_offer = model, may_offer
        self._language = model.tokenizer.language

    def completing(self, typed: str) -> Iterator[tuple[float, str]]:
        """Forms, each with how often its last part ends a compound."""
        model, words = self._model, self._model.vocabulary
        shares = model.formation.last_part_shares if model.formation else None
        shares = model.frequencies if shares is None else shares
        splits = (
            at
            for at in range(len(typed) - 1, _SHORTEST_PART - 1, -1)
            if self._is_first_part(typed[:at])
        )
        for _, at in zip(range(_MOST_SPLITS), splits, strict=False):
            rows = words.starting_with(model.tokenizer.key(typed[at:]))
            scores = shares[rows] * words.longer_than(rows, _SHORTEST_PART)
            if self._language.capital_nouns and typed[0].isupper():
                scores *= words.capital_shares(rows)
            for _ in range(min(_TAILS, len(scores))):
                best = int(scores.argmax())
                if scores[best] and self._may_offer(last := words.form(rows.start + best)):
                    yield scores.item(best), typed[:at] + last.lower()
                scores[best] = 0

    def _is_first_part(self, text: str) -> bool:
        links = self._language.compound_links
        return any(
            text.endswith(link) and self._model.is_right(first) and self._may_offer(first)
            for link in links
            for first in [text.removesuffix(link)]
        )
