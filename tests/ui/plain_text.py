"""The editor's rules for changing text, on a plain string: what the monkey checks it against."""

import re

_ATTACHED = set(",.;:!?…)]}”’'-/")


class PlainText:
    def __init__(self, text=""):
        self.text = self.first = text
        self.start = self.stop = 0
        self._earlier, self._undone = [], []
        # What the last edit left just before the caret, and where.
        self._left, self._left_at = "", None

    @property
    def before(self):
        return self.text[: self.start]

    @property
    def selected(self):
        return self.text[self.start : self.stop]

    def become(self, text, caret=0, left=""):
        self._earlier.append(self.text)
        self._undone.clear()
        self.text, self.start, self.stop = text, caret, caret
        self._left, self._left_at = left, (caret, caret)

    def put(self, new, back=0, on=0, left=""):
        start = self.start - back
        self.become(self.text[:start] + new + self.text[self.stop + on :], start + len(new), left)

    def type(self, key):
        left = self._left if self._left_at == (self.start, self.stop) else ""
        closes = key == '"' and self.before.rpartition("\n")[2].count('"') % 2
        if left == "its own space" and (key in _ATTACHED or key == "\n" or closes):
            self.put(key, back=1, left="a hyphen" if key == "-" else "")
        elif left == "a hyphen" and key == " ":
            self.put(" - ", back=1)
        elif left.endswith("space") and key == " ":
            self._left = ""
        else:
            self.put(key)

    def compose(self):
        self._left = ""
        if self.selected:
            self.put("")

    def delete(self, back=0, on=0):
        if self.selected:
            self.put("")
        elif back <= self.start and self.stop + on <= len(self.text):
            self.put("", back, on)

    def accept(self, word, typed, shown):
        """Letters after the caret go if they are the word's own, which only `shown` can tell."""
        assert self.before.endswith(typed) and not self.selected
        after = self.text[self.stop :]
        tail = re.match(r"(?:['’]?[^\W\d_])*", after[:80])[0] if typed else ""
        for gone in (tail, ""):
            rest = after[len(gone) :]
            space = "" if rest[:1] in {" ", '"', *_ATTACHED} else " "
            head = self.before.removesuffix(typed) + word + space
            if head + rest == shown:
                break
        steps_over = rest.startswith(" ")
        left = "its own space" if space else "a space" if steps_over else ""
        self.become(head + rest, len(head) + steps_over, left)

    def undo(self, shown):
        """Qt merges keys into one step as it sees fit, so any earlier text will do."""
        self._left = ""
        self._undone.append((self.text, self._earlier))
        texts = [*self._earlier, self.text]
        if shown in texts:
            self.text, self._earlier = shown, texts[: len(texts) - 1 - texts[::-1].index(shown)]

    def redo(self):
        self._left = ""
        self.text, self._earlier = self._undone.pop()
