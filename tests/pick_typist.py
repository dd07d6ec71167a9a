"""Types a paragraph with a pick wherever one is right, through the rules that the editor uses."""

import re

from foreword.prediction import Typing, language_for

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
# A space that a typist may leave to the editor: after a stop or a closing mark that follows a word.
AFTER_PUNCTUATION = re.compile(r"(?<=[^\W\d_])[\"”»“)*]*[,.;:!?]+[\"”»“)*]* (?=[^\W\d_])")


class Page:
    def __init__(self, language="en"):
        self.text, self._typing, self._language = "", Typing(), language_for(language)

    def key(self, key):
        self._apply(self._typing.key(key))

    def pick(self, text, typed):
        self._apply(self._typing.pick(self.text, typed, text, "", self._language))

    def _apply(self, change):
        self.text = self.text[: len(self.text) - change.back] + change.text


def type_paragraph(paragraph, predictor, language, *, spaces):
    """The text that comes out. The typist never types the space that a pick brings."""
    page, at, picked_to = Page(language), 0, -1
    ends = {word.end() for word in WORD.finditer(paragraph)}
    word_at = {
        place: word
        for word in WORD.finditer(paragraph)
        for place in range(word.start(), word.end() + 1)
    }
    left_out = () if spaces else {gap.end() - 1 for gap in AFTER_PUNCTUATION.finditer(paragraph)}
    while at < len(paragraph):
        if at != picked_to and (word := word_at.get(at)):
            typed = at - word.start()
            right = [
                s
                for s in predictor.suggest(page.text)
                if len(page.text) - s.start == typed
                and paragraph.startswith(s.text.lstrip(), word.start())
                and word.start() + len(s.text.lstrip()) in ends
            ]
            if best := max(right, key=lambda s: len(s.text), default=None):
                page.pick(best.text, typed)
                at = picked_to = word.start() + len(best.text.lstrip())
                continue
        if not (paragraph[at] == " " and (at == picked_to or at in left_out)):
            page.key(paragraph[at])
        at += 1
    page.key("\n")
    return page.text.removesuffix("\n")
