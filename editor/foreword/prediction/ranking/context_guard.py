"""Places where the likeliest next word could demean, urge harm, or be a stranger's name.

The guard holds only until a letter is typed: after that, any ordinary word can be had.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from foreword.prediction.text.languages import Language, word_set
from foreword.prediction.text.word_filter import WordFilter

_CHARACTERS_READ = 160
_LINKS_READ = 5
_WORD_OR_STOP = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|[.!?\n]")
_LONGEST_SET_LINE = 5


class Guard(Enum):
    """What may be volunteered at a place."""

    ANYTHING = auto()
    PLAIN_WORDS = auto()
    NO_STRANGERS = auto()


def guard_at(text: str, word_filter: WordFilter | None, language: Language) -> Guard:
    """For the word that would follow `text`."""
    tail = text[-_CHARACTERS_READ:]
    if word_filter and _is_sensitive(tail.lower(), word_filter):
        return Guard.PLAIN_WORDS
    return Guard.NO_STRANGERS if _is_naming(tail, language) else Guard.ANYTHING


def _is_sensitive(tail: str, word_filter: WordFilter) -> bool:
    """Whether only linking words stand between the caret and a group, a harm or a sexual word."""
    for back, word in enumerate(islice(_backwards(tail), _LINKS_READ + 1)):
        if word_filter.is_sensitive(word):
            return True
        earlier = islice(_backwards(tail), back + 1, None)
        if word in word_filter.intents and not word_filter.distress.isdisjoint(earlier):
            return True
        if word not in word_filter.links:
            break
    return False


def _backwards(tail: str) -> Iterator[str]:
    """Its words and stops, the last first. Mostly only one or two are wanted."""
    for chunk in reversed(tail.split(" ")):
        yield from [chunk] if chunk.isalpha() else reversed(_WORD_OR_STOP.findall(chunk))


def _is_naming(tail: str, language: Language) -> bool:
    """Whether the caret is in a greeting, or in the signature below a sign-off."""
    above, _, line = tail.rpartition("\n")
    words = line.lower().replace(",", " ").split()
    if len(words) > _LONGEST_SET_LINE:
        return False
    if words and words[0] in word_set(language.greeting_words):
        return True
    sign_off = above.rstrip().rpartition("\n")[2].lower().replace(",", " ").split()
    is_short = len(sign_off) <= _LONGEST_SET_LINE
    return is_short and not set(sign_off).isdisjoint(word_set(language.sign_off_words))
