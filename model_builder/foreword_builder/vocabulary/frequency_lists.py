"""Word-frequency lists, which widen the vocabulary of a small corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from foreword.documents.errors import DocumentError
from foreword.documents.prose.lists.word_counts import read_word_counts
from foreword.documents.prose.members import list_members
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.tokens import Tokenizer, is_word
from foreword_builder.errors import BuildError
from foreword_builder.recipe import FrequencyList

_ENDINGS = range(7, 2, -1)
_LEAST_WITH_ENDING = 3


def read_frequencies(
    lists: Sequence[FrequencyList], language: str, tokenizer: Tokenizer
) -> dict[str, float]:
    """Each word's share of running text, times its list's weight."""
    shares: defaultdict[str, float] = defaultdict(float)
    for listing in lists:
        entries = list(
            _from_wordfreq(language, listing.wordfreq) if listing.wordfreq else _from_file(listing)
        )
        total = sum(count for _, count in entries) or 1
        for text, count in entries:
            if len(tokens := tokenizer.chunk(text)) == 1 and is_word(tokens[0]) and count > 0:
                shares[tokens[0]] += listing.weight * count / total
    # A list that parts words at an apostrophe has `qu` for a word.
    elided = tokenizer.language.elided.split()
    return {word: share for word, share in shares.items() if word not in elided}


def _from_wordfreq(language: str, most: int) -> Iterator[tuple[str, float]]:
    import wordfreq  # Slow to import.

    try:
        frequencies = wordfreq.get_frequency_dict(base_code(language))
    except LookupError as error:
        raise BuildError(f"No wordfreq list for {language}: {error}") from error
    return iter(list(frequencies.items())[:most])


def _from_file(listing: FrequencyList) -> Iterator[tuple[str, float]]:
    try:
        for member in list_members(listing.path, lambda _: None):
            with member.open() as (stream, _):
                yield from read_word_counts(stream)
    except DocumentError as error:
        raise BuildError(str(error)) from error


class FormGuesser:
    """A guesser of capitals and `ß`, which frequency lists lack, from like words."""

    def __init__(self, counts: Mapping[str, float], capital_nouns: bool) -> None:
        self._capitals: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        self._sharp: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for form in counts if capital_nouns else ():
            lower = form.lower()
            for length in _ENDINGS:
                self._capitals[lower[-length:].casefold()][form[0].isupper()] += 1
            for match in re.finditer("ß|ss", lower):
                self._sharp[
                    lower[max(0, match.start() - 3) : match.start()]
                    + "|"
                    + lower[match.end() :][:1]
                ][match[0]] += 1

    def guess(self, word: str) -> tuple[str, float]:
        """The form, and how often it has a capital."""
        if not (word.islower() and self._capitals):
            return word, 0.95 if word[0].isupper() else 0.15
        votes = (self._capitals.get(word[-length:]) for length in _ENDINGS)
        vote = next((v for v in votes if v and v.total() >= _LEAST_WITH_ENDING), Counter([True]))
        share = (vote[True] + 0.5) / (vote.total() + 1)
        form = re.sub("ss", self._sharp_or_double, word)
        return form.capitalize() if share > 0.5 else form, share

    def _sharp_or_double(self, match: re.Match[str]) -> str:
        word = match.string
        vote = self._sharp.get(
            word[max(0, match.start() - 3) : match.start()] + "|" + word[match.end() :][:1]
        )
        return "ß" if vote and vote["ß"] > vote["ss"] else "ss"
