"""What the predictor returns."""

from typing import Literal, NamedTuple

Kind = Literal["word", "correction", "phrase", "snippet", "literal"]


class Suggestion(NamedTuple):
    """What a slot offers. Its `text` replaces everything from `start` to the caret."""

    text: str
    start: int
    score: float
    kind: Kind = "word"
