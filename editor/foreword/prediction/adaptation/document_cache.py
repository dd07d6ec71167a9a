"""The open document near the caret as an array of word ids, kept in step with its text."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from foreword.prediction.adaptation.lexicon import Lexicon
from foreword.prediction.model.columns import Ids
from foreword.prediction.model.word_list import LINE_ID
from foreword.prediction.profile.user_ngrams import LONGEST_CONTEXT
from foreword.prediction.text.context_window import CHARACTERS_AFTER, window_start
from foreword.prediction.text.learnable import learnable_line
from foreword.prediction.text.tokens import LINE, Tokenizer, placed

# Empty lines leave no token, so only the start of a document has several LINEs in a row.
DOCUMENT_START = (LINE_ID,) * LONGEST_CONTEXT
_TOUCHING = re.compile(r"\A\S*\s*")


class DocumentCache:
    """A cache language model: the ids of the text around the caret."""

    def __init__(self, lexicon: Lexicon, tokenizer: Tokenizer) -> None:
        self._lexicon, self._tokenizer = lexicon, tokenizer
        self._line_ids = lru_cache(maxsize=4096)(self._ids_of_line)
        # Where the window starts, and its first whole chunk.
        self._window = self._start = 0
        self._before = self._after = ""
        self._last_token = LINE
        # The text after the caret comes first, so that typing only ever appends.
        self._ids = array("i", DOCUMENT_START)
        self.ids: Ids = np.array(self._ids)
        self.first_before = len(self._ids)

    def follow(self, text: str, end: int, after: str) -> Ids | None:
        """Take the whole chunks in `text[:end]`. Returns the ids added, or None if all are new."""
        after = after[:CHARACTERS_AFTER]
        known = self._start + len(self._before)
        if (
            known <= end
            and window_start(end) == self._window
            and after == self._after
            and text.startswith(self._before, self._start)
        ):
            count = len(self._ids)
            if known < end:
                self._append(text[known:end])
            return self.ids[count:]

        self._window = self._start = window_start(end)
        self._before, self._after, self._last_token = "", after, LINE
        self._ids = array("i")
        # A word at either cut may be only part of one.
        whole_words = after.rpartition(" ")[0] if len(after) == CHARACTERS_AFTER else after
        for line in _TOUCHING.sub("", whole_words).split("\n"):
            self._ids += self._line_ids(line, LINE)[0]
            self._end_line()
        self._ids += array("i", DOCUMENT_START)
        self.first_before = len(self._ids)
        if self._start:
            self._start = text.find(" ", self._start, end) + 1 or self._start
        self._append(text[self._start : end])
        return None

    def numbered(self, tokens: Sequence[str], previous: str | None = None) -> list[int]:
        places = placed(tokens, previous or self._last_token)
        return [self._lexicon.id_of(*place) for place in places]

    def continuations(self, context: Sequence[int]) -> list[Ids]:
        """The words that followed the last one, two and more tokens of `context`."""
        ids = self.ids
        found = []
        following = (ids[LONGEST_CONTEXT - 1 : -1] == context[-1]).nonzero()[0]
        following += LONGEST_CONTEXT
        while len(following):
            found.append(ids.take(following))
            if len(found) == LONGEST_CONTEXT:
                break
            distance = len(found) + 1
            following = following[ids.take(following - distance) == context[-distance]]
        return found

    def _append(self, text: str) -> None:
        self._before += text
        *lines, last = text.split("\n")
        for line in lines:
            self._ids += self._line_ids(line, self._last_token)[0]
            self._end_line()
        ids, self._last_token = self._ids_of_line(last, self._last_token)
        self._ids += ids
        self.ids = np.array(self._ids)

    def _end_line(self) -> None:
        self._last_token = LINE
        if self._ids and self._ids[-1] != LINE_ID:
            self._ids.append(LINE_ID)

    def _ids_of_line(self, line: str, previous: str) -> tuple[array[int], str]:
        tokens = learnable_line(line, self._tokenizer)
        return array("i", self.numbered(tokens, previous)), tokens[-1] if tokens else previous
