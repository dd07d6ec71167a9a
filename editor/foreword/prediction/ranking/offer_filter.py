"""Which words may be offered to this user, and after how many typed letters."""

import math
from collections.abc import Sequence
from functools import lru_cache

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.model.word_list import WordList
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.text.tokens import without_possessive
from foreword.prediction.text.word_filter import WordFilter


class OfferFilter:
    """The word filter, the misspellings and the user's dictionary, as of one moment."""

    def __init__(
        self,
        model: Model,
        topics: Sequence[Overlay],
        corrector: Corrector,
        word_filter: WordFilter,
        profile: Profile,
    ) -> None:
        self._model, self._corrector, self._word_filter = model, corrector, word_filter
        self._overlays = (*model.overlays, *topics)
        self._dictionary, self._forgotten = profile.dictionary, profile.forgotten
        # A model without word lists is of its user's own texts, and all in it is theirs.
        self._has_junk = model.has_dictionary or bool(model.header["frequency_lists"])
        # None for a user who wants offensive words too.
        self.word_filter = None if self._dictionary.offers_offensive else word_filter
        self.letters_needed = lru_cache(maxsize=30_000)(self._letters_needed)
        self.entry = lru_cache(maxsize=30_000)(self._entry)

    def is_current(self, profile: Profile) -> bool:
        return profile.dictionary is self._dictionary and profile.forgotten is self._forgotten

    def may_correct_to(self, form: str, is_first: bool = True) -> bool:
        """A guarded word is never a correction, and an awkward one only as the first choice."""
        is_awkward = not is_first and self.word_filter and self.word_filter.is_awkward(form)
        return self.letters_needed(form) <= 1 and not is_awkward

    def _entry(self, words: WordList, row: int) -> tuple[str, str, float]:
        """A word of the model's: its form, that in lower case, and the letters that it needs."""
        form = words.form(row)
        return form, form.lower(), self._letters_needed(form, words.misspelt.item(row))

    def _letters_needed(self, form: str, misspelt: bool | None = None) -> float:
        """How much of a word must be typed before it is offered. Infinite if it never is."""
        dictionary, lower = self._dictionary, form.lower()
        stem = without_possessive(lower)
        if lower in dictionary.never or stem in dictionary.never:
            return math.inf
        if lower in dictionary.added_in_lower_case:
            return 0
        is_forgotten = stem in self._forgotten and not self._model.knows(form)
        if self._has_junk and self._word_filter.is_junk(form):
            return math.inf
        if is_forgotten or (self._is_misspelt(form) if misspelt is None else misspelt):
            return math.inf
        return self.word_filter.letters_needed(form) if self.word_filter else 0

    def _is_misspelt(self, form: str) -> bool:
        is_term = any(form.lower() in overlay.terms for overlay in self._overlays)
        return not is_term and self._corrector.is_misspelt(form)
