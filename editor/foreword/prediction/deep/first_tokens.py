"""The network's token with which each word of a growing list starts."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.deep.network import Network
from foreword.prediction.model.word_list import WordList
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.tokens import is_word


def spelled(form: str, spaced: bool, capital: bool) -> str:
    return " " * spaced + as_typed(form, "", capital)


class FirstTokens:
    """A table of each word's first token, with and without a space and a capital.

    The words are those of a model's list, and then the writer's own.
    """

    def __init__(self, network: Network, listed: WordList) -> None:
        self._network, self._listed = network, listed
        self._own: list[str] = []
        self._tokens = dict.fromkeys(product((False, True), repeat=2), np.zeros(0, np.int32))
        self._known: dict[tuple[bool, ...], dict[str, int]] = {way: {} for way in self._tokens}

    def __len__(self) -> int:
        return len(self._listed) + len(self._own)

    def form(self, row: int) -> str:
        own = row - len(self._listed)
        return self._listed.form(row) if own < 0 else self._own[own]

    def replace_from(self, kept: int, forms: Sequence[str]) -> None:
        """Own words that stay in the list, at whatever place, need not be tokenized again."""
        if kept < len(self._own):
            for way, tokens in self._tokens.items():
                first = len(self._listed) + kept
                old = dict(zip(self._own[kept:], tokens[first:].tolist(), strict=False))
                self._known[way] = {form: old[form] for form in forms if form in old}
                self._tokens[way] = tokens[:first]
        self._own[kept:] = forms

    def of(self, spaced: bool, capital: bool) -> NDArray[np.int32]:
        """Marks get the number after the last token's."""
        tokens = self._tokens[spaced, capital]
        if len(tokens) < len(self):
            encode, none = self._network.encode, self._network.size
            known = self._known[spaced, capital]
            more: Iterable[int] = (
                known.get(form)
                or (encode(spelled(form, spaced, capital))[0] if is_word(form) else none)
                for form in map(self.form, range(len(tokens), len(self)))
            )
            tokens = self._tokens[spaced, capital] = np.append(tokens, np.fromiter(more, np.int32))
        return tokens
