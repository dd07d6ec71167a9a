"""Reads one of wordfreq's lists, and undoes what it can of that list's folding and noise."""

import re
import unicodedata
from collections import Counter
from itertools import islice

import regex
import wordfreq

from foreword.prediction.text.languages import language_from
from foreword.prediction.text.more_languages import ListedLanguage, more_languages
from foreword.prediction.text.tokens import Tokenizer

_MOST_WORDS = 250_000
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'\p{L}[\p{L}\p{M}]*)?")
_RAREST_LETTER = 1e-5
# So many times commoner in the language that all lists borrow from, a word is of that language.
_BORROWED = 30
_LEAST_BORROWED_RATE = 1e-4
# So many times rarer than with its accents, a word is that one typed in haste.
_HASTY = 12
# A short word is more often another word by chance.
_SHORT, _HASTY_IF_SHORT = 3, 30


def read_word_rates(code: str, listed: ListedLanguage) -> dict[str, float]:
    """Each word's share of running text, commonest first."""
    lenders = wordfreq.get_frequency_dict(more_languages().borrowed_from, "small")
    mends = [rule.split(">") for rule in listed.mends.split()]
    unwanted = re.compile(listed.unwanted)
    rates: dict[str, float] = {}
    for folded, rate in islice(wordfreq.get_frequency_dict(code).items(), _MOST_WORDS):
        word = unicodedata.normalize("NFC", folded)
        for pattern, replacement in mends:
            word = re.sub(pattern, replacement, word)
        is_borrowed = lenders.get(word, 0) > max(_BORROWED * rate, _LEAST_BORROWED_RATE)
        is_borrowed &= len(word) >= _SHORT
        if _WORD.fullmatch(word) and not (is_borrowed or unwanted.match(word)):
            rates.setdefault(word, rate)
    return _without_hasty(_in_own_alphabet(rates), Tokenizer(language_from(code, listed.rules)))


def _in_own_alphabet(rates: dict[str, float]) -> dict[str, float]:
    letters: Counter[str] = Counter()
    for word, rate in rates.items():
        for letter in word:
            letters[letter] += round(rate * 1e9)
    script, least = _script(letters.most_common(1)[0][0]), _RAREST_LETTER * letters.total()
    own = {"'"} | {x for x, count in letters.items() if count >= least and _script(x) == script}
    return {word: rate for word, rate in rates.items() if own.issuperset(word)}


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _without_hasty(rates: dict[str, float], tokenizer: Tokenizer) -> dict[str, float]:
    best: dict[str, float] = {}
    for word, rate in rates.items():
        best.setdefault(tokenizer.key(word), rate)
    return {
        word: rate
        for word, rate in rates.items()
        if rate * (_HASTY if len(word) > _SHORT else _HASTY_IF_SHORT) > best.get(word.casefold(), 0)
    }
