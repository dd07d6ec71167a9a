"""Derives a language's rules from its list of words."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice, pairwise

from foreword.prediction.text.languages import Language, language_from
from foreword.prediction.text.more_languages import ListedLanguage, more_languages
from foreword.prediction.text.tokens import Tokenizer

_STOP_WORDS = 50
_WORDS_READ = 20_000
_RAREST_SHORT_WORD = 5e-4
_VOWEL_LEAD = 0.3


def derive_rules(code: str, listed: ListedLanguage, rates: Mapping[str, float]) -> Language:
    """Those that `listed` gives take the place of derived ones."""
    given = {"name": listed.name, **listed.rules}
    key = Tokenizer(language_from(code, given)).key
    keys = list(map(key, islice(rates, _WORDS_READ)))
    vowels = set(given.get("sounds", {}).get("vowels") or _vowels(keys))
    consonants = sorted(set("".join(keys)) - vowels)
    sounds = {"vowels": "".join(sorted(vowels)), "consonants": " ".join(consonants)}
    derived = {
        "letters": "".join(sorted(set("".join(rates)) - {"'"})),
        "stop_words": " ".join(islice(rates, _STOP_WORDS)),
        "short_words": " ".join(
            word for word, rate in rates.items() if len(word) == 1 and rate >= _RAREST_SHORT_WORD
        ),
        "punctuation": {"clitics": "*"},
    }
    joined = {
        "filter": more_languages().filter + given.get("filter", ""),
        "sounds": sounds | given.get("sounds", {}),
    }
    return language_from(code, derived | given | joined)


def _vowels(words: list[str]) -> set[str]:
    """By Sukhotin's algorithm: a vowel stands beside consonants more than beside vowels."""
    beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word in words:
        for one, other in pairwise(word):
            if one != other:
                beside[one][other] += 1
                beside[other][one] += 1
    leads = {letter: neighbours.total() for letter, neighbours in beside.items()}
    vowels = set()
    while likely := [x for x, lead in leads.items() if lead > _VOWEL_LEAD * beside[x].total()]:
        vowels.add(vowel := max(likely, key=leads.__getitem__))
        del leads[vowel]
        for letter in leads:
            leads[letter] -= 2 * beside[letter][vowel]
    return vowels
