"""Each written word's confusion set: what may have been meant, and the odds without any context."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations, product
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.trie import NO_TOKEN
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.spelling.channel import Channel, Written
from foreword.prediction.spelling.correction import TYPICAL, Corrector
from foreword.prediction.spelling.finding import Kind
from foreword.prediction.spelling.rivals import Rivals, RivalSearch
from foreword.prediction.spelling.varieties import Varieties
from foreword.prediction.spelling.word_formation import mended_compounds
from foreword.prediction.tuning import Proofreading

_KEPT_FOR_WORD, _KEPT_FOR_NON_WORD = 12, 40
_MOST_CACHED = 30_000
_SHORTEST_JOINED_BY_SOUND = 5


class ConfusionSet(NamedTuple):
    """What may be meant: forms, their one or two ids, and their log-odds before the n-grams."""

    kind: Kind
    forms: list[str]
    ids: NDArray[np.intp]
    logs: Floats


class _Meant(NamedTuple):
    """A member of a confusion set."""

    promise: float  # for choosing the members
    log: float
    form: str
    ids: tuple[int, int]


@cache
def confusables(groups: str) -> dict[str, list[str]]:
    """From a language's rule of that name: each word, with those that it is often written for."""
    meant: dict[str, list[str]] = {}
    for group in groups.split(","):
        written, arrow, others = group.partition(">")
        pairs = (
            product(written.split(), others.split()) if arrow else permutations(group.split(), 2)
        )
        for word, other in pairs:
            meant.setdefault(word, []).append(other)
    return meant


class Confusions:
    """The maker of one document's confusion sets. It remembers them."""

    def __init__(
        self,
        model: Model,
        corrector: Corrector,
        search: RivalSearch,
        varieties: Varieties,
        tuning: Proofreading,
    ) -> None:
        self._model, self._corrector, self._search = model, corrector, search
        self._varieties, self._tuning = varieties, tuning
        self._channel = Channel(model, tuning)
        self._sets: dict[Written, ConfusionSet] = {}
        self._confusables = confusables(model.tokenizer.language.confusables)

    def of_words(
        self, words: Iterable[Written], give_way: Callable[[], object]
    ) -> dict[Written, ConfusionSet]:
        """A mapping that has at least these."""
        if len(self._sets) > _MOST_CACHED:
            self._sets = {}
        new = sorted(set(words).difference(self._sets), key=lambda word: (len(word[0]), word))
        found = self._search.of([token for token, _ in new], give_way)
        for word, rivals in zip(new, found, strict=True):
            self._sets[word] = self._set(word, rivals)
        return self._sets

    def of_pairs(self, pairs: Sequence[tuple[Written, str]]) -> Iterator[ConfusionSet | None]:
        """For each two words with only a space between them: the one word that they may be."""
        keys = [self._model.tokenizer.key(first + second) for (first, _), second in pairs]
        return map(self._pair, pairs, keys, self._search.sounding_like(keys), strict=True)

    def _pair(
        self, pair: tuple[Written, str], key: str, by_sound: int | None
    ) -> ConfusionSet | None:
        (first, second), tuning, words = pair, self._tuning, self._model.vocabulary
        kind: Kind = "split word"
        members = []
        if first[0].lower() == second.lower() and (second.islower() or len(second) == 1):
            kind, ids = "doubled word", (self._model.token_id(*first), NO_TOKEN)
            members.append(
                _Meant(0, self._channel.own_log(first) - tuning.doubled_cost, first[0], ids)
            )
        elif second.islower():
            costs = dict.fromkeys(words.with_key(key)[:2], tuning.split_cost)
            if by_sound and len(key) >= _SHORTEST_JOINED_BY_SOUND and "'" not in second:
                costs.setdefault(by_sound, tuning.split_cost + tuning.wrong_word_cost)
            for word, cost in costs.items():
                if not words.misspelt[word]:
                    log = -cost - self._channel.case_cost(first, form := words.form(word))
                    members.append(_Meant(0, log, form, (word, NO_TOKEN)))
        if not members:
            return None
        return _packed(
            kind, members, self._channel.own_log(first) + self._channel.own_log((second, False))
        )

    def _set(self, word: Written, rivals: Rivals) -> ConfusionSet:
        token = word[0]
        is_right = self._model.is_right(token)
        members = [*self._words(word, is_right, rivals), *self._splits(word, is_right)]
        members.sort(reverse=True)
        del members[_KEPT_FOR_WORD if is_right else _KEPT_FOR_NON_WORD :]
        members += self._well_known(word) if is_right else self._compounds(token)
        kept = list({m.form: m for m in sorted(members, key=attrgetter("log"))}.values())
        own = self._channel.own_log(word) + (self._channel.trust(token) if is_right else 0)
        return _packed("wrong word" if is_right else "misspelling", kept, own)

    def _words(self, word: Written, is_right: bool, rivals: Rivals) -> Iterator[_Meant]:
        model, weight, lower = self._model, self._tuning.context_weight, word[0].lower()
        first_rare, varieties = len(model.vocabulary), self._varieties
        same = {lower, *(varieties.form(lower, code) for code in varieties.codes if is_right)}
        costs = self._channel.costs(word[0], is_right, rivals)
        for other, cost in zip(rivals.words.tolist(), costs, strict=True):
            if (form := self._corrector.near.form(other)).lower() not in same:
                share = 1.0 if other < first_rare else model.rare_shares.item(other - first_rare)
                token = other if other < first_rare else UNKNOWN_ID
                log = weight * math.log(share) - cost - self._channel.case_cost(word, form)
                promise = log + weight * math.log(model.frequencies.item(token) / TYPICAL)
                yield _Meant(promise, log, form, (token, NO_TOKEN))

    def _well_known(self, word: Written) -> Iterator[_Meant]:
        for form in self._confusables.get(word[0].lower(), ()):
            if (other := self._model.token_id(form, False)) != UNKNOWN_ID:
                log = -self._tuning.confusable_cost - self._channel.case_cost(word, form)
                yield _Meant(log, log, self._model.vocabulary.form(other), (other, NO_TOKEN))

    def _compounds(self, token: str) -> Iterator[_Meant]:
        log = -self._tuning.well_formed_cost - self._tuning.compound_slip_cost
        for form in mended_compounds(self._model, token):
            if form != token and not self._model.knows(form):
                yield _Meant(log, log, form, (UNKNOWN_ID, NO_TOKEN))

    def _splits(self, word: Written, is_right: bool) -> Iterator[_Meant]:
        tuning, model = self._tuning, self._model
        cost = tuning.joined_word_cost if is_right else tuning.run_together_cost
        for first, second in (
            () if "'" in word[0] else self._corrector.splits(model.tokenizer.key(word[0]))
        ):
            both = model.frequencies.item(first) * model.trie.terms((first,)).probability(second)
            forms = model.vocabulary.form(first), model.vocabulary.form(second)
            log = (
                -cost
                - self._channel.case_cost(word, forms[0])
                - self._channel.case_cost(("x", False), forms[1])
            )
            log -= tuning.new_compound_cost * self._corrector.may_be_compound(first, second)
            promise = log + tuning.context_weight * math.log(both / TYPICAL)
            yield _Meant(promise, log, " ".join(forms), (first, second))


def _packed(kind: Kind, members: list[_Meant], own_log: float) -> ConfusionSet:
    return ConfusionSet(
        kind,
        [meant.form for meant in members],
        np.array([meant.ids for meant in members], np.intp).reshape(-1, 2).T,
        np.array([meant.log - own_log for meant in members], np.float32),
    )
