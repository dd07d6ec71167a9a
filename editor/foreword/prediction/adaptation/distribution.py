"""How likely each word is to come next, at one place in a text."""

from dataclasses import dataclass, field

from foreword.prediction.model.columns import Floats

# A token that likely comes next, and how likely.
Step = tuple[str, float]


@dataclass(eq=False, slots=True)
class NextWordDistribution:
    words: Floats  # for each id of the lexicon
    rare: Floats | None = None  # of the unknown token's probability; as in the model if None
    # Only deep suggestions know these: the vocabulary's words with a capital that they do not
    # usually have, and what follows some words.
    capitalised: Floats | None = None
    steps: dict[int, list[Step]] = field(default_factory=dict)
