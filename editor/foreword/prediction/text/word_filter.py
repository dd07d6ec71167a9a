"""The words that are never volunteered. docs/languages.md gives the lists' syntax."""

import math
import re
from contextlib import suppress
from functools import lru_cache

import regex

from foreword.prediction.text.languages import word_set
from foreword.prediction.text.tokens import Tokenizer

_SECONDS = 0.05
_STRETCHED = re.compile(r"(.)\1{2,}")
_LETTERS_NEEDED = {"words": math.inf, "guarded": 4, "charged": 1}
_WORD_SETS = ("plain", "links", "distress", "intents", "informal")


class WordFilter:
    """One language's list of words that are withheld."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._key = key = tokenizer.key
        self._words: dict[str, float] = {}
        self._allowed: set[str] = set()
        self._language = tokenizer.language
        self._sensitive: set[str] = set()
        self._awkward: set[str] = set()
        inflected_sets = {"sensitive": self._sensitive, "awkward": self._awkward}
        sets: dict[str, set[str]] = {name: set() for name in _WORD_SETS}
        roots = []
        endings = [""]
        for line in self._language.filter.splitlines():
            rule, _, listed = line.partition("#")[0].partition(":")
            entries = listed.split()
            if rule == "endings":
                endings = ["", *entries]
            elif rule in _LETTERS_NEEDED:
                inflected = (key(word + ending) for word in entries for ending in endings)
                self._words = dict.fromkeys(inflected, _LETTERS_NEEDED[rule]) | self._words
            elif rule in inflected_sets:
                inflected_sets[rule].update(key(word + end) for word in entries for end in endings)
            elif rule in sets:
                sets[rule].update(entries)
            elif rule in ("roots", "starts"):
                roots += ["^" * (rule == "starts") + re.escape(key(root)) for root in entries]
            elif rule == "except":
                self._allowed.update(map(key, entries))
        self._roots = re.compile("|".join(roots) or "(?!)")
        self.plain, self.distress, self.intents = sets["plain"], sets["distress"], sets["intents"]
        self.links, self._informal = sets["links"] | self.plain, sets["informal"]
        self.is_sensitive = lru_cache(maxsize=4096)(self._is_sensitive)

    def is_junk(self, word: str) -> bool:
        """Whether it is no word for a bar: text-speak, a stray letter, a misplaced apostrophe."""
        language = self._language
        if len(word) == 1 and language.short_words:
            return word.islower() and word not in word_set(language.short_words)
        if "'" in word and language.apostrophes:
            # A model may come from anyone, and its pattern must not hang the editor.
            with suppress(TimeoutError, regex.error):
                return not regex.fullmatch(language.apostrophes, word, regex.I, timeout=_SECONDS)
        return word.lower() in self._informal

    def is_awkward(self, word: str) -> bool:
        """Whether it would embarrass a writer who took it by mistake."""
        return self._key(word) in self._awkward or self.letters_needed(word) > 0

    def _is_sensitive(self, word: str) -> bool:
        """Whether the words after it call for care."""
        word = word.replace("’", "'").partition("'")[0]
        return bool(word) and (self._key(word) in self._sensitive or self.letters_needed(word) > 0)

    def letters_needed(self, word: str) -> float:
        """How much of `word` must be typed before it is offered. Infinite if it never is."""
        # What follows an apostrophe is an ending: `who're` is not the word that its letters spell.
        stem = self._key(max(word.split("'"), key=len) or word if "'" in word else word)
        if not _STRETCHED.search(stem):
            return self._needed_for(stem)
        forms = {_STRETCHED.sub(kept, stem) for kept in (r"\1", r"\1\1")}
        return 0 if forms & self._allowed else max(map(self._needed_for, forms))

    def _needed_for(self, key: str) -> float:
        if key in self._allowed:
            return 0
        return math.inf if self._roots.search(key) else self._words.get(key, 0)
