"""The network's token with which each word of a growing list starts."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.deep.network import Network
from foreword.prediction.text.casing import as_typed
from foreword.prediction.text.tokens import is_word


def spelled(form: str, spaced: bool, capital: bool) -> str:
    return " " * spaced + as_typed(form, "", capital)


class FirstTokens:
    """A table of the first token of each word, with and without a space and a capital."""

    def __init__(self, network: Network, forms: Iterable[str]) -> None:
        self._network = network
        self.forms = list(forms)
        self._tokens = dict.fromkeys(product((False, True), repeat=2), np.zeros(0, np.intp))
        self._known: dict[tuple[bool, ...], dict[str, int]] = {way: {} for way in self._tokens}

    def replace_from(self, kept: int, forms: Sequence[str]) -> None:
        """Words that stay in the list, at whatever place, need not be tokenized again."""
        if kept < len(self.forms):
            for way, tokens in self._tokens.items():
                old = dict(zip(self.forms[kept:], tokens[kept:].tolist(), strict=False))
                self._known[way] = {form: old[form] for form in forms if form in old}
                self._tokens[way] = tokens[:kept]
        self.forms[kept:] = forms

    def of(self, spaced: bool, capital: bool) -> NDArray[np.intp]:
        """Marks get the number after the last token's."""
        tokens = self._tokens[spaced, capital]
        if len(tokens) < len(self.forms):
            encode, none = self._network.encode, self._network.size
            known = self._known[spaced, capital]
            more = [
                known.get(form)
                or (encode(spelled(form, spaced, capital))[0] if is_word(form) else none)
                for form in self.forms[len(tokens) :]
            ]
            tokens = self._tokens[spaced, capital] = np.append(tokens, more)
        return tokens
