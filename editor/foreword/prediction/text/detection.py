"""Tells which languages a paragraph may be in, by their fingerprints."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

from foreword.prediction.text.fingerprint import (
    COSTS_PER_NAT,
    LETTER_RUN,
    Fingerprint,
    run_buckets,
    word_hash,
)

# The language of text in letters that no fingerprint has.
UNDETERMINED = "und"

# A chunk with one of these is code, an address or a number.
_NOT_PROSE = regex.compile(r"[\d_/\\=@#<>{}|$%&+^~`]|\w[.(\[:]\w|^-+\w|\p{Ll}\p{Lu}")
# As in `Maria de la Cruz`, also before her last name is typed.
_INSIDE_NAME = regex.compile(
    r"(?<=\p{Lu}\p{Ll}{2,20})(?: (?:d[aeiu]|de[lnr]|d[ao]s|l[ae]|v[ao]n|[ae]l|y)\b)++"
    r"(?= \p{Lu}| *$)"
)
_SENTENCE_END = regex.compile(r"\w{3}[.!?…]$")  # and not an initial or a title

# These are in nats.
_UNLISTED_WORD = 12.0
_RUN_WEIGHT = 0.2
# No word alone decides: it may be borrowed, or misspelt.
_MOST_PER_WORD = 5.0
_MOST_PER_UNLISTED_WORD = 2.0
_CLEAR_LEAD = 7.0
_LEAD_PER_WORD = 0.2
_WITHOUT_MODEL = 5.0

_Evidence = NDArray[np.float32]


class Detector:
    """A naive Bayes classifier of paragraphs. Read-only, and safe on any thread.

    A language may have several fingerprints. Those that are `installed` are the likelier.
    """

    def __init__(
        self, fingerprints: Iterable[tuple[str, Fingerprint]], installed: Collection[str]
    ) -> None:
        listed = sorted(fingerprints, key=lambda pair: pair[0])
        codes, prints = [code for code, _ in listed], [its for _, its in listed]
        self.languages = [*dict.fromkeys(codes), UNDETERMINED]
        self._firsts = np.array([codes.index(code) for code in self.languages[:-1]], np.intp)
        self._priors = np.array(
            [_WITHOUT_MODEL * (code not in installed) for code in self.languages], np.float32
        )
        self._letters = [frozenset(its.letters) for its in prints]
        self._run_costs = np.stack([np.frombuffer(its.run_costs, np.uint8) for its in prints], 1)
        # One table of every fingerprint's words, in the order of their hashes.
        hashes = np.frombuffer(b"".join(its.words for its in prints), "<u4")
        costs = np.frombuffer(b"".join(its.word_costs for its in prints), np.uint8)
        sizes = [len(its.word_costs) for its in prints]
        owners = np.arange(len(prints), dtype=np.uint16).repeat(sizes)
        order = hashes.argsort()
        self._hashes, self._owners, self._word_costs = hashes[order], owners[order], costs[order]
        self._lacking = lru_cache(maxsize=1024)(self._find_lacking)
        self._evidence = lru_cache(maxsize=8192)(self._weigh)
        self.candidates = lru_cache(maxsize=1024)(self._find_candidates)

    def _find_candidates(self, paragraph: str) -> tuple[str, ...]:
        """The languages that no other clearly beats, best first."""
        words = _telling_words(paragraph)
        costs = self._priors + np.sum([self._evidence(*word) for word in words], axis=0)
        worst = costs.min() + _CLEAR_LEAD + _LEAD_PER_WORD * len(words)
        best_first = costs.argsort(kind="stable")[: np.count_nonzero(costs <= worst)]
        return tuple(self.languages[number] for number in best_first)

    def _weigh(self, word: str, may_be_name: bool) -> _Evidence:
        """How much worse each language explains the word than the best one does."""
        key = np.uint32(word_hash(word))
        rows = slice(self._hashes.searchsorted(key), self._hashes.searchsorted(key, "right"))
        is_listed = rows.start < rows.stop
        evidence = np.zeros(len(self.languages), np.float32)
        if may_be_name and not is_listed:
            return evidence
        costs = np.full(len(self._letters), _UNLISTED_WORD * COSTS_PER_NAT)
        costs[self._owners[rows]] = self._word_costs[rows]
        costs += _RUN_WEIGHT * self._run_costs[run_buckets(word)].sum(axis=0)
        most = _MOST_PER_WORD if is_listed else _MOST_PER_UNLISTED_WORD
        behind = np.minimum((costs - costs.min()) / COSTS_PER_NAT, most)
        lacking = np.sum([self._lacking(letter) for letter in word], axis=0)
        behind[lacking > 0] = most
        is_other_alphabet = 2 * lacking > len(word)
        behind[is_other_alphabet] = _MOST_PER_WORD
        evidence[:-1] = np.minimum.reduceat(behind, self._firsts)
        evidence[-1] = 0 if is_other_alphabet.all() else _MOST_PER_WORD
        return evidence

    def _find_lacking(self, letter: str) -> NDArray[np.bool_]:
        return np.array([letter not in letters for letters in self._letters])


def _telling_words(paragraph: str) -> set[tuple[str, bool]]:
    """Each with whether it may be a name. A capital within a sentence makes it one for certain."""
    words: set[tuple[str, bool]] = set()
    opens = True
    text = paragraph.lower() if paragraph.isupper() else _INSIDE_NAME.sub("", paragraph)
    for chunk in text.split():
        if found := _words_of(chunk):
            words.update(word for word in found if not word[1] or (opens and word is found[0]))
        opens = bool(_SENTENCE_END.search(chunk)) or (opens and not found)
    return words


@lru_cache(maxsize=8192)
def _words_of(chunk: str) -> tuple[tuple[str, bool], ...]:
    if _NOT_PROSE.search(chunk):
        return ()
    return tuple((word.casefold(), word != word.lower()) for word in LETTER_RUN.findall(chunk))
