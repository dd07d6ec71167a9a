"""Reads lists of rightly spelled words, and tells by them which of the text's words are not."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from foreword.documents.prose.members import Member
from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.text.tokens import Tokenizer, is_word, stem_of
from foreword_builder.corpus.reading import Corpus
from foreword_builder.corpus.sources import Text
from foreword_builder.errors import BuildError
from foreword_builder.outputs import matching
from foreword_builder.recipe import Dictionary, Source

# An unlisted word is a misspelling if a listed one close to it is this many times as common.
_IF_ONLY_MARKS_DIFFER = 1  # accents and apostrophes
_IF_IT_SOUNDS_THE_SAME = 5
_IF_ONE_LETTER_DIFFERS = 300
_IF_IT_IS_TWO_WORDS = 5
_IF_IT_IS_FAIRLY_CLOSE = 30
# A checker knows more forms than a list, so what it turns down needs so much less of a lead.
_TRUST_IN_A_CHECKER = 4
_SHORTEST_DOUBTED = 6
# Below this rate, held within these counts, an unlisted word in lower case is mostly a slip.
_TRUSTED_RATE, _TRUSTED_COUNTS = 1.5e-7, (1.5, 10)


def read_dictionaries(dictionaries: Sequence[Dictionary], tokenizer: Tokenizer) -> dict[str, float]:
    """Each listed word, with how often it counts as seen."""
    listed: dict[str, float] = {}
    for dictionary in dictionaries:
        for block in blocks_of(dictionary.path):
            for word, *more in filter(None, map(tokenizer.chunk, block.split())):
                if is_word(word) and not more:
                    listed[word] = max(listed.get(word, 0), dictionary.count)
    return listed


def blocks_of(pattern: Path) -> Iterator[str]:
    if not (paths := matching(pattern)):
        raise BuildError(f"No dictionary matches {pattern}")
    for path in paths:
        yield from Text(Source(path), [Member(path, 0)]).blocks(lambda _: None, lambda _: None)


class Unlisted(NamedTuple):
    """The words that no dictionary has, as far as they are not to be trusted."""

    misspelt: set[str]
    doubtful: set[str]  # too rare to tell


def judge_unlisted(
    counts: Mapping[str, float],
    listed: set[str],
    unattested: set[str],
    corpus: Corpus,
    tokenizer: Tokenizer,
    was_checked: bool,
) -> Unlisted:
    """`counts` has each word in its usual form. `listed` is in lower case.

    The `unattested` ones come from a frequency list, and the texts have them seldom or never.
    """
    trusted = np.clip(_TRUSTED_RATE * sum(counts.values()), *_TRUSTED_COUNTS)
    right = {word.lower(): count for word, count in counts.items() if word.lower() in listed}
    words, phonetics = [word.lower() for word in counts], Phonetics(tokenizer.language.sounds)
    keys = dict(zip(words, map(tokenizer.key, words), strict=True))
    sounds = dict(
        zip(words, map(phonetics.consonants, phonetics.respell(list(keys.values()))), strict=True)
    )

    def traits(word: str) -> list[str]:
        # Words one edit apart share a deletion (Garbe's symmetric deletion).
        key = keys[word]
        deletions = [key[:at] + key[at + 1 :] for at in range(len(key) + 1)]
        return [*deletions, sounds[word].hex(" ")] if len(word) >= 7 else deletions

    by_trait = defaultdict(list)
    for word, count in right.items():
        for trait in traits(word) if count >= trusted else [keys[word]]:
            by_trait[trait].append(word)

    def is_slip(form: str, count: float, highest_ratio: float = math.inf) -> bool:
        word = form.lower()
        # A word's capital says little unless the texts often have it so.
        is_name = not form.islower() and form not in unattested
        count /= _TRUST_IN_A_CHECKER if was_checked and form.islower() else 1
        for other in {other for trait in traits(word) for other in by_trait.get(trait, ())}:
            if keys[word] == keys[other]:
                # As in `Lloyds` and `André`.
                may_be_name = is_name and (other.endswith("'s") or other == keys[other])
                ratio = math.inf if may_be_name else _IF_ONLY_MARKS_DIFFER
            elif right[other] < count * _IF_IT_SOUNDS_THE_SAME:
                continue
            else:
                ratio = _ratio_needed(word, other, is_name, sounds[word] == sounds[other])
                ratio = min(ratio, highest_ratio if OSA.distance(word, other) == 1 else ratio)
            if right[other] >= count * ratio:
                return True
        return False

    elided = tokenizer.language.elided.split()
    unlisted = {
        word: count
        for word, count in counts.items()
        if is_word(word)
        and word.lower() not in listed
        and stem_of(word.lower(), elided) not in listed
    }
    slips = {word for word, count in unlisted.items() if is_slip(word, count)}
    misspelt = {word for word in slips if word.islower() or word not in unattested}
    others = [
        word
        for word in unlisted
        if (word.islower() or word in unattested) and len(word) > 3 and word not in misspelt
    ]
    as_two = _IF_IT_IS_TWO_WORDS / (_TRUST_IN_A_CHECKER if was_checked else 1)
    apart = _counts_as_two_words(others, corpus)
    misspelt |= {word for word, count in apart if count >= unlisted[word] * as_two}
    rare = {word for word, count in unlisted.items() if word.islower() and count < trusted}
    # Little is lost with a word that the texts hardly have, so less doubt will do.
    near = {
        word
        for word in unattested & unlisted.keys() - slips
        if len(word) >= _SHORTEST_DOUBTED and is_slip(word, unlisted[word], _IF_IT_SOUNDS_THE_SAME)
    }
    return Unlisted(misspelt, (rare | slips | near) - misspelt)


def _counts_as_two_words(words: list[str], corpus: Corpus) -> list[tuple[str, int]]:
    """How often each is written with a space in it, for each place that the space can have."""
    numbers = {spelling: number for number, spelling in enumerate(corpus.spellings)}
    splits = {
        numbers[word[:at].lower()] << 32 | numbers[word[at:]]: word
        for word in words
        for at in range(1, len(word) - 1)
        if word[:at].lower() in numbers and word[at:] in numbers
    }
    wanted = np.array(sorted(splits), np.int64)
    counts = np.zeros(len(wanted), np.int64)
    for block in corpus.blocks():
        pairs = np.sort(block[:-1].astype(np.int64) << 32 | block[1:])
        counts += pairs.searchsorted(wanted, "right") - pairs.searchsorted(wanted)
    return [
        (splits[pair], count) for pair, count in zip(wanted.tolist(), counts.tolist(), strict=True)
    ]


def _ratio_needed(word: str, right: str, is_name: bool, sounds_same: bool) -> float:
    edits = OSA.distance(word, right)
    if edits > 2 or (edits == 1 and ("'" in right or word[1:] == right)):
        return float("inf")
    if is_name:
        return _IF_ONE_LETTER_DIFFERS / 3 if edits == 1 and len(word) >= 7 else float("inf")
    is_swap = edits == 1 and sorted(word) == sorted(right)
    if len(word) <= 3:
        return _IF_ONE_LETTER_DIFFERS if is_swap else float("inf")
    if is_swap or (sounds_same and (edits == 1 or len(word) >= 7)):
        # A cut-off word may be a short form that is meant.
        if right.startswith(word):
            return _IF_ONE_LETTER_DIFFERS
        return _IF_IT_SOUNDS_THE_SAME if len(word) > 4 else _IF_IT_IS_FAIRLY_CLOSE
    if edits > 1:
        return float("inf")
    return _IF_ONE_LETTER_DIFFERS if len(word) < 7 else _IF_IT_IS_FAIRLY_CLOSE
