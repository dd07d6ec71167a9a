"""Finds the few dozen words that are worth weighing against a misspelt one."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import cdist, extract

from foreword.prediction.model import near_codes
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.sounds import Words
from foreword.prediction.model.word_list import UNKNOWN_ID, prefix_range

# How many words each way of searching may give.
_COMMONEST_ALIKE = 14
_OTHERS_ALIKE = 100
_FOR_EACH_NEAR_SOUND = 14
_NEAR_IN_SOUND = 20
_LOOKING_ALIKE = 5
_UNFINISHED = 8
_COMMONEST_NEAR = 3
_COMMON = 2e-7


def edit_distances(key: str, others: list[str]) -> Floats:
    distances: Floats = cdist([key], others, scorer=OSA.distance, dtype=np.float32)[0]
    return distances


class NearWords:
    """An index of words by spelling and sound, numbered through the vocabulary and the rare."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._first_rare = len(model.vocabulary)
        # To unpack them takes longer than to search them.
        self._rare_keys = lru_cache(maxsize=32)(self._unpack_rare_keys)

    @cached_property
    def _spellings(self) -> tuple[near_codes.Codes, NDArray[np.intp], near_codes.Codes]:
        """The vocabulary's sorted codes, the word of each, and the common letters."""
        wide = np.array(self._model.vocabulary.keys, f"U{near_codes.LENGTH}")
        letters = wide.view(np.uint32).reshape(len(wide), -1).astype(np.uint8)
        codes = near_codes.codes(letters)
        # Marks have no key, and are nobody's meant word.
        order = codes.argsort(kind="stable")[np.count_nonzero(codes == 0) :]
        counts = np.bincount(letters.ravel())[1:]
        return (
            codes[order],
            order,
            np.flatnonzero(counts > counts.sum() / 2000).astype(np.uint64) + 1,
        )

    @cached_property
    def _is_misspelt(self) -> NDArray[np.bool_]:
        return np.append(self._model.vocabulary.misspelt, self._model.rare.misspelt)

    def keys(self, words: Words) -> list[str]:
        common, rare, first = self._model.vocabulary.keys, self._model.rare.keys, self._first_rare
        return [common[word] if word < first else rare[word - first] for word in words.tolist()]

    def form(self, word: int) -> str:
        if word < self._first_rare:
            return self._model.vocabulary.form(word)
        return self._model.rare.form(word - self._first_rare)

    def rightly_spelled(self, words: Words) -> Words:
        return words[~self._is_misspelt[words]]

    def priors(self, words: Words, probabilities: Floats) -> Floats:
        """Partly without the context, which misspelt text gets wrong more often."""
        model = self._model
        is_rare = words >= self._first_rare
        ids = np.where(is_rare, UNKNOWN_ID, words)
        priors: Floats = 0.7 * probabilities[ids] + 0.3 * model.frequencies[ids]
        priors[is_rare] *= model.rare_shares[words[is_rare] - self._first_rare]
        return priors

    def search(self, key: str, sound: str, probabilities: Floats, finished: bool) -> Words:
        sounds, vocabulary = self._model.sounds, self._model.vocabulary.keys
        alike = sounds.alike(sound)
        near = np.append(
            alike[_COMMONEST_ALIKE:_OTHERS_ALIKE], sounds.one_sound_off(sound, _FOR_EACH_NEAR_SOUND)
        )
        if len(near) > _NEAR_IN_SOUND:
            near = np.fromiter(set(near.tolist()), np.intp)
            rough = np.log(self.priors(near, probabilities)) - 5 * edit_distances(
                key, self.keys(near)
            )
            near = _best(near, rough, _NEAR_IN_SOUND)
        whole, begun = self._one_slip_away(key)
        groups = [alike[:_COMMONEST_ALIKE], near, whole]
        if len(key) > 4:
            # Two slips can leave a word's sound far off, and its look still close.
            groups.append(_looking_like(key, vocabulary, 2 if len(begun) or len(key) < 7 else 1))
            groups.append(self._rare_looking_like(key))
        if not finished:
            sounding = sounds.starting_like(sound)
            for words in (begun, sounding[sounding < self._first_rare]):
                groups.append(_best(words, probabilities[words], _UNFINISHED))
        return np.fromiter(dict.fromkeys(np.concatenate(groups).tolist()), np.intp)

    def search_common(self, key: str, sound: str) -> Words:
        """A quicker search, for whole, common words."""
        alike = self._model.sounds.alike(sound)[:_COMMONEST_ALIKE]
        sounding = np.append(alike, self._model.sounds.one_sound_off(sound, _COMMONEST_NEAR))
        looking = _looking_like(key, self._model.vocabulary.keys, 2)
        words = np.concatenate(
            [sounding[sounding < self._first_rare], self._one_slip_away(key)[0], looking]
        )
        return self.rightly_spelled(words[self._model.frequencies[words] > _COMMON])

    def _unpack_rare_keys(self, opening: str) -> tuple[int, Sequence[str]]:
        rows = self._model.rare.starting_with(opening)
        return rows.start, self._model.rare.keys[rows]

    def _rare_looking_like(self, key: str) -> Words:
        first, keys = self._rare_keys(key[:2])
        return _looking_like(key, keys, 2) + (first + self._first_rare)

    def _one_slip_away(self, key: str) -> tuple[Words, Words]:
        """Words of the vocabulary that are `key` but for one slip, and those that start so."""
        codes, words, alphabet = self._spellings
        text = bytes(ord(letter) % 256 for letter in key)
        edits, spans = near_codes.one_edit_away(text, alphabet)
        starts = codes.searchsorted(edits)
        found = codes.take(starts, mode="clip")
        hits = np.flatnonzero((found >= edits) & (found - edits < spans))
        starts, edits = starts[hits], edits[hits]
        counts = codes.searchsorted(edits + spans[hits]) - starts
        rows = np.arange(counts.sum()) + (starts - counts.cumsum() + counts).repeat(counts)
        return words[starts[found[hits] == edits]], words[rows]


def _best(words: Words, scores: Floats, count: int) -> Words:
    return words[scores.argpartition(-count)[-count:]] if len(words) > count else words


def _looking_like(key: str, keys: Sequence[str], same_letters: int) -> Words:
    start, stop = prefix_range(keys, key[:same_letters])
    found = extract(key, keys[start:stop], scorer=ratio, limit=_LOOKING_ALIKE, score_cutoff=65)
    return np.array([start + at for _, _, at in found], np.intp)
