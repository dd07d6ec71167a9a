"""Each written word's confusion set: what may have been meant, and the odds without any context."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.trie import NO_TOKEN
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.spelling.correction import TYPICAL, Corrector
from foreword.prediction.spelling.finding import Kind
from foreword.prediction.spelling.rivals import Rivals, RivalSearch
from foreword.prediction.spelling.varieties import Varieties
from foreword.prediction.spelling.word_formation import is_well_formed, mended_compounds
from foreword.prediction.text.inflection import shares_stem
from foreword.prediction.tuning import Proofreading

_KEPT_FOR_WORD, _KEPT_FOR_NON_WORD = 12, 40
_SHORT = 5
_RARE = 1e-5  # a rate
_WITH_APOSTROPHE = 0.05  # of the uses of a stem
_MOST_CACHED = 30_000
_SHORTEST_JOINED_BY_SOUND = 5

# A token, and whether a capital on it may be owed to its place.
Written = tuple[str, bool]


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
        self._caution = model.tokenizer.language.caution
        self._sets: dict[Written, ConfusionSet] = {}
        self._confusables: dict[str, list[str]] = {}
        for group in model.tokenizer.language.confusables.split(","):
            is_one_way = ">" in group
            for word, other in (
                [group.strip().split(">")] if is_one_way else permutations(group.split(), 2)
            ):
                self._confusables.setdefault(word, []).append(other)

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
        return map(self._pair, pairs, keys, self._search.sounding_like(keys))

    def _pair(
        self, pair: tuple[Written, str], key: str, by_sound: int | None
    ) -> ConfusionSet | None:
        (first, second), tuning, words = pair, self._tuning, self._model.vocabulary
        kind: Kind = "split word"
        members = []
        if first[0].lower() == second.lower() and (second.islower() or len(second) == 1):
            kind, ids = "doubled word", (self._model.token_id(*first), NO_TOKEN)
            members.append(_Meant(0, self._own_log(first) - tuning.doubled_cost, first[0], ids))
        elif second.islower():
            costs = dict.fromkeys(words.with_key(key)[:2], tuning.split_cost)
            if by_sound and len(key) >= _SHORTEST_JOINED_BY_SOUND and "'" not in second:
                costs.setdefault(by_sound, tuning.split_cost + tuning.wrong_word_cost)
            for word, cost in costs.items():
                if not words.misspelt[word]:
                    log = -cost - self._case_cost(first, form := words.form(word))
                    members.append(_Meant(0, log, form, (word, NO_TOKEN)))
        if not members:
            return None
        return _packed(kind, members, self._own_log(first) + self._own_log((second, False)))

    def _set(self, word: Written, rivals: Rivals) -> ConfusionSet:
        token = word[0]
        is_right = self._model.is_right(token)
        members = [*self._words(word, is_right, rivals), *self._splits(word, is_right)]
        members = sorted(members, reverse=True)[
            : _KEPT_FOR_WORD if is_right else _KEPT_FOR_NON_WORD
        ]
        members += self._well_known(word) if is_right else self._compounds(word[0])
        kept = list({m.form: m for m in sorted(members, key=attrgetter("log"))}.values())
        own = (
            self._own_log(word)
            + self._caution * is_right
            + self._tuning.rarity_trust
            * is_right
            * max(0, math.log(_RARE / self._model.rate(token)))
        )
        return _packed("wrong word" if is_right else "misspelling", kept, own)

    def _words(self, word: Written, is_right: bool, rivals: Rivals) -> Iterator[_Meant]:
        model, tuning, lower = self._model, self._tuning, word[0].lower()
        key, first_rare = model.tokenizer.key(lower), len(model.vocabulary)
        costs = rivals.costs - tuning.same_sound_bonus * rivals.sound_the_same
        if is_right:
            # A short word is near many others, and a wrong word more often lacks a letter.
            costs = costs * tuning.edit_weight + tuning.wrong_word_cost
            costs += tuning.short_word_cost * max(0, _SHORT - len(key))
            costs += [tuning.extra_letter_cost * (len(other) < len(key)) for other in rivals.keys]
        else:
            costs *= tuning.non_word_edit_weight
        for other, other_key, cost in zip(
            rivals.words.tolist(), rivals.keys, costs.tolist(), strict=True
        ):
            form = self._corrector.near.form(other)
            if form.lower() == lower or (is_right and self._are_varieties(lower, form.lower())):
                continue
            if other_key == key:
                # Only accents or apostrophes differ. They are left out more often than put in.
                cost = tuning.missing_mark_cost if lower == key else tuning.wrong_mark_cost
            elif (
                is_right
                and key[:2] == other_key[:2]
                and shares_stem(lower, form.lower(), model.tokenizer.language)
            ):
                cost = (
                    tuning.missing_ending_cost
                    if len(other_key) > len(key)
                    else tuning.wrong_ending_cost
                )
            share = 1.0 if other < first_rare else model.rare_shares.item(other - first_rare)
            token = other if other < first_rare else UNKNOWN_ID
            rate = math.log(model.frequencies.item(token) * share / TYPICAL)
            log = -cost - self._case_cost(word, form)
            with_share = log + tuning.context_weight * math.log(share)
            yield _Meant(log + tuning.context_weight * rate, with_share, form, (token, NO_TOKEN))

    def _are_varieties(self, one: str, other: str) -> bool:
        varieties = self._varieties
        return any(
            varieties.form(one, code) == varieties.form(other, code) for code in varieties.codes
        )

    def _well_known(self, word: Written) -> Iterator[_Meant]:
        for form in self._confusables.get(word[0].lower(), ()):
            if (other := self._model.token_id(form, False)) != UNKNOWN_ID:
                log = -self._tuning.confusable_cost - self._case_cost(word, form)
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
            log = -cost - self._case_cost(word, forms[0]) - self._case_cost(("x", False), forms[1])
            log -= tuning.new_compound_cost * self._corrector.may_be_compound(first, second)
            promise = log + tuning.context_weight * math.log(both / TYPICAL)
            yield _Meant(promise, log, " ".join(forms), (first, second))

    def _case_cost(self, word: Written, form: str) -> float:
        """Of writing `form` with the capitals that `word` has."""
        token, is_neutral = word
        cost = self._tuning.capital_cost
        if token.islower():
            return cost * (form[1:2].isalpha() and sum(map(str.isupper, form[:2])))
        if is_neutral or token.partition("'")[0] == "I":
            return cost * form[1:].isupper()
        may_be_noun = self._model.tokenizer.language.capital_nouns
        return self._tuning.name_cost * (not may_be_noun) + cost * form.islower()

    def _own_log(self, word: Written) -> float:
        """The log-probability of writing it on purpose, over and above that of its token."""
        model, tuning, token = self._model, self._tuning, word[0]
        if (known := model.token_id(*word)) != UNKNOWN_ID:
            if model.vocabulary.misspelt[known]:
                return -tuning.known_misspelling_cost
            return -self._case_cost(word, model.vocabulary.form(known)) * token.islower()
        if share := model.rare_share(token):
            is_wrong = not model.is_right(token)
            return (
                tuning.context_weight * math.log(share) - is_wrong * tuning.known_misspelling_cost
            )
        stem = model.stem(token)
        if model.is_right(token):
            share = model.rate(stem) * _WITH_APOSTROPHE / model.frequencies.item(UNKNOWN_ID)
            return tuning.context_weight * math.log(share)
        if stem.islower():
            cost = tuning.new_word_cost + tuning.new_word_letter_cost * len(token)
        else:
            cost = tuning.new_name_cost + tuning.new_name_letter_cost * len(token)
            cost += tuning.opening_name_cost * word[1]
        is_formed = is_well_formed(model, model.tokenizer.key(stem))
        return -min(cost, tuning.well_formed_cost if is_formed else cost)


def _packed(kind: Kind, members: list[_Meant], own_log: float) -> ConfusionSet:
    return ConfusionSet(
        kind,
        [meant.form for meant in members],
        np.array([meant.ids for meant in members], np.intp).reshape(-1, 2).T,
        np.array([meant.log - own_log for meant in members], np.float32),
    )
