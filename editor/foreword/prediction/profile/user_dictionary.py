"""What the writer has decided about words, as opposed to what was learned."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from foreword.prediction.profile.store import Word
from foreword.storage.versioned import checked


@dataclass(frozen=True)
class UserDictionary:
    """The words that the user added or banned, their snippets, and their switches."""

    added: frozenset[Word] = frozenset()  # offered even if they look misspelt or offensive
    never: frozenset[Word] = frozenset()  # in lower case
    snippets: dict[Word, Word] = field(default_factory=dict)  # by trigger, in lower case
    paused: bool = False
    offers_offensive: bool = False
    # New at each Forget or Erase All. Text that was typed under another must not be learned.
    erasure: str = ""

    @cached_property
    def added_in_lower_case(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.added))

    def to_stored(self) -> dict[str, Any]:
        return {
            "added": sorted(self.added),
            "never": sorted(self.never),
            "snippets": self.snippets,
            "paused": self.paused,
            "offers_offensive": self.offers_offensive,
            "erasure": self.erasure,
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        return checked(cls, stored)

    def without(self, word: str) -> Self:
        """With no trace of `word` among the added and the never-suggested, in any case."""
        lower = word.lower()
        added = frozenset(other for other in self.added if other.lower() != lower)
        return replace(self, added=added, never=self.never - {lower})

    def merged(self, other: UserDictionary) -> Self:
        return replace(
            self,
            added=self.added | other.added,
            never=self.never | other.never,
            snippets={**other.snippets, **self.snippets},
        )
