"""Leaves out what the recipe does not want, and counts what that was."""

from collections import Counter
from itertools import compress, filterfalse, islice

import numpy as np
import xxhash
from numpy.typing import NDArray

from foreword.prediction.model.word_list import LINE_ID, UNKNOWN_ID
from foreword.prediction.text.languages import own_or_foreign
from foreword.prediction.text.secrets import is_secret_note
from foreword.prediction.text.tokens import Tokenizer, is_word
from foreword.prediction.text.word_filter import WordFilter
from foreword_builder.corpus.numbering import Tokens
from foreword_builder.recipe import Recipe

_FOREIGN_LEAD = 2


class LineChooser:
    """A sampler of lines by a seeded hash, so that equal lines land in the same part."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._seen: list[NDArray[np.uint64]] = []  # sorted runs, the largest first

    def choose(self, lines: list[str], removed: Counter[str]) -> tuple[list[str], ...]:
        """The lines to train on, those of the dev part, and those of the test part."""
        recipe = self._recipe
        if recipe.base:
            count, lines = len(lines), list(filterfalse(is_secret_note, lines))
            removed["lines that may hold a password"] += count - len(lines)
        if not (recipe.sample < 1 or recipe.deduplicate or recipe.dev or recipe.test):
            return lines, [], []
        lines = list(filter(None, map(str.strip, lines)))
        digests = (
            xxhash.xxh3_64_intdigest(line.encode(errors="replace"), recipe.seed) for line in lines
        )
        hashes = np.fromiter(digests, np.uint64, len(lines))
        kept = (hashes & 0xFFFFFFFF) / 2**32 < recipe.sample
        removed["lines not sampled"] += int((~kept).sum())
        if recipe.deduplicate:
            is_new = self._first_sightings(hashes[kept])
            removed["duplicate lines"] += int((~is_new).sum())
            kept[kept] = is_new
        parts = np.searchsorted(
            [recipe.test, recipe.test + recipe.dev], (hashes >> 32) / 2**32, "right"
        )
        test, dev, train = (list(compress(lines, kept & (parts == part))) for part in range(3))
        removed["lines held out"] += len(dev) + len(test)
        return train, dev, test

    def _first_sightings(self, hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
        distinct, firsts = np.unique(hashes, return_index=True)
        for run in self._seen:
            is_new = run.take(run.searchsorted(distinct), mode="clip") != distinct
            distinct, firsts = distinct[is_new], firsts[is_new]
        # Merging runs of like size keeps them few, and the total work near linear.
        while self._seen and len(self._seen[-1]) <= 2 * len(distinct):
            distinct = np.append(self._seen.pop(), distinct)
            distinct.sort()
        self._seen += [distinct] * bool(len(distinct))
        is_first = np.zeros(len(hashes), np.bool_)
        is_first[firsts] = True
        return is_first


class TokenCleaner:
    """A filter of foreign lines and offensive words."""

    def __init__(
        self, recipe: Recipe, tokenizer: Tokenizer, spellings: dict[str, int], *, surveys: bool
    ) -> None:
        self._recipe, self._spellings = recipe, spellings
        self._finds_foreign = recipe.drop_foreign or surveys
        self._filter = WordFilter(tokenizer)
        self._language = tokenizer.language
        self._offensive = np.zeros(0, np.bool_)
        self._votes = np.zeros(0, np.int8)

    def clean(self, tokens: Tokens, removed: Counter[str]) -> tuple[Tokens, int]:
        """What is left, and how many lines were in another language."""
        recipe = self._recipe
        if not len(tokens) or (recipe.offensive == "keep" and not self._finds_foreign):
            return tokens, 0
        self._judge_new_spellings()
        starts = np.flatnonzero(tokens == LINE_ID)
        foreign = np.add.reduceat(self._votes[tokens], starts, dtype=np.int32) <= -_FOREIGN_LEAD
        dropped = foreign & recipe.drop_foreign
        removed["foreign lines"] += int(dropped.sum())
        offensive = self._offensive[tokens]
        if recipe.offensive == "line":
            rude = np.logical_or.reduceat(offensive, starts) & ~dropped
            removed["offensive lines"] += int(rude.sum())
            dropped |= rude
        elif recipe.offensive == "word":
            # It stays as an unknown word, so that its neighbours do not meet.
            removed["offensive words"] += int(offensive.sum())
            tokens = np.where(offensive, np.uint32(UNKNOWN_ID), tokens)
        return tokens[np.repeat(~dropped, np.diff(starts, append=len(tokens)))], int(foreign.sum())

    def _judge_new_spellings(self) -> None:
        new = list(islice(reversed(self._spellings), len(self._spellings) - len(self._votes)))[::-1]
        filters = self._recipe.offensive != "keep"
        offensive = [
            filters and is_word(word) and self._filter.letters_needed(word) == np.inf
            for word in new
        ]
        votes = [own_or_foreign(word, self._language) for word in new]
        self._offensive = np.append(self._offensive, np.array(offensive, np.bool_))
        self._votes = np.append(self._votes, np.array(votes, np.int8))
