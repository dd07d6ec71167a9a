"""How likely a word is to be written as it stands: on purpose, or for each of its rivals."""

import math

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.spelling.rivals import Rivals
from foreword.prediction.spelling.word_formation import is_well_formed
from foreword.prediction.text.inflection import shares_stem
from foreword.prediction.tuning import Proofreading

_SHORT = 5
_RARE = 1e-5  # a rate
_WITH_APOSTROPHE = 0.05  # of the uses of a stem
_OTHER_WORD = 0.3  # of the caution against another form of the same
_ENDING = 3  # letters

# A token, and whether a capital on it may be owed to its place.
Written = tuple[str, bool]


class Channel:
    """The noisy channel for finished words: the error model, and what it knows nothing of."""

    def __init__(self, model: Model, tuning: Proofreading) -> None:
        self._model, self._tuning, self._language = model, tuning, model.tokenizer.language

    def costs(self, token: str, is_right: bool, rivals: Rivals) -> list[float]:
        """Of writing `token` for each rival, whatever their capitals."""
        tuning, lower = self._tuning, token.lower()
        key = self._model.tokenizer.key(lower)
        edits = (rivals.costs - tuning.same_sound_bonus * rivals.sound_the_same).tolist()
        # Where only accents or apostrophes differ. They are left out more often than put in.
        by_marks = tuning.missing_mark_cost if lower == key else tuning.wrong_mark_cost
        if is_right:
            costs = [self._for_word(key, *rival) for rival in zip(rivals.keys, edits, strict=True)]
        else:
            # A form that no list has is no slip for one that a list happens to have.
            is_formed = self._language.caution and is_well_formed(self._model, key)
            stem, more = (
                key[:-_ENDING],
                tuning.other_form_weight * self._language.caution * is_formed,
            )
            costs = [
                cost * tuning.non_word_edit_weight
                + more * (1 if other.startswith(stem) else _OTHER_WORD)
                for other, cost in zip(rivals.keys, edits, strict=True)
            ]
        return [
            by_marks if other == key else c for other, c in zip(rivals.keys, costs, strict=True)
        ]

    def trust(self, token: str) -> float:
        """The log-odds that a right word has over and above what the n-grams give it."""
        rarity = max(0, math.log(_RARE / self._model.rate(token)))
        return self._language.caution + self._tuning.rarity_trust * rarity

    def case_cost(self, word: Written, form: str) -> float:
        """Of writing `form` with the capitals that `word` has."""
        token, is_neutral = word
        cost = self._tuning.capital_cost
        if token.islower():
            return cost * (form[1:2].isalpha() and sum(map(str.isupper, form[:2])))
        if is_neutral or token.partition("'")[0] == "I":
            return cost * form[1:].isupper()
        may_be_noun = self._model.tokenizer.language.capital_nouns
        return self._tuning.name_cost * (not may_be_noun) + cost * form.islower()

    def own_log(self, word: Written) -> float:
        """The log-probability of writing it on purpose, over and above that of its token."""
        model, tuning, token = self._model, self._tuning, word[0]
        if (known := model.token_id(*word)) != UNKNOWN_ID:
            if model.vocabulary.misspelt[known]:
                return -tuning.known_misspelling_cost
            return -self.case_cost(word, model.vocabulary.form(known)) * token.islower()
        stem, share = model.stem(token), model.rare_share(token)
        if stem != token and model.is_right(stem):
            by_stem = model.rate(stem) * _WITH_APOSTROPHE / model.frequencies.item(UNKNOWN_ID)
            share = max(share, by_stem)
        if share:
            is_wrong = not model.is_right(token)
            return (
                tuning.context_weight * math.log(share) - is_wrong * tuning.known_misspelling_cost
            )
        if stem.islower():
            cost = tuning.new_word_cost + tuning.new_word_letter_cost * len(token)
        else:
            cost = tuning.new_name_cost + tuning.new_name_letter_cost * len(token)
            cost += tuning.opening_name_cost * word[1]
        is_formed = is_well_formed(model, model.tokenizer.key(stem))
        return -min(cost, tuning.well_formed_cost if is_formed else cost)

    def _for_word(self, key: str, other: str, edit_cost: float) -> float:
        tuning = self._tuning
        if key[:2] == other[:2] and shares_stem(key, other, self._language):
            return tuning.missing_ending_cost if len(other) > len(key) else tuning.wrong_ending_cost
        # A short word is near many others, and a wrong word more often lacks a letter.
        cost = tuning.wrong_word_cost + tuning.edit_weight * edit_cost
        cost += tuning.short_word_cost * max(0, _SHORT - len(key))
        return cost + tuning.extra_letter_cost * (len(other) < len(key))
