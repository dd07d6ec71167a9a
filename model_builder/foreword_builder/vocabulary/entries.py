"""Decides which words a model has, how common each is, and its natural case."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.word_list import FIRST_MARKS
from foreword.prediction.text.languages import Language
from foreword.prediction.text.tokens import Tokenizer
from foreword_builder.corpus.reading import Corpus
from foreword_builder.recipe import Recipe
from foreword_builder.spelling.checkers import accepted
from foreword_builder.vocabulary.checking import right_forms
from foreword_builder.vocabulary.dictionary import judge_unlisted, read_dictionaries
from foreword_builder.vocabulary.frequency_lists import FormGuesser, read_frequencies

# A second form (`US`, `May`) becomes a word of its own from this share of the word's uses. Hasty
# writers leave capitals out (`i`, `london`), so such a form needs more unless a checker can tell.
_CAPITAL_FORM_SHARE = 0.04
_LOWER_FORM_SHARE = 0.2
_SECOND_FORM_COUNT = 40
_FEW = 5  # uses, which do not settle a word's case
# Of a frequency list's words beyond so many, only those are taken that a checker accepts.
_MOST_UNCHECKED = 150_000
_MOST_SPELLINGS = 800_000


@dataclass(slots=True)
class Entry:
    """One word of the vocabulary-to-be."""

    form: str
    count: float
    capital_share: float
    misspelt: bool = False
    has_own_case: bool = True  # false if it was only ever seen at the start of a sentence
    is_listed: bool = False  # in a dictionary, or by a checker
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
    lower_share = _CAPITAL_FORM_SHARE if recipe.checkers else _LOWER_FORM_SHARE
    entries = {}
    while by_word:
        word, forms = by_word.popitem()
        total = sum(inside + first for inside, first, _ in forms)
        if form := listed_forms.get(word):
            # The dictionary's case has a vote too, which settles words that were seldom seen.
            votes = next((found for found in forms if found[2] == form), (0, 0, form))
            forms = [*(found for found in forms if found != votes), (votes[0] + 2, votes[1], form)]
            entries[word] = _natural_forms(forms, total + listed[form], lower_share)
        elif total >= recipe.min_word_count or word.casefold() in frequent:
            entries[word] = _natural_forms(forms, total, lower_share)
    for word, form in listed_forms.items():
        if word not in entries and not word.endswith("'s"):
            entries[word] = _natural_forms([(1, 0, form)], listed[form], lower_share)
    every = [entry for forms in entries.values() for entry in forms]
    checker = partial(accepted, recipe.checkers, language=tokenizer.language)
    right = set(listed_forms)
    if recipe.checkers:
        right |= _checked(every, checker)
    if shares:
        has_sharp_s = "ß" in tokenizer.language.letters
        new = shares.keys() - set(map(str.casefold, right))
        checked = right_forms(new, checker, has_sharp_s) if recipe.checkers else None
        right |= set(map(str.lower, (checked or {}).values()))
        words = sum(part.words for part in corpus.parts)
        _add_frequencies(every, shares, words, tokenizer.language, checked, right)
    # Twice, since comparing tuples is slow.
    every.sort(key=attrgetter("form"))
    every.sort(key=attrgetter("count"), reverse=True)
    return (
        _without_doubtful(every, right, corpus, tokenizer, bool(recipe.checkers))
        if right
        else every
    )


def _checked(entries: list[Entry], checker: Callable[[Iterable[str]], set[str]]) -> set[str]:
    """The right ones, in lower case. Where the texts leave a word's case open, this settles it."""
    opening = [entry for entry in entries if not (entry.has_own_case or entry.form.isupper())]
    lowered = checker(entry.form[0].lower() + entry.form[1:] for entry in opening)
    for entry in opening:
        if (form := entry.form[0].lower() + entry.form[1:]) in lowered:
            entry.form, entry.capital_share = form, 0.05
    right = checker(entry.form for entry in entries)
    doubted = [entry for entry in entries if entry.form not in right]
    capitalised = checker(entry.form.capitalize() for entry in doubted)
    new_forms = capitalised - {entry.form for entry in entries}
    for entry in doubted:
        if entry.count < _FEW and entry.form.capitalize() in new_forms:
            new_forms.remove(entry.form.capitalize())
            entry.form, entry.capital_share = entry.form.capitalize(), 0.95
    by_form = {entry.form: entry for entry in entries}
    for entry in doubted:
        usual = by_form.get(entry.form.capitalize(), entry)
        if entry.form.islower() and usual.form in right:
            usual.count, entry.count = usual.count + entry.count, -1
    entries[:] = (entry for entry in entries if entry.count >= 0)
    return set(map(str.lower, right | capitalised))


def _without_doubtful(
    entries: list[Entry], right: set[str], corpus: Corpus, tokenizer: Tokenizer, was_checked: bool
) -> list[Entry]:
    """The misspelt ones stay, and are marked."""
    usual: dict[str, str] = {}
    counts: dict[str, float] = defaultdict(float)
    for entry in entries:
        counts[usual.setdefault(entry.form.lower(), entry.form)] += entry.count
    words = sum(part.words for part in corpus.parts)
    unattested = {
        e.form for e in entries if e.listed_share and e.count - e.listed_share * words < _FEW / 2
    }
    misspelt, doubtful = judge_unlisted(counts, right, unattested, corpus, tokenizer, was_checked)
    for entry in entries:
        # An acronym is another word: `IM`.
        entry.misspelt = usual[entry.form.lower()] in misspelt and not entry.form.isupper()
        entry.is_listed = entry.form.lower() in right
    return [entry for entry in entries if usual[entry.form.lower()] not in doubtful]


def _add_frequencies(
    entries: list[Entry],
    shares: dict[str, float],
    words: int,
    language: Language,
    checked: dict[str, str] | None,
    right: set[str],
) -> None:
    """`checked` has the right form of listed words that the texts lack, if a checker was asked."""
    # What a checker turns down is mostly names, and is guessed from the like in the texts.
    models = {e.form: e.count for e in entries if not (checked and e.form.lower() in right)}
    seen = {form: count for form, count in models.items() if count > 1 or checked}
    guesser = FormGuesser(seen, language.capital_nouns or bool(checked))
    by_word = defaultdict(list)
    for entry in entries:
        by_word[entry.form.casefold()].append(entry)
    least = sorted(shares.values())[-min(len(shares), _MOST_UNCHECKED)] if checked else 0
    for word, share in shares.items():
        forms = by_word[word.casefold()]
        if checked and word in checked:
            form = checked[word]
            forms = [Entry(form, 0, 0.95 if form[0].isupper() else 0.02)]
            entries += forms
        elif not forms:
            is_foreign = language.letters and set(language.letters).isdisjoint(word)
            if share < least or is_foreign:
                continue
            form, capital_share = guesser.guess(word)
            forms.append(Entry(form, 0, capital_share))
            entries += forms
        total = sum(entry.count for entry in forms)
        for entry in forms:
            part = share * (entry.count / total if total else 1)
            entry.listed_share += part
            entry.count += part * words


def _natural_forms(
    forms: list[tuple[int, int, str]], total: float, lower_share: float
) -> list[Entry]:
    """One word's forms, judged by how it is written inside a sentence."""
    (most, _, usual), *others = sorted(forms, reverse=True)
    inside = most + sum(count for count, _, _ in others)
    entries = []
    capitals = most * usual[0].isupper()
    for count, _, form in others:
        share = lower_share if form.islower() else _CAPITAL_FORM_SHARE
        if count >= max(_SECOND_FORM_COUNT, share * inside):
            entries.append(Entry(form, count, 1.0 if form[0].isupper() else 0.005))
        else:
            most += count
            capitals += count * form[0].isupper()
    expected = 0.95 if usual[0].isupper() else 0.05
    rest = total - sum(entry.count for entry in entries)
    share = max(0.005, (capitals + expected) / (most + 1))
    return [Entry(usual, rest, share, has_own_case=bool(inside)), *entries]
