"""The varieties of a language's spelling: each word's form in one, and which one a text is in."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from foreword.prediction.model.columns import section, unpack_strings
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.text.casing import as_typed

CHARACTERS_READ, _PIECE = 3000, 500
_WORD = re.compile(r"[^\W\d_]{3,}")
# In words of evidence.
_USUAL_LEAD, _LOCALE_LEAD, _MOST_FROM_PROFILE = 0.5, 1.25, 2.5
# To leave a letter out may be a mistake, so that says less.
_LEFT_OUT = 0.4
_LEAST_RESTORED_SHARE = 0.03  # of the uses without the letter

Votes = dict[str, float]


class Varieties:
    """One model's varieties. Any thread may use it."""

    def __init__(self, model: Model) -> None:
        self._model, self._rules = model, model.tokenizer.language.varieties
        self.codes = list(self._rules)
        self._replaced = [rules.replaces for rules in self._rules.values() if rules.replaces]
        self.form = lru_cache(maxsize=20_000)(self._form)
        self._vote = lru_cache(maxsize=20_000)(self._find_vote)
        self._voters = lru_cache(maxsize=64)(self._find_voters)

    def of_locale(self, locale: str) -> str | None:
        """`GB` for `en-GB` or `en_AU`."""
        region = locale.replace("-", "_").partition("_")[2].upper()
        named = (c for c, one in self._rules.items() if region in (c.upper(), *one.regions.split()))
        return next(named, None)

    def text(self, text: str, variety: str | None) -> str:
        return _WORD.sub(lambda word: self.form(word[0], variety), text) if variety else text

    def votes(self, words: Iterable[str]) -> Votes:
        """Each distinct word has one vote."""
        votes: Votes = dict.fromkeys(self.codes, 0)
        for variety, weight in sorted(filter(None, map(self._vote, set(words)))):
            votes[variety] += weight
        return votes

    def infer(self, text: str, end: int, in_profile: Votes, locale: str) -> str | None:
        """By the text up to `end`, the profile and the locale. None if there are no varieties."""
        if not self.codes:
            return None
        # In fixed pieces, so that while one types only the last is read again.
        edges = range(max(0, end - CHARACTERS_READ) // _PIECE * _PIECE, end, _PIECE)
        starts = [text.find(" ", edge, end) + 1 or end if edge else 0 for edge in edges]
        pieces = (text[start:stop] for start, stop in pairwise([*starts, end]))
        votes = self.votes(chain.from_iterable(map(self._voters, pieces)))
        most = max(1, *in_profile.values())
        votes[self.codes[0]] += _USUAL_LEAD
        for code, count in in_profile.items():
            votes[code] += count * min(1, _MOST_FROM_PROFILE / most)
        if local := self.of_locale(locale):
            votes[local] += _LOCALE_LEAD
        return max(votes, key=votes.__getitem__)

    @cached_property
    def _spellings(self) -> dict[str, dict[str, str]]:
        """For each variety, its own spelling of the others' words."""
        return {
            code: dict(pair.partition(" ")[::2] for pair in unpack_strings(column))
            for code, column in section("varieties", self._model.columns).items()
        }

    def _form(self, form: str, variety: str | None) -> str:
        if not (rules := self._rules.get(variety or "")):
            return form
        if rules.replaces:
            old, new = rules.replaces
            return form.replace(old, new).replace(old.upper(), new.upper())
        stem, mark, rest = form.partition("'")
        lower = stem.lower()
        own = self._spellings.get(variety or "", {}).get(lower)
        if rules.restores and lower not in rules.distinct.split():
            fuller, rate = self._with_letter(lower), self._model.rate
            own = fuller if fuller and rate(fuller) > _LEAST_RESTORED_SHARE * rate(lower) else None
        return as_typed(own, stem, False, is_correction=True) + mark + rest if own else form

    def _with_letter(self, lower: str) -> str | None:
        """The right word that this one is, but for a letter that some variety does without."""
        model = self._model
        for old, new in self._replaced:
            for words in (model.vocabulary, model.rare) if new in lower else ():
                for row in words.with_key(model.tokenizer.key(lower)):
                    form = words.form(row).lower()
                    if old in form and form.replace(old, new) == lower and not words.misspelt[row]:
                        return form
        return None

    def _find_voters(self, text: str) -> tuple[str, ...]:
        return tuple(filter(self._vote, text.split()))

    def _find_vote(self, chunk: str) -> tuple[str, float] | None:
        # A name is spelled the same everywhere: `Labour`, `Pearl Harbor`.
        is_noun = self._model.tokenizer.language.capital_nouns
        if not (found := _WORD.search(chunk)) or not (found[0].islower() or is_noun):
            return None
        word = found[0].lower()
        keeping = [code for code in self.codes if self.form(word, code) == word]
        if len(keeping) == 1:
            return keeping[0], _LEFT_OUT if self._rules[keeping[0]].replaces else 1
        if self._replaced and self._with_letter(word) and not self._model.is_right(found[0]):
            return next(code for code, rules in self._rules.items() if rules.replaces), _LEFT_OUT
        return None
