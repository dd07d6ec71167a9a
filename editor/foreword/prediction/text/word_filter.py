"""The words that are never volunteered. The lists, and their syntax, are in the assets."""

import math
import re
from collections.abc import Callable

from foreword.prediction.text.languages import base_code
from foreword_assets import FOLDER

_STRETCHED = re.compile(r"(.)\1{2,}")
_LETTERS_NEEDED = {"words": math.inf, "guarded": 4}


class WordFilter:
    """One language's list of words that are withheld."""

    def __init__(self, language: str, key: Callable[[str], str]) -> None:
        self._key = key
        self._words: dict[str, float] = {}
        self._allowed: set[str] = set()
        roots = []
        endings = [""]
        path = FOLDER / "filters" / f"{base_code(language)}.txt"
        for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else []:
            rule, _, listed = line.partition("#")[0].partition(":")
            entries = listed.split()
            if rule == "endings":
                endings = ["", *entries]
            elif rule in _LETTERS_NEEDED:
                inflected = (key(word + ending) for word in entries for ending in endings)
                self._words |= dict.fromkeys(inflected, _LETTERS_NEEDED[rule])
            elif rule in ("roots", "starts"):
                roots += ["^" * (rule == "starts") + re.escape(key(root)) for root in entries]
            elif rule == "except":
                self._allowed.update(map(key, entries))
        self._roots = re.compile("|".join(roots) or "(?!)")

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
