"""How this writer types: how often a key goes wrong, and whether they read the bar."""

from dataclasses import asdict, astuple, dataclass
from typing import Annotated, Any, Self

from msgspec import Meta

from foreword.prediction.tuning import Tuning
from foreword.storage.versioned import checked

_Count = Annotated[float, Meta(ge=0, lt=1e9)]
# The counts halve with every so many letters, since hands and habits change.
_HALF_LIFE = 5000


@dataclass(frozen=True)
class TypingRecord:
    """Counts of letters and slips, and of wanted words that were shown and that were typed past."""

    letters: _Count = 0
    slips: _Count = 0
    shown_first: _Count = 0
    missed_first: _Count = 0
    shown_later: _Count = 0  # in any slot but the first
    missed_later: _Count = 0

    def to_stored(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        return checked(cls, stored)

    def then(self, later: TypingRecord) -> Self:
        fading = 0.5 ** (later.letters / _HALF_LIFE)
        pairs = zip(astuple(self), astuple(later), strict=True)
        return type(self)(*(old * fading + new for old, new in pairs))

    def slip_rate(self, tuning: Tuning) -> float:
        """The chance that a letter goes wrong."""
        prior = tuning.prior_letters
        return min(0.3, (self.slips + tuning.prior_slip_rate * prior) / (self.letters + prior))

    def overlooks(self, tuning: Tuning) -> tuple[float, float]:
        """The chance of typing past the wanted word: in the first slot, and in another."""
        prior = tuning.prior_glances
        return (
            min(1, (self.missed_first + prior) / (self.shown_first + prior)),
            min(1, (self.missed_later + prior) / (self.shown_later + prior)),
        )
