"""Mixes the network's probabilities of whole words into the n-grams' distribution.

One step scores the first token of every word. Further steps read on for the leading words only.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.adaptation.distribution import Rescoring, Step
from foreword.prediction.deep.context import ROOM, context_tokens
from foreword.prediction.deep.first_tokens import FirstTokens, spelled
from foreword.prediction.deep.lookahead import PhraseLookahead
from foreword.prediction.deep.messages import Letters, Opening, Question
from foreword.prediction.deep.network import Network, Path, Tokens, log_probability, tree_size
from foreword.prediction.deep.new_words import finished_word
from foreword.prediction.deep.pieces import Pieces
from foreword.prediction.deep.whole_words import Entry, Spellings, WholeWords
from foreword.prediction.model.columns import Floats
from foreword.prediction.model.word_list import UNKNOWN_ID, WordList

# The least that a word is taken to be written with a capital, or without.
_LEAST_CASE_SHARE = 0.004
_CAPITAL_IF_NEUTRAL = 0.5
_SLOTS = 5
_FITTED, _TOKENS_AFTER = 4, 3  # leading words, and the tokens after the caret that they must fit


@dataclass
class _Place:
    """One word's question, and what the network has made of it so far."""

    question: Question
    context: Tokens
    words: WholeWords
    steps: dict[int, list[Step]] = field(default_factory=dict)
    fits: dict[tuple[int, int], float] = field(default_factory=dict)  # by list and row
    new_words: dict[str, float] = field(default_factory=dict)


class NeuralRescorer:
    """A rescorer of the n-grams' distribution by the network's."""

    def __init__(self, network: Network, opening: Opening) -> None:
        self._network, self._tuning = network, opening.tuning
        self._pieces = Pieces(network)
        self._vocabulary = vocabulary = WordList(opening.vocabulary, is_seldom_read=True)
        self._rare_list = rare = WordList(opening.rare, is_seldom_read=True)
        self._first_own = len(vocabulary)
        self._words, self._rare = FirstTokens(network, vocabulary), FirstTokens(network, rare)
        self._rare_shares = opening.rare_shares
        self._rare_totals = {
            way: self._totals(self._rare.of(*way), self._rare_shares)
            for way in product((False, True), repeat=2)
        }
        is_lower = np.array([vocabulary.form(word).islower() for word in range(len(vocabulary))])
        shares = vocabulary.capital_shares(slice(None))
        self._capital_shares = is_lower * shares.clip(_LEAST_CASE_SHARE, 0.5)
        self._lookahead = PhraseLookahead(network, self._words, opening.frequencies, self._tuning)
        self._place: _Place | None = None

    def refine(self, question: Question) -> Rescoring | None:
        """For a new word."""
        self._words.replace_from(question.own_words_kept, question.new_own_words)
        context, self._place = context_tokens(self._network, question.text), None
        if not len(context):
            # The first place has huge activations, and in 8 bits its own output is far off.
            return Rescoring(question.probabilities)
        self._place = _Place(question, context, self._by_first_tokens(question, context))
        self._read_on(self._place, question.letters)
        return self._answer(self._place)

    def narrow(self, letters: Letters) -> Rescoring | None:
        """For more letters of the same word. None if they change nothing."""
        place = self._place
        return self._answer(place) if place and self._read_on(place, letters) else None

    def _by_first_tokens(self, question: Question, context: Tokens) -> WholeWords:
        spaced, capital, first_own = question.text.endswith(" "), question.capital, self._first_own
        usual = question.probabilities[: len(self._words)].copy()
        unknown = usual.item(UNKNOWN_ID)
        # Each word is two: as its place would have it, and in the other case.
        if capital:
            other = usual[:first_own] * np.float32(_LEAST_CASE_SHARE)
        elif question.case_neutral:
            other = usual[:first_own] * np.float32(_CAPITAL_IF_NEUTRAL) * (self._capital_shares > 0)
        else:
            other = usual[:first_own] * self._capital_shares
        usual[:first_own] -= other
        lists = (
            (self._words, capital, usual),
            (self._words, not capital, other),
            (self._rare, capital, self._rare_shares * np.float32(unknown)),
        )
        tokens = [words.of(spaced, case)[: len(chances)] for words, case, chances in lists]
        totals = self._totals(tokens[0], usual) + self._totals(tokens[1], other)
        totals += self._rare_totals[spaced, capital] * unknown
        # A lone space starts a few words, but it is nearly always that of a number.
        first = self._network.after(context) * ~self._pieces.is_blank[:-1]
        first *= totals.sum() / (float(first @ (totals > 0)) + 1e-30)
        ratios = np.append(first / (totals + np.float32(1e-12)), np.float32(1))
        parts = [
            Spellings(
                partial(_spelled, words, spaced, case),
                firsts,
                chances,
                chances * ratios.take(firsts),
                slice(0, 0),
            )
            for (words, case, chances), firsts in zip(lists, tokens, strict=True)
        ]
        return WholeWords(parts, self._pieces, first, totals, self._tuning.deep_share)

    def _read_on(self, place: _Place, letters: Letters) -> bool:
        """Whether anything has changed."""
        words, tuning = place.words, self._tuning
        self._choose_rows(words.parts, letters)
        has_capital = letters.typed[:1].isupper() and not place.question.capital
        leaders = words.leaders(tuning.deep_leaders if letters.typed else _SLOTS, has_capital)
        phrase = self._phrase_start(leaders)
        phrase = None if phrase and phrase.row in place.steps else phrase
        paths = [self._pieces.path(phrase.text)] if phrase else []
        most = tuning.deep_tokens_a_letter if letters.typed else tuning.deep_tokens_a_word
        for path in words.unread(leaders):
            paths += [path] * (tree_size([*paths, path]) <= most)
        if paths:
            words.following |= self._network.branches(place.context, paths)
        if phrase:
            place.steps[phrase.row] = self._lookahead.steps(
                np.append(place.context, paths[0]), words.following[paths[0]]
            )
        words.rescore()
        fitted = False
        if letters.after:
            leaders = [*words.leaders(_FITTED, has_capital), *map(words.entry, letters.fitting)]
            fitted = self._fit(place, letters, leaders)
        return self._finish(place, letters, words.leaders(1, has_capital)) | fitted | bool(paths)

    def _choose_rows(self, parts: Sequence[Spellings], letters: Letters) -> None:
        usual, other, rare = parts
        if not letters.key:
            for part in parts:
                part.rows = slice(0, len(part.by_ngrams))
            return
        other.rows = rows = self._vocabulary.starting_with(letters.key)
        own = np.array(letters.own_rows, np.intp) + self._first_own
        usual.rows = np.append(np.arange(rows.start, rows.stop), own[own < len(usual.by_ngrams)])
        rare.rows = self._rare_list.starting_with(letters.key)

    def _phrase_start(self, leaders: list[Entry]) -> Entry | None:
        """The best word, if it is so far ahead that what follows it is worth a slot."""
        if not leaders or leaders[0].part:
            return None
        best, displaced = leaders[0], leaders[_SLOTS - 1].score if len(leaders) >= _SLOTS else 0
        is_ahead = best.score > self._tuning.deep_phrase_lead * displaced
        return best if is_ahead and len(self._pieces.path(best.text)) < ROOM // 8 else None

    def _fit(self, place: _Place, letters: Letters, leaders: list[Entry]) -> bool:
        """Weighs the leaders by how well the text after the caret follows each."""
        after = self._pieces.path(letters.after)[:_TOKENS_AFTER]
        paths: dict[Entry, Path] = {}
        for entry in leaders:
            path = self._pieces.path(entry.text) + after
            if tree_size([*paths.values(), path]) <= ROOM:
                paths[entry] = path
        if all((entry.part, entry.row) in place.fits for entry in paths):
            return False
        following = self._network.branches(place.context, [path[:-1] for path in paths.values()])
        logs = [log_probability(following, path, len(path) - len(after)) for path in paths.values()]
        chances = np.exp(logs)
        mean = np.average(chances, weights=[entry.score + 1e-30 for entry in paths])
        fits = (chances / mean) ** self._tuning.deep_fit_power
        place.fits.update(
            zip(((entry.part, entry.row) for entry in paths), fits.tolist(), strict=True)
        )
        return True

    def _finish(self, place: _Place, letters: Letters, best: list[Entry]) -> bool:
        tuning, typed = self._tuning, letters.typed
        if len(typed) < tuning.deep_finish_from or not typed.isalpha():
            return False
        is_listed = best and best[0].score > tuning.deep_finish_below
        if is_listed or any(word.startswith(typed) and word != typed for word in place.new_words):
            return False
        start = spelled(typed, place.question.text.endswith(" "), capital=False)
        found = finished_word(
            self._network, self._pieces, place.context, start, tuning.deep_finish_least
        )
        if found:
            place.new_words[found[0]] = found[1] * tuning.deep_finish_below
        return bool(found)

    def _answer(self, place: _Place) -> Rescoring:
        mixed = [place.words.mixed(part) for part in place.words.parts]
        for (part, row), fit in place.fits.items():
            mixed[part][row] *= fit
        usual, other, rare = mixed
        words, capital = place.question.probabilities.copy(), place.question.capital
        words[: len(usual)] = usual
        if capital:
            words[: self._first_own] += other
        rare /= words[UNKNOWN_ID] + np.float32(1e-30)
        return Rescoring(words, rare, None if capital else other, place.steps, place.new_words)

    def _totals(self, tokens: NDArray[np.int32], weights: Floats) -> Floats:
        return np.bincount(tokens, weights, self._network.size + 1)[:-1].astype(np.float32)


def _spelled(words: FirstTokens, spaced: bool, capital: bool, row: int) -> str:
    return spelled(words.form(row), spaced, capital)
