"""Puts the place at the caret into the messages that the network is asked with."""

from foreword.prediction.adaptation.distribution import NextWordDistribution
from foreword.prediction.adaptation.lexicon import OwnWords
from foreword.prediction.deep.messages import Letters, Question
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.ranking import right_context
from foreword.prediction.ranking.candidates import Candidates
from foreword.prediction.text.caret import Caret
from foreword.prediction.text.context_window import RECENT_CHARACTERS
from foreword.prediction.text.tokens import normalise

_PROPOSED = 5  # words that the n-grams find to fit the text after the caret


def about_word(
    earlier: str, text: str, caret: Caret, capital: bool, plain: NextWordDistribution
) -> Question:
    """`earlier` is the end of the writer's last documents."""
    start = len(text) - len(caret.typed)
    read = earlier + text[max(0, start - RECENT_CHARACTERS) : start] + " " * caret.needs_space
    return Question(read[-RECENT_CHARACTERS:], plain.of_words(), caret.case_neutral, capital)


def about_letters(
    caret: Caret, after: str, own: OwnWords, candidates: Candidates, plain: NextWordDistribution
) -> Letters:
    model, typed = candidates.model, caret.typed
    key = model.tokenizer.key(normalise(typed)) if typed else ""
    own_rows = tuple(own.starting_with(key).tolist()) if key else ()
    if not (following := right_context.following_tokens(model, typed, after)):
        return Letters(typed, key, own_rows)
    sources = candidates.sources(plain)
    words = candidates.completing(typed, key, caret.case_neutral, sources, right_context.CANDIDATES)
    best = right_context.fitted(words, model, plain.context.known, following)[:_PROPOSED]
    fitting = tuple(found.word for found in best if found.word != UNKNOWN_ID)
    return Letters(typed, key, own_rows, right_context.following_text(model, typed, after), fitting)
