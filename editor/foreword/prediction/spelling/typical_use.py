"""A few words that show how a word is used, for those who cannot tell `weak` from `week`."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.trie import Terms
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.text.tokens import normalise

_Phrase = tuple[int, ...]

# The trie leads only forwards, so each of the commonest words is tried as the one before.
_WORDS_TRIED_BEFORE = 1200
_WORDS_BETWEEN_PAUSES = 150
_NEIGHBOURS = 8
_SOUND_ALIKES_TRIED = 40
# A rarer twin than this, outright or beside the word, is not what the writer has in mind.
_RAREST_TWIN = 3e-6
_RAREST_SHORT_TWIN = 3e-4  # Rarer words of two letters are abbreviations.
_RAREST_BESIDE = 1 / 10
_RAREST_CONFUSABLE_BESIDE = 1 / 150  # for those that the language's rules list together
# Respelling drops the length of a vowel, which tells `not` from `note` by ear.
_LONG_VOWEL = re.compile(r"[aeiou][aeiouyw]|igh|[aeiouy][^aeiou]e|[aeiouy]$")
_LEAST_SHARE = 0.8
_LONGEST = 20
_THIRD_WORD_BONUS = 3


class TypicalUse:
    """The source of example phrases, from a model's n-grams. Any thread may use it."""

    def __init__(self, model: Model, letters_needed: Callable[[str], float]) -> None:
        self._model, self._letters_needed = model, letters_needed
        self._twins = lru_cache(maxsize=4096)(self._find_twins)
        groups = model.tokenizer.language.confusables.replace(">", " ").split(",")
        self._confusables = [set(group.split()) for group in groups]
        self._examples: dict[tuple[int, frozenset[int]], _Phrase] = {}
        self._terms_after: dict[int, Terms] = {}

    def examples(
        self, words: Sequence[str], give_way: Callable[[], object] = lambda: None
    ) -> dict[str, str]:
        """For those of `words` that sound or look like another of them, or like a common word."""
        ids = {word: self._id(word) for word in words if word and " " not in word}
        known = {word: n for word, n in ids.items() if n != UNKNOWN_ID and self._is_fit(n)}
        found = {}
        for word, own in known.items():
            alike = (n for n in known.values() if n != own and self._are_alike(own, n))
            if rivals := self._twins(own).union(alike):
                if (own, rivals) not in self._examples:
                    self._examples[own, rivals] = self._best_phrase(own, rivals, give_way)
                if phrase := self._examples[own, rivals]:
                    found[word] = self._text(phrase)
        return found

    def _id(self, word: str) -> int:
        return self._model.token_id(normalise(word), True)

    def _text(self, phrase: _Phrase) -> str:
        return " ".join(map(self._model.vocabulary.form, phrase))

    def _sound(self, word: int) -> str:
        return self._model.phonetics.respell([self._model.vocabulary.keys[word]])[0]

    def _is_fit(self, word: int) -> bool:
        words = self._model.vocabulary
        return bool(words.keys[word]) and not self._letters_needed(words.form(word))

    def _are_alike(self, one: int, other: int) -> bool:
        """Loosely, since the two are offered side by side."""
        keys = self._model.vocabulary.keys
        sounds = {self._model.phonetics.consonants(self._sound(word)) for word in (one, other)}
        return len(sounds) == 1 or len(set(keys[one]) ^ set(keys[other])) <= 1

    def _find_twins(self, word: int) -> frozenset[int]:
        """Words with its sound, or its letters but for a swap, a doubling or an apostrophe."""
        model, words = self._model, self._model.vocabulary
        key, sound = words.keys[word], self._sound(word)
        near = model.sounds.alike(sound)[:_SOUND_ALIKES_TRIED]
        heard = zip(near.tolist(), model.sounds.respellings(near), strict=True)
        is_long = bool(_LONG_VOWEL.search(key))
        twins = {
            other
            for other, its_sound in heard
            if its_sound == sound
            and other < len(words)
            and bool(_LONG_VOWEL.search(words.keys[other])) == is_long
        }
        twins.update(*map(words.with_key, _look_alikes(key)))
        return frozenset(
            twin
            for twin in twins
            if model.frequencies.item(twin) >= self._rarest_twin(word, twin)
            and (len(words.keys[twin]) > 2 or model.frequencies.item(twin) >= _RAREST_SHORT_TWIN)
            and (form := words.form(twin)).islower()
            and form != words.form(word).lower()
            and not _is_form_of(form, key)
            and self._is_fit(twin)
        )

    def _rarest_twin(self, word: int, twin: int) -> float:
        pair = {self._model.vocabulary.form(one).lower() for one in (word, twin)}
        is_listed = any(pair <= group for group in self._confusables)
        beside = _RAREST_CONFUSABLE_BESIDE if is_listed else _RAREST_BESIDE
        return max(_RAREST_TWIN, beside * float(self._model.frequencies[word]))

    def _best_phrase(
        self, word: int, rivals: Collection[int], give_way: Callable[[], object]
    ) -> _Phrase:
        """Common, held together by more than chance, and unlikely with a rival in its place."""
        best: tuple[float, _Phrase] = 0.0, ()
        for phrase in self._phrases(word, give_way):
            give_way()
            chance = self._chance(phrase)
            swapped = (tuple(rival if w == word else w for w in phrase) for rival in rivals)
            # Beside a much commoner rival, a phrase need only lean towards the word.
            weights = (min(1.0, self._ratio(word, rival) * 10) for rival in rivals)
            others = sum(w * self._chance(p) for w, p in zip(weights, swapped, strict=True))
            share = chance / (chance + others)
            if share >= _LEAST_SHARE and len(self._text(phrase)) <= _LONGEST:
                # The last word is to finish the thought, which `the` or `of` does not.
                ending = min(1.0, 0.003 / self._model.frequencies.item(phrase[-1]))
                apart = math.prod(map(self._model.frequencies.item, phrase))
                score = chance * max(0.0, math.log(chance / apart)) ** 2 * share**4
                score *= ending * _THIRD_WORD_BONUS ** (len(phrase) - 2)
                best = max(best, (score, phrase))
        return best[1]

    def _ratio(self, word: int, other: int) -> float:
        return float(self._model.frequencies[word] / self._model.frequencies[other])

    def _phrases(self, word: int, give_way: Callable[[], object]) -> Iterator[_Phrase]:
        for first in self._words_before(word, give_way):
            yield first, word
            yield from ((first, word, last) for last in self._words_after((first, word)))
        for second in self._words_after((word,)):
            yield word, second
            yield from ((word, second, last) for last in self._words_after((word, second)))

    def _chance(self, phrase: _Phrase) -> float:
        terms = self._model.trie.terms
        later = (terms(phrase[:at]).probability(phrase[at]) for at in range(1, len(phrase)))
        return float(self._model.frequencies.item(phrase[0]) * math.prod(later))

    @cached_property
    def _commonest(self) -> list[int]:
        frequencies = self._model.frequencies[: len(self._model.vocabulary)]
        count = min(_WORDS_TRIED_BEFORE, len(frequencies))
        return list(map(int, np.argpartition(-frequencies, count - 1)[:count]))

    def _words_before(self, word: int, give_way: Callable[[], object]) -> list[int]:
        frequencies, chances = self._model.frequencies, {}
        for number, first in enumerate(self._commonest):
            if number % _WORDS_BETWEEN_PAUSES == 0:
                give_way()
            if first not in self._terms_after:
                self._terms_after[first] = self._model.trie.terms((first,))
            chance = self._terms_after[first].probability(word)
            if chance > frequencies.item(word):
                chances[first] = chance * frequencies.item(first)
        return self._fit_neighbours(sorted(chances, key=chances.__getitem__, reverse=True), word)

    def _words_after(self, context: _Phrase) -> list[int]:
        """Only those that were seen after the whole of it."""
        seen = list(self._model.trie.terms(context).longer(1.0))
        if len(seen) < len(context):
            return []
        words, scores = seen[0]
        best = words[np.argsort(-scores)[: 2 * _NEIGHBOURS]].tolist()
        return self._fit_neighbours(best, *context)[: _NEIGHBOURS // len(context) ** 2]

    def _fit_neighbours(self, words: list[int], *taken: int) -> list[int]:
        fit = (w for w in words[: 2 * _NEIGHBOURS] if w not in taken and self._is_fit(w))
        return list(fit)[:_NEIGHBOURS]


def _is_form_of(form: str, key: str) -> bool:
    """A plural, or the possessive that sounds like one. `it's` is neither."""
    is_possessive = form.endswith("'s") and form[:-2] + "s" == key and form != "it's"
    return is_possessive or f"{key}s" == form or f"{form}s" == key


def _look_alikes(key: str) -> Iterator[str]:
    yield key
    for at in range(1, len(key)):
        yield key[:at] + key[at + 1 : at + 2] + key[at] + key[at + 2 :]
        yield key[:at] + key[at] + key[at:]
        if key[at] == key[at - 1]:
            yield key[:at] + key[at + 1 :]
