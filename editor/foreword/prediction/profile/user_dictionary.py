"""What the writer has decided about words, as opposed to what was learned."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from foreword.prediction.profile.store import check_texts


@dataclass(frozen=True)
class UserDictionary:
    """The words that the user added or banned, their snippets, and their switches."""

    added: frozenset[str] = frozenset()  # offered even if they look misspelt or offensive
    never: frozenset[str] = frozenset()  # in lower case
    snippets: Mapping[str, str] = field(default_factory=dict)  # by trigger, in lower case
    paused: bool = False
    offers_offensive: bool = False

    def to_stored(self) -> dict[str, Any]:
        return {
            "added": sorted(self.added),
            "never": sorted(self.never),
            "snippets": dict(self.snippets),
            "paused": self.paused,
            "offers_offensive": self.offers_offensive,
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        added, never, snippets = stored["added"], stored["never"], dict(stored["snippets"])
        check_texts([*added, *never, *snippets, *snippets.values()])
        switches = bool(stored["paused"]), bool(stored["offers_offensive"])
        return cls(frozenset(added), frozenset(never), snippets, *switches)

    def without(self, word: str) -> Self:
        """With no trace of `word` among the added and the never-suggested, in any case."""
        lower = word.lower()
        added = frozenset(other for other in self.added if other.lower() != lower)
        return replace(self, added=added, never=self.never - {lower})

    def merged(self, other: "UserDictionary") -> Self:
        return replace(
            self,
            added=self.added | other.added,
            never=self.never | other.never,
            snippets={**other.snippets, **self.snippets},
        )
