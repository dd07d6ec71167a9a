"""Second pass: numbers the chosen words, and renumbers the corpus by them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.columns import Floats, Scores, nest
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.respelling import Phonetics
from foreword.prediction.model.sounds import SoundIndex
from foreword.prediction.model.word_list import FIRST_MARKS, UNKNOWN_ID, WordList
from foreword.prediction.text.tokens import Tokenizer, is_word
from foreword_builder.corpus.places import Places
from foreword_builder.corpus.reading import Corpus
from foreword_builder.errors import BuildError
from foreword_builder.recipe import Recipe
from foreword_builder.scratch import Scratch, Spool
from foreword_builder.vocabulary.endings import pack_endings
from foreword_builder.vocabulary.entries import Entry, choose_entries
from foreword_builder.vocabulary.formation import pack_formation
from foreword_builder.vocabulary.spelling import learned_edits, variety_columns, with_pronunciations

# Words may take this part of the model's size, at about this many bytes each.
_SHARE_OF_SIZE = 0.55
_BYTES_PER_WORD = 16
_LEAST_MISSPELT, _LEAST_MISSPELT_IN_PLAIN_LANGUAGES = 0.3, 5


@dataclass
class Vocabulary:
    """The chosen words, and the text as their ids."""

    columns: Columns
    forms: list[str]
    sources: list[Spool]
    counts: NDArray[np.int64]  # for each source and id
    dev_counts: NDArray[np.int64]
    listed_shares: Floats
    edits: list[dict[str, float]]  # the error model's

    def with_listed(self, probabilities: Floats) -> Floats:
        """Mixed with the frequency lists, if there are any."""
        mixed: Floats = (probabilities + self.listed_shares) / (1 + self.listed_shares.sum())
        return mixed


def choose_vocabulary(
    corpus: Corpus, recipe: Recipe, tokenizer: Tokenizer, scratch: Scratch
) -> Vocabulary:
    places = Places(corpus.spellings, scratch)
    counts = places.counts(corpus.blocks())
    entries = choose_entries(corpus, counts.reshape(-1, 2), recipe, tokenizer)
    edits = learned_edits(entries, corpus, counts.reshape(-1, 2).sum(axis=1), tokenizer)
    # A rare misspelling is known by its look. It needs a place only if it looks like a right word.
    least = _LEAST_MISSPELT if recipe.endings else _LEAST_MISSPELT_IN_PLAIN_LANGUAGES
    entries = _within_limits([e for e in entries if not e.misspelt or e.count >= least], recipe)
    room = min(recipe.vocabulary - len(FIRST_MARKS), sum(entry.count >= 1 for entry in entries))
    common = [*(Entry(mark, np.inf, 0) for mark in FIRST_MARKS), *entries[:room]]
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

    rare = [e for e in entries[room:] if is_word(e.form) and e.form.lower() not in known]
    rare_columns = _pack(rare, tokenizer)
    rare_counts = np.array([entry.count for entry in rare])
    rare_shares = rare_counts / max(1, counts[ids == UNKNOWN_ID].sum(), rare_counts.sum())
    every = common + rare
    offered = [number for number, e in enumerate(every) if is_word(e.form) and not e.misspelt]
    offered.sort(key=lambda number: -every[number].count)
    phonetics = Phonetics(tokenizer.language.sounds)
    keys = [*words.keys, *WordList(rare_columns).keys]
    sounds = with_pronunciations(phonetics.respell(keys), common, recipe, tokenizer)
    columns = (
        nest("vocabulary", common_columns)
        | nest("rare", rare_columns)
        | nest("rare_shares", Scores.pack(rare_shares))
        | nest("sounds", SoundIndex.pack(sounds, offered, phonetics))
    )
    columns |= nest("varieties", variety_columns(recipe, tokenizer))
    if recipe.endings:
        right = {
            keys[number] for number in offered if every[number].is_listed or not recipe.checkers
        }
        columns |= nest("formation", pack_formation(words.keys, right, tokenizer.language))
        forms = ([entry.form for entry in some] for some in (common, rare))
        columns |= nest("endings", pack_endings(corpus, counts.reshape(-1, 2).sum(axis=1), *forms))
    corpus.spellings.clear()
    listed_shares = np.array([entry.listed_share for entry in common], np.float32)
    listed_shares[UNKNOWN_ID] = sum(entry.listed_share for entry in rare)

    text = [places.renumbered(part.tokens, ids, len(common)) for part in corpus.parts]
    dev = [places.renumbered(part.dev, ids, len(common)) for part in corpus.parts]
    return Vocabulary(
        columns,
        [entry.form for entry in common],
        [spool for spool, _ in text],
        np.array([counts for _, counts in text]),
        np.array([counts for _, counts in dev]),
        listed_shares,
        edits,
    )


def _within_limits(entries: list[Entry], recipe: Recipe) -> list[Entry]:
    del entries[int(recipe.max_size_mb * 1e6 * _SHARE_OF_SIZE / _BYTES_PER_WORD) :]
    covered = np.cumsum([entry.count * is_word(entry.form) for entry in entries])
    if not covered.any():
        raise BuildError("No word is left: lower min_word_count or raise the size")
    if recipe.coverage < 1:
        del entries[covered.searchsorted(recipe.coverage * covered[-1]) + 1 :]
    return entries


def _pack(entries: list[Entry], tokenizer: Tokenizer) -> Columns:
    """Sorts `entries` into the order of their ids."""
    keys = [tokenizer.key(entry.form) for entry in entries]
    # They come commonest first, and the forms of one key stay so.
    order = sorted(range(len(entries)), key=keys.__getitem__)
    entries[:] = map(entries.__getitem__, order)
    return WordList.pack(
        [entry.form for entry in entries],
        list(map(keys.__getitem__, order)),
        np.array([entry.capital_share for entry in entries], np.float32),
        [entry.misspelt for entry in entries],
    )
