"""The parts of a model that serve spelling: its error model, pronunciations and varieties."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.spelling.edit_costs import assumed_edits, stored_edits
from foreword.prediction.text.tokens import Tokenizer
from foreword.prediction.tuning import EditCosts
from foreword_builder.corpus.reading import Corpus
from foreword_builder.recipe import Recipe
from foreword_builder.spelling.mining import mine_edits
from foreword_builder.spelling.pronunciations import other_sounds
from foreword_builder.spelling.varieties import pack_varieties
from foreword_builder.vocabulary.dictionary import blocks_of, read_dictionaries
from foreword_builder.vocabulary.entries import Entry

_LEAST_TO_LEARN_FROM = 1000  # distinct words that no dictionary has


def learned_edits(
    entries: Sequence[Entry], corpus: Corpus, counts: NDArray[np.int64], tokenizer: Tokenizer
) -> list[dict[str, float]]:
    """From the words that the texts and lists have, and no dictionary. Too few teach nothing."""
    right: dict[str, float] = defaultdict(float)
    for entry in entries:
        if entry.is_listed:
            right[tokenizer.key(entry.form)] += entry.count
    if not right:
        return [{}, {}]
    trusted = {entry.form.lower() for entry in entries if not entry.misspelt}
    seen = {entry.form.lower(): entry.count for entry in entries if entry.misspelt}
    for spelling, count in zip(corpus.spellings, counts.tolist(), strict=True):
        if count and spelling.islower() and spelling.isalpha() and spelling not in trusted:
            seen.setdefault(spelling, count)
    wrong = {
        key: count for word, count in seen.items() if (key := tokenizer.key(word)) not in right
    }
    if len(wrong) < _LEAST_TO_LEARN_FROM:
        return [{}, {}]
    language = tokenizer.language
    respell, assumed = Phonetics(language.sounds).respell, assumed_edits(language, EditCosts())
    return list(map(stored_edits, mine_edits(right, wrong, respell, assumed)))


def with_pronunciations(
    sounds: list[str], common: Sequence[Entry], recipe: Recipe, tokenizer: Tokenizer
) -> list[str]:
    """`sounds` starts with those of the `common` words, which alone may get a second one."""
    words = [entry.form.lower() for entry in common]
    blocks = (block for file in recipe.pronunciations for block in blocks_of(file.path))
    lines = (line for block in blocks for line in block.splitlines())
    others = other_sounds(
        lines, dict(zip(words, sounds, strict=False)), tokenizer.language.sounds.phones
    )
    both = (
        f"{sound} {others[word]}" if word in others else sound
        for word, sound in zip(words, sounds, strict=False)
    )
    return [*both, *sounds[len(words) :]]


def variety_columns(recipe: Recipe, tokenizer: Tokenizer) -> Columns:
    words: dict[str, set[str]] = defaultdict(set)
    for dictionary in recipe.dictionaries:
        if dictionary.variety:
            listed = read_dictionaries([dictionary], tokenizer)
            words[dictionary.variety].update(word for word in listed if word.islower())
    return pack_varieties(words)
