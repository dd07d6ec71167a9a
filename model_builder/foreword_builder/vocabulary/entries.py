"""Decides which words a model has, how common each is, and its natural case."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.model.word_list import FIRST_MARKS
from foreword.prediction.text.languages import Language
from foreword.prediction.text.tokens import Tokenizer
from foreword_builder.corpus.reading import Corpus
from foreword_builder.recipe import Recipe
from foreword_builder.vocabulary.dictionary import find_misspellings, read_dictionaries
from foreword_builder.vocabulary.frequency_lists import FormGuesser, read_frequencies

# A second form (`US`, `May`) becomes a word of its own from this share of the word's uses. One
# without capitals needs more, because hasty writers leave them out (`i`, `london`).
_CAPITAL_FORM_SHARE = 0.04
_LOWER_FORM_SHARE = 0.2
_SECOND_FORM_COUNT = 40
_MOST_SPELLINGS = 800_000


@dataclass(slots=True)
class Entry:
    """One word of the vocabulary-to-be."""

    form: str
    count: float
    capital_share: float
    misspelt: bool = False
    listed_share: float = 0.0  # in the frequency lists


def choose_entries(
    corpus: Corpus, counts: NDArray[np.int64], recipe: Recipe, tokenizer: Tokenizer
) -> list[Entry]:
    """Commonest first. `counts` has each spelling's uses inside a sentence, and at its start."""
    commonest = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:_MOST_SPELLINGS])
    commonest = commonest[(commonest >= len(FIRST_MARKS)) & counts[commonest].any(axis=1)]
    by_word = defaultdict(list)
    for number, inside, first in zip(
        commonest.tolist(), *counts[commonest].T.tolist(), strict=True
    ):
        by_word[corpus.spellings[number].lower()].append((inside, first, corpus.spellings[number]))

    listed = read_dictionaries(recipe.dictionaries, tokenizer)
    shares = read_frequencies(recipe.frequency_lists, recipe.language, tokenizer)
    frequent = set(map(str.casefold, shares))
    # Where a dictionary has both `rose` and `Rose`, the first stands for both.
    listed_forms = {form.lower(): form for form in sorted(listed)}
    entries = {}
    while by_word:
        word, forms = by_word.popitem()
        total = sum(inside + first for inside, first, _ in forms)
        if form := listed_forms.get(word):
            # The dictionary's case has a vote too, which settles words that were seldom seen.
            votes = next((found for found in forms if found[2] == form), (0, 0, form))
            forms = [*(found for found in forms if found != votes), (votes[0] + 2, votes[1], form)]
            entries[word] = _natural_forms(forms, total + listed[form])
        elif total >= recipe.min_word_count or word.casefold() in frequent:
            entries[word] = _natural_forms(forms, total)
    for word, form in listed_forms.items():
        if word not in entries and not word.endswith("'s"):
            entries[word] = _natural_forms([(1, 0, form)], listed[form])
    if listed:
        usual = {forms[0].form: sum(e.count for e in forms) for forms in entries.values()}
        for form in find_misspellings(
            usual, set(listed_forms), corpus, Phonetics(tokenizer.language.sounds)
        ):
            for entry in entries[form.lower()]:
                entry.misspelt = True
    every = [entry for forms in entries.values() for entry in forms]
    if shares:
        _add_frequencies(
            every, shares, sum(part.words for part in corpus.parts), tokenizer.language
        )
    return sorted(every, key=lambda entry: (-entry.count, entry.form))


def _add_frequencies(
    entries: list[Entry], shares: dict[str, float], words: int, language: Language
) -> None:
    guesser = FormGuesser({e.form: e.count for e in entries if e.count > 1}, language.capital_nouns)
    by_word = defaultdict(list)
    for entry in entries:
        by_word[entry.form.casefold()].append(entry)
    for word, share in shares.items():
        forms = by_word[word.casefold()]
        if not forms:
            form, capital_share = guesser.guess(word)
            forms.append(Entry(form, 0, capital_share))
            entries += forms
        total = sum(entry.count for entry in forms)
        for entry in forms:
            part = share * (entry.count / total if total else 1)
            entry.listed_share += part
            entry.count += part * words


def _natural_forms(forms: list[tuple[int, int, str]], total: float) -> list[Entry]:
    """One word's forms, judged by how it is written inside a sentence."""
    (most, _, usual), *others = sorted(forms, reverse=True)
    inside = most + sum(count for count, _, _ in others)
    entries = []
    capitals = most * usual[0].isupper()
    for count, _, form in others:
        share = _LOWER_FORM_SHARE if form.islower() else _CAPITAL_FORM_SHARE
        if count >= max(_SECOND_FORM_COUNT, share * inside):
            entries.append(Entry(form, count, 1.0 if form[0].isupper() else 0.005))
        else:
            most += count
            capitals += count * form[0].isupper()
    expected = 0.95 if usual[0].isupper() else 0.05
    rest = total - sum(entry.count for entry in entries)
    return [Entry(usual, rest, max(0.005, (capitals + expected) / (most + 1))), *entries]
