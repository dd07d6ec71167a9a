"""What tells one language's text from another's, in a few kilobytes."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from typing import Annotated

import numpy as np
import regex
from msgspec import Meta, Struct
from numpy.typing import NDArray

# No apostrophes or hyphens, since languages and word lists differ on where those end a word.
LETTER_RUN = regex.compile(r"\p{L}[\p{L}\p{M}]{0,29}")
RUN_BUCKETS = 4096
COSTS_PER_NAT = 10
WORDS_READ = 10_000
_WORDS_KEPT = 2500
_RAREST_LETTER = 1e-4
_MOST_LETTERS = 2000
_UNSEEN_RUN = 0.02 / RUN_BUCKETS


class Fingerprint(Struct, frozen=True):
    """A language's letters, commonest words and runs of three letters.

    A cost is a byte: minus the log of a rate, in tenths.
    """

    letters: Annotated[str, Meta(max_length=_MOST_LETTERS)]
    words: bytes  # four for each: its hash
    word_costs: bytes
    run_costs: Annotated[bytes, Meta(min_length=RUN_BUCKETS, max_length=RUN_BUCKETS)]

    def __post_init__(self) -> None:
        if len(self.words) != 4 * len(self.word_costs):
            raise ValueError("a fingerprint needs one cost for each word")


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def run_buckets(word: str) -> list[int]:
    padded = f" {word} "
    return [word_hash(padded[at : at + 3]) % RUN_BUCKETS for at in range(len(word))]


def make_fingerprint(commonest: Iterable[tuple[str, float]]) -> Fingerprint:
    """From about WORDS_READ words, each with its share of running text."""
    rates: defaultdict[str, float] = defaultdict(float)
    for form, rate in commonest:
        for word in LETTER_RUN.findall(form.casefold()):
            rates[word] += rate
    letters: defaultdict[str, float] = defaultdict(float)
    runs = np.zeros(RUN_BUCKETS)
    for word, rate in rates.items():
        # Runs are to recognise the words that are not kept, so the commonest must not rule them.
        weight = rate**0.5
        for letter, bucket in zip(word, run_buckets(word), strict=True):
            letters[letter] += weight
            runs[bucket] += weight
    kept = nlargest(_WORDS_KEPT, rates, key=rates.__getitem__)
    least = _RAREST_LETTER * sum(letters.values())
    usual = nlargest(_MOST_LETTERS, letters, key=letters.__getitem__)
    return Fingerprint(
        "".join(letter for letter in usual if letters[letter] >= least),
        np.array(list(map(word_hash, kept)), "<u4").tobytes(),
        _costs(np.array([rates[word] for word in kept])),
        _costs(runs / (runs.sum() or 1) + _UNSEEN_RUN),
    )


def _costs(rates: NDArray[np.float64]) -> bytes:
    return bytes(np.rint(-COSTS_PER_NAT * np.log(rates)).clip(0, 255).astype(np.uint8))
