"""Completes compounds that the model has never seen, as a known word and the start of another."""

from collections.abc import Callable, Iterator
from itertools import islice

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.ranking.completion import highest_first

_SHORTEST_PART = 3
_MOST_SPLITS = 2
_TAILS = 5
_FURTHER_FORM = 0.3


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
            yield from ((score, typed[:at] + last) for score, last in self._best(rows, scores))

    def _best(self, rows: slice, scores: Floats) -> list[tuple[float, str]]:
        """Different words come before further forms of one."""
        found: list[tuple[float, str]] = []
        for score, at in islice(highest_first(scores), 3 * _TAILS):
            if self._may_offer(form := self._model.vocabulary.form(rows.start + at)):
                last = form.lower()
                is_form = any(
                    last.startswith(other) or other.startswith(last) for _, other in found
                )
                found.append((score * (_FURTHER_FORM if is_form else 1), last))
        return sorted(found, reverse=True)[:_TAILS]

    def _is_first_part(self, text: str) -> bool:
        links = self._language.compound_links
        return any(
            text.endswith(link) and self._model.is_right(first) and self._may_offer(first)
            for link in links
            for first in [text.removesuffix(link)]
        )
