"""The words that are never volunteered. The lists, and their syntax, are in the assets."""

import re
from collections.abc import Callable
from functools import lru_cache

from foreword.prediction.languages import base_code
from foreword_assets import FOLDER


class WordFilter:
    def __init__(self, language: str, key: Callable[[str], str]) -> None:
        self._key = key
        self._words: set[str] = set()
        self._allowed: set[str] = set()
        roots = []
        endings = [""]
        path = FOLDER / "filters" / f"{base_code(language)}.txt"
        for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else []:
            rule, _, listed = line.partition("#")[0].partition(":")
            entries = listed.split()
            if rule == "endings":
                endings = ["", *entries]
            elif rule == "words":
                self._words.update(key(word + ending) for word in entries for ending in endings)
            elif rule == "roots":
                roots += [re.escape(key(root)) for root in entries]
            elif rule == "except":
                self._allowed.update(map(key, entries))
        self._roots = re.compile("|".join(roots) or "(?!)")
        self.blocks = lru_cache(maxsize=20_000)(self._blocks)

    def _blocks(self, word: str) -> bool:
        # What follows an apostrophe is an ending: `who're` is not the word that its letters spell.
        stem = self._key(max(word.split("'"), key=len) or word)
        if stem in self._allowed:
            return False
        unstretched = {re.sub(r"(.)\1{2,}", kept, stem) for kept in (r"\1", r"\1\1")}
        return any(form in self._words or self._roots.search(form) for form in unstretched)
