"""Reweighs candidates by the words after the caret, for a writer who goes back to revise."""

from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.ranking.candidates import Candidate
from foreword.prediction.text.caret import rest_of_word
from foreword.prediction.text.tokens import is_word, placed

# How many words are weighed, and by how many tokens after them.
CANDIDATES = 40
_TOKENS = 2
_CHARACTERS_READ = 60


def following_tokens(model: Model, typed: str, after: str) -> tuple[int, ...]:
    """The ids of the next tokens on the line, if a word comes first."""
    tokens = model.tokenizer.tokens(following_text(model, typed, after))[1 : _TOKENS + 1]
    return tuple(model.token_id(*place) for place in placed(tokens, previous=""))


def following_text(model: Model, typed: str, after: str) -> str:
    """What will follow the word on its line, with a space, if that starts with a word."""
    line = after[:_CHARACTERS_READ].partition("\n")[0]
    if typed and (rest := rest_of_word(line)):
        # Either the caret is inside a word, or a new one is being put before another.
        is_another = model.knows(rest) and len(rest) > 2 and not model.knows(typed + rest)
        line = line if is_another else line[len(rest) :]
    first = model.tokenizer.tokens(line)[1:2]
    return f" {line.strip()}" if first and is_word(first[0]) else ""


def fitted(
    words: list[Candidate], model: Model, context: tuple[int, ...], following: tuple[int, ...]
) -> list[Candidate]:
    """Best first, by P(word | before) x P(after | before, word), with the same total score."""
    weighed = []
    for found in words:
        word = found.word if found.word < len(model.vocabulary) else UNKNOWN_ID
        # The next word again is never what is missing.
        fit, before = float(word != following[0] or word == UNKNOWN_ID), (*context, word)
        for token in following:
            fit *= model.trie.terms(before[1 - model.trie.order :]).probability(token)
            before = (*before, token)
        weighed.append(found._replace(score=found.score * fit))
    scale = sum(found.score for found in words) / (sum(found.score for found in weighed) or 1)
    best_first = sorted((found for found in weighed if found.score > 0), reverse=True)
    return [found._replace(score=found.score * scale) for found in best_first]
