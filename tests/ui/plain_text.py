"""The editor's rules for changing text, on a plain string: what the monkey checks it against."""

from copy import copy

from foreword.prediction import (
    Change,
    Typing,
    continue_list,
    drop_repeated_marker,
    end_list,
    language_for,
)
from foreword.prediction.text.fences import fenced_spans


class PlainText:
    def __init__(self, text=""):
        self.text = self.first = text
        self.start = self.stop = 0
        self._earlier, self._undone = [], []
        self._typing = Typing()
        # Where the caret stood after the last pick or a key that followed it, and after the pick.
        self._following_pick = self._picked_at = None
        self._supplied, self._supplied_at = "", 0  # the last list marker, and its line's start

    @property
    def before(self):
        return self.text[: self.start]

    @property
    def selected(self):
        return self.text[self.start : self.stop]

    @property
    def has_just_picked(self):
        return self._picked_at == (self.start, self.stop)

    def become(self, text, caret=0):
        self._earlier.append(self.text)
        self._undone.clear()
        self.text, self.start, self.stop = text, caret, caret
        self._interrupt()

    def put(self, new, back=0, on=0):
        start = self.start - back
        self.become(self.text[:start] + new + self.text[self.stop + on :], start + len(new))

    def type(self, key):
        if change := self._list_change(key):
            self.put(change.text, change.back)
            return
        if self._following_pick == (self.start, self.stop) and (key.isprintable() or key == "\n"):
            self._apply(self._typing.key(key))
        else:
            self.put(key)
        if key == "\n":
            self._continue_list()

    def compose(self):
        self._interrupt()
        if self.selected:
            self.put("")

    def delete(self, back=0, on=0):
        if back and (change := self._list_change("\b")):
            self.put("", change.back)
        elif self.selected:
            self.put("")
        elif back <= self.start and self.stop + on <= len(self.text):
            self.put("", back, on)

    def accept(self, word, typed, shown, language):
        """Letters after the caret go if they are the word's own, which only `shown` can tell."""
        assert self.before.endswith(typed) and not self.selected
        if self._following_pick != (self.start, self.stop):
            self._typing.interrupt()
        line, after, earlier = self.before.rpartition("\n")[2], self.text[self.stop :], self._typing
        for inserts in (False, True):
            self._typing = copy(earlier)
            change = self._typing.pick(
                line, len(typed), word, after[:80], language_for(language), inserts=inserts
            )
            if (
                self.text[: self.start - change.back] + change.text + after[change.forward :]
                == shown
            ):
                break
        self._apply(change)
        self._picked_at = self._following_pick

    def undo(self, shown):
        """Qt merges keys into one step as it sees fit, so any earlier text will do."""
        self._interrupt()
        self._undone.append((self.text, self._earlier))
        texts = [*self._earlier, self.text]
        if shown in texts:
            self.text, self._earlier = shown, texts[: len(texts) - 1 - texts[::-1].index(shown)]

    def redo(self):
        self._interrupt()
        self.text, self._earlier = self._undone.pop()

    def _list_change(self, key):
        if key not in ("\n", " ", "\b"):
            return None
        supplied, self._supplied = self._supplied, ""
        above, line = f"\n{self.before}".split("\n")[-2:]
        if self.selected:
            return None
        if key == "\n":
            ends_line = self.text[self.stop : self.stop + 1] in ("", "\n")
            return end_list(line, above) if ends_line and not self._is_fenced(self.start) else None
        if supplied and line.startswith(supplied) and self.start - len(line) == self._supplied_at:
            typed = line.removeprefix(supplied)
            if key == " ":
                return drop_repeated_marker(supplied, typed)
            return None if typed else Change(len(line), "")
        return None

    def _continue_list(self):
        above, line, _ = f"\n{self.before}".split("\n")[-3:]
        after = self.text[self.stop :].partition("\n")[0]
        change = continue_list(line, above, after, is_code=self._is_fenced(self.start - 1))
        self._supplied, self._supplied_at = change.text, self.start
        if any(change):
            self.put(change.text, on=change.forward)

    def _is_fenced(self, place):
        return any(start <= place <= stop for start, stop in fenced_spans(self.text))

    def _interrupt(self):
        self._following_pick = self._picked_at = None

    def _apply(self, change):
        if any(change):
            self.put(change.text, change.back, change.forward)
        self.start = self.stop = self.start + change.step
        self._following_pick, self._picked_at = (self.start, self.stop), None
