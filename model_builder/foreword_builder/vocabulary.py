"""Second pass: chooses the words and their natural case, and renumbers the corpus by them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.columns import Integers, Scores, nest
from foreword.prediction.model_file import Columns
from foreword.prediction.respelling import respell
from foreword.prediction.sounds import SoundIndex
from foreword.prediction.tokens import CASE_NEUTRAL, Tokenizer, is_word
from foreword.prediction.word_list import FIRST_MARKS, LINE_ID, UNKNOWN_ID, WordList
from foreword_builder.corpus import Corpus
from foreword_builder.dictionary import find_misspellings, read_dictionaries
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Recipe

# A second form (`US`, `May`) becomes a word of its own from this share of the word's uses. One
# without capitals needs more, because hasty writers leave them out (`i`, `london`).
_CAPITAL_FORM_SHARE = 0.04
_LOWER_FORM_SHARE = 0.2
_SECOND_FORM_COUNT = 40
# Words may take this part of the model's size, at about this many bytes beside their letters.
_SHARE_OF_SIZE = 0.4
_BYTES_PER_WORD = 22


@dataclass(slots=True)
class _Entry:
    form: str
    count: float
    capital_share: float
    misspelt: bool = False


@dataclass
class Vocabulary:
    columns: Columns
    size: int
    tokens: Integers  # the whole corpus, ending in a LINE
    source_ends: NDArray[np.int64]


def choose_vocabulary(corpus: Corpus, recipe: Recipe, tokenizer: Tokenizer) -> Vocabulary:
    neutral = np.array([spelling in CASE_NEUTRAL for spelling in corpus.spellings])
    counts = np.zeros(2 * len(corpus.spellings), np.int64)
    for blocks in corpus.blocks:
        for block in blocks:
            np.add.at(counts, _in_place(block, neutral), 1)

    listed = read_dictionaries(recipe.dictionaries, tokenizer)
    entries = _entries(corpus, counts.reshape(-1, 2), recipe, listed)
    entries.sort(key=lambda entry: (-entry.count, entry.form))
    sizes = np.cumsum([len(entry.form.encode()) + _BYTES_PER_WORD for entry in entries])
    del entries[np.searchsorted(sizes, recipe.max_size_mb * 1e6 * _SHARE_OF_SIZE) :]
    if not any(is_word(entry.form) for entry in entries):
        raise BuildError("No word is left: lower min_word_count or raise the size")
    room = min(recipe.vocabulary - len(FIRST_MARKS), sum(entry.count >= 1 for entry in entries))
    common = [*(_Entry(mark, np.inf, 0) for mark in FIRST_MARKS), *entries[:room]]
    common_columns = _pack(common, tokenizer)
    words = WordList(common_columns)

    ids = np.full(len(counts), UNKNOWN_ID, np.uint16 if len(common) <= 2**16 else np.uint32)
    known = {entry.form.lower() for entry in common}
    for number, spelling in enumerate(corpus.spellings):
        if spelling.lower() in known:
            key = tokenizer.key(spelling)
            for is_neutral in (False, True):
                found = words.find(spelling, key, is_neutral)
                ids[2 * number + is_neutral] = UNKNOWN_ID if found is None else found
    rare = [
        e
        for e in entries[room:]
        if is_word(e.form) and not e.misspelt and e.form.lower() not in known
    ]
    rare_columns = _pack(rare, tokenizer)
    rare_shares = np.array([entry.count for entry in rare]) / max(
        1, counts[ids == UNKNOWN_ID].sum(), sum(entry.count for entry in rare)
    )
    every = common + rare
    offered = [number for number, e in enumerate(every) if is_word(e.form) and not e.misspelt]
    offered.sort(key=lambda number: -every[number].count)
    sounds = SoundIndex.pack(
        respell([*words.keys, *WordList(rare_columns).keys], recipe.language), offered
    )

    renumbered = [ids[_in_place(block, neutral)] for blocks in corpus.blocks for block in blocks]
    columns = (
        nest("vocabulary", common_columns)
        | nest("rare", rare_columns)
        | nest("rare_shares", Scores.pack(rare_shares))
        | nest("sounds", sounds)
    )
    return Vocabulary(
        columns,
        len(common),
        np.concatenate([*renumbered, np.array([LINE_ID], ids.dtype)]),
        np.cumsum([sum(map(len, blocks)) for blocks in corpus.blocks]),
    )


def _in_place(block: NDArray[np.uint32], neutral: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Twice each spelling's number, plus one where its capital may be owed to its place."""
    numbers = block.astype(np.intp) * 2
    numbers[1:] += neutral[block[:-1]]
    return numbers


def _entries(
    corpus: Corpus, counts: NDArray[np.int64], recipe: Recipe, listed: dict[str, float]
) -> list[_Entry]:
    by_word = defaultdict(list)
    for spelling, (inside, first) in zip(corpus.spellings, counts.tolist(), strict=True):
        if spelling not in FIRST_MARKS:
            by_word[spelling.lower()].append((inside, first, spelling))
    # Where a dictionary has both `rose` and `Rose`, the first stands for both.
    listed_forms = {form.lower(): form for form in sorted(listed)}
    entries = {}
    for word, forms in by_word.items():
        total = sum(inside + first for inside, first, _ in forms)
        if word in listed_forms:
            # The dictionary's case has a vote too, which settles words that were seldom seen.
            form = listed_forms[word]
            votes = next((found for found in forms if found[2] == form), (0, 0, form))
            forms = [*(found for found in forms if found != votes), (votes[0] + 2, votes[1], form)]
            entries[word] = _natural_forms(forms, total + listed[form])
        elif total >= recipe.min_word_count:
            entries[word] = _natural_forms(forms, total)
    for word, form in listed_forms.items():
        if word not in entries and not word.endswith("'s"):
            entries[word] = _natural_forms([(1, 0, form)], listed[form])
    if listed:
        usual = {forms[0].form: sum(e.count for e in forms) for forms in entries.values()}
        for form in find_misspellings(usual, set(listed_forms), corpus, recipe.language):
            for entry in entries[form.lower()]:
                entry.misspelt = True
    return [entry for forms in entries.values() for entry in forms]


def _natural_forms(forms: list[tuple[int, int, str]], total: float) -> list[_Entry]:
    """One word's forms, judged by how it is written inside a sentence."""
    (most, _, usual), *others = sorted(forms, reverse=True)
    inside = most + sum(count for count, _, _ in others)
    entries = []
    capitals = most * usual[0].isupper()
    for count, _, form in others:
        share = _LOWER_FORM_SHARE if form.islower() else _CAPITAL_FORM_SHARE
        if count >= max(_SECOND_FORM_COUNT, share * inside):
            entries.append(_Entry(form, count, 1.0 if form[0].isupper() else 0.005))
        else:
            most += count
            capitals += count * form[0].isupper()
    expected = 0.95 if usual[0].isupper() else 0.05
    rest = total - sum(entry.count for entry in entries)
    return [_Entry(usual, rest, max(0.005, (capitals + expected) / (most + 1))), *entries]


def _pack(entries: list[_Entry], tokenizer: Tokenizer) -> Columns:
    """Sorts `entries` into the order of their ids."""
    entries.sort(key=lambda entry: (tokenizer.key(entry.form), -entry.count, entry.form))
    forms = [entry.form for entry in entries]
    shares = np.array([entry.capital_share for entry in entries], np.float32)
    return WordList.pack(
        forms, list(map(tokenizer.key, forms)), shares, [e.misspelt for e in entries]
    )
