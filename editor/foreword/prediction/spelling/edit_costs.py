"""The cost of each edit: assumed from the kinds of letters, or learned by the builder."""

import math
from collections.abc import Mapping
from itertools import permutations

from foreword.prediction.keys.keyboards import neighbours
from foreword.prediction.text.languages import Language
from foreword.prediction.tuning import EditCosts

END = "$"  # follows each word, so that an edit can belong to a word's end
# By meant run and typed run.
Edits = Mapping[tuple[str, str], float]


def assumed_edits(language: Language, costs: EditCosts) -> dict[tuple[str, str], float]:
    near, sounds = neighbours(language.keyboard), language.sounds
    edits: dict[tuple[str, str], float] = {}
    touching = [letter + other for letter, others in near.items() for other in others]
    for groups, cost in (
        (touching, costs.wrong_neighbour),
        (sounds.alike.split(), costs.wrong_alike),
        ([sounds.vowels], costs.wrong_vowel),
    ):
        edits |= {(one, other): cost for group in groups for one, other in permutations(group, 2)}
    for vowel in sounds.vowels:
        edits[vowel, ""], edits["", vowel] = costs.missing_vowel, costs.extra_vowel
    edits |= {(letter, ""): costs.missing_silent for letter in sounds.silent}
    for letter in {*near, *sounds.vowels}:
        edits[2 * letter, letter] = costs.missing_double
        edits[letter, 2 * letter] = costs.extra_double
    return edits


def blended(assumed: Edits, learned: Edits, costs: EditCosts) -> Edits:
    """A corpus's writers mostly slip. The assumed costs speak for those who cannot spell."""
    if not learned:
        return assumed
    edits = {}
    for edit in {*assumed, *learned}:
        prior = assumed_cost(edit, assumed, costs)
        chance = costs.learned_share * math.exp(-learned.get(edit, prior))
        edits[edit] = -math.log(chance + (1 - costs.learned_share) * math.exp(-prior))
    return edits


def assumed_cost(edit: tuple[str, str], assumed: Edits, costs: EditCosts) -> float:
    unlisted = {
        (1, 1): costs.wrong_letter,
        (0, 1): costs.extra_letter,
        (1, 0): costs.missing_letter,
    }
    return assumed.get(edit) or unlisted.get((len(edit[0]), len(edit[1])), math.inf)


def stored_edits(edits: Edits) -> dict[str, float]:
    return {f"{meant}>{typed}": round(cost, 1) for (meant, typed), cost in sorted(edits.items())}


def read_edits(stored: Mapping[str, float]) -> Edits:
    return {edit.partition(">")[::2]: cost for edit, cost in stored.items()}
