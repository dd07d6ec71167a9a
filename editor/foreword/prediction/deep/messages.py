"""What the predictor and the network's process say to each other."""

from pathlib import Path
from typing import NamedTuple

from foreword.prediction.model.columns import Floats
from foreword.prediction.model.model_file import Columns
from foreword.prediction.tuning import Tuning


class Opening(NamedTuple):
    """The first message to the network's process: what it needs of the model."""

    folder: Path
    vocabulary: Columns
    rare: Columns
    rare_shares: Floats
    frequencies: Floats
    tuning: Tuning


class Letters(NamedTuple):
    """What is typed of the word that was last asked about, and the text on its line after it."""

    typed: str = ""
    key: str = ""
    own_rows: tuple[int, ...] = ()  # of the writer's own words that it starts
    after: str = ""
    fitting: tuple[int, ...] = ()  # the ids of the words that the n-grams find to fit before that


class Question(NamedTuple):
    """A request to rescore the distribution of a new word."""

    text: str  # up to the word's start
    probabilities: Floats  # by the n-grams, for each id of the lexicon
    case_neutral: bool
    capital: bool  # whether the word will be given one
    letters: Letters = Letters()
    # The lexicon's words beyond the vocabulary: how many of the earlier ones stay, and the rest.
    own_words_kept: int = 0
    new_own_words: tuple[str, ...] = ()


class Comparison(NamedTuple):
    """A request for the log-probabilities of some wordings of a sentence."""

    wordings: tuple[str, ...]


Message = Opening | Question | Letters | Comparison
