"""Reads lists of rightly spelled words, and tells by them which of the text's words are not."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from foreword.documents.prose.members import Member
from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.text.tokens import Tokenizer, is_word
from foreword_builder.corpus.reading import Corpus
from foreword_builder.corpus.sources import Text
from foreword_builder.errors import BuildError
from foreword_builder.outputs import matching
from foreword_builder.recipe import Dictionary, Source

# An unlisted word is a misspelling if a listed one close to it is this many times as common.
_IF_ONLY_APOSTROPHE_DIFFERS = 2
_IF_IT_SOUNDS_THE_SAME = 5
_IF_ONE_LETTER_DIFFERS = 300
_IF_IT_IS_TWO_WORDS = 8
_IF_IT_IS_FAIRLY_CLOSE = 30
# Below this count an unlisted word in lower case is nearly always a slip.
_TRUSTED_COUNT = 10


def read_dictionaries(dictionaries: Sequence[Dictionary], tokenizer: Tokenizer) -> dict[str, float]:
    """Each listed word, with how often it counts as seen."""
    listed: dict[str, float] = {}
    for dictionary in dictionaries:
        paths = matching(dictionary.path)
        if not paths:
            raise BuildError(f"No dictionary matches {dictionary.path}")
        for path in paths:
            for block in Text(Source(path), [Member(path, 0)]).blocks(
                lambda _: None, lambda _: None
            ):
                for word, *more in filter(None, map(tokenizer.chunk, block.split())):
                    if is_word(word) and not more:
                        listed[word] = max(listed.get(word, 0), dictionary.count)
    return listed


def find_misspellings(
    counts: Mapping[str, float], listed: set[str], corpus: Corpus, phonetics: Phonetics
) -> set[str]:
    """`counts` has each word in its usual form. `listed` is in lower case."""
    right = {word.lower(): count for word, count in counts.items() if word.lower() in listed}
    words = [word.lower() for word in counts]
    sounds = dict(zip(words, map(phonetics.consonants, phonetics.respell(words)), strict=True))

    def traits(word: str) -> list[str]:
        # Words one edit apart share a deletion (Garbe's symmetric deletion).
        deletions = [word[:at] + word[at + 1 :] for at in range(len(word) + 1)]
        return [*deletions, sounds[word].hex(" ")] if len(word) >= 7 else deletions

    by_trait = defaultdict(list)
    for word, count in right.items():
        if count >= _TRUSTED_COUNT:
            for trait in traits(word):
                by_trait[trait].append(word)

    def is_misspelt(form: str, count: float) -> bool:
        word, is_name = form.lower(), not form.islower()
        if not is_name and count < _TRUSTED_COUNT:
            return True
        near = {other for trait in traits(word) for other in by_trait.get(trait, ())}
        return any(
            right[other]
            >= count * _ratio_needed(word, other, is_name, sounds[word] == sounds[other])
            for other in near
        )

    unlisted = {
        word: count
        for word, count in counts.items()
        if is_word(word) and word.lower().removesuffix("'s") not in listed
    }
    misspelt = {word for word, count in unlisted.items() if is_misspelt(word, count)}
    others = [
        word for word in unlisted if word.islower() and len(word) > 3 and word not in misspelt
    ]
    apart = _counts_as_two_words(others, corpus)
    return misspelt | {
        word for word, count in apart if count >= unlisted[word] * _IF_IT_IS_TWO_WORDS
    }


def _counts_as_two_words(words: list[str], corpus: Corpus) -> list[tuple[str, int]]:
    """How often each is written with a space in it, for each place that the space can have."""
    numbers = {spelling: number for number, spelling in enumerate(corpus.spellings)}
    splits = {
        numbers[word[:at]] << 32 | numbers[word[at:]]: word
        for word in words
        for at in range(1, len(word) - 1)
        if word[:at] in numbers and word[at:] in numbers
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
    if word == right.replace("'", "") and not (is_name and right.endswith("'s")):
        return _IF_ONLY_APOSTROPHE_DIFFERS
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
