"""Whether a word that the model lacks is formed as right words are. No list holds them all."""

from bisect import bisect_left
from collections.abc import Iterator

from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import extract

from foreword.prediction.model.formation import SHORTEST_PART, TAIL_LENGTHS
from foreword.prediction.model.ngram_model import Model

_SHORTEST_STEM, _LONGEST_ENDING = 5, 5
_MOST_PARTS = 3
_STEM_LETTERS = 3  # that must have been seen before the ending


def is_well_formed(model: Model, key: str) -> bool:
    """As another form of a known word, or as a compound."""
    return _is_inflection(model, key) or _is_compound(model, key)


def mended_compounds(model: Model, word: str) -> Iterator[str]:
    """Compounds that it would be but for one slip in one part."""
    key, words = model.tokenizer.key(word), model.vocabulary
    if not (model.formation and model.tokenizer.language.compound_links):
        return
    firsts = model.formation.first_parts
    for at in range(_SHORTEST_STEM, len(word) - _SHORTEST_STEM + 1):
        first, last = map(model.tokenizer.key, (word[:at], word[at:]))
        if len(key) == len(word) and _is_key(model, last):
            for near, _, _ in extract(first, list(firsts), scorer=OSA.distance, score_cutoff=1):
                # Keys have lost their accents, so the writer's letters stay where they can.
                yield _edited(word[:at], first, near) + word[at:]
        if first in firsts:
            rows = words.starting_with(last[:2])
            for _, _, row in extract(last, words.keys[rows], scorer=OSA.distance, score_cutoff=1):
                if not words.misspelt[rows.start + row]:
                    yield word[:at] + words.form(rows.start + row).lower()


def _edited(written: str, key: str, new_key: str) -> str:
    same = Prefix.similarity(key, new_key)
    rest = Postfix.similarity(key[same:], new_key[same:])
    return written[:same] + new_key[same : len(new_key) - rest] + written[len(key) - rest :]


def _is_inflection(model: Model, key: str) -> bool:
    if not model.endings:
        return False
    stem = _longest_known_start(model, key)
    if stem < max(_SHORTEST_STEM, len(key) - _LONGEST_ENDING):
        return False
    length = max(TAIL_LENGTHS.start, len(key) - stem + _STEM_LETTERS)
    return not model.formation or model.formation.ends_words(key[-length:])


def _is_compound(model: Model, key: str, parts: int = _MOST_PARTS) -> bool:
    for at in range(len(key) - SHORTEST_PART, 1, -1) if parts > 1 else ():
        if _is_first_part(model, key[:at]):
            rest = key[at:]
            if _is_key(model, rest) or _is_inflection(model, rest):
                return True
            if at >= SHORTEST_PART and _is_compound(model, rest, parts - 1):
                return True
    return False


def _is_first_part(model: Model, first: str) -> bool:
    usual, links = (
        model.formation.first_parts if model.formation else {},
        model.tokenizer.language.compound_links,
    )
    if first in usual:
        return True
    # A word that is known to take a link needs it.
    lacks_link = any(first + link in usual for link in links)
    is_long = len(first) > SHORTEST_PART
    return (
        is_long
        and not lacks_link
        and any(_is_key(model, first.removesuffix(link)) for link in links)
    )


def _is_key(model: Model, key: str) -> bool:
    """A short rare word is too easily met by chance."""
    lists = (model.vocabulary, model.rare)[: 1 + (len(key) > SHORTEST_PART + 1)]
    return len(key) > 2 and any(not w.misspelt[row] for w in lists for row in w.with_key(key))


def _longest_known_start(model: Model, key: str) -> int:
    longest = 0
    for words in (model.vocabulary, model.rare):
        at = bisect_left(words.keys, key)
        for row in range(max(0, at - 2), min(len(words), at + 2)):
            if not words.misspelt[row]:
                longest = max(longest, Prefix.similarity(key, words.keys[row]))
    return longest
