"""Counts the presses of a one-finger writer, from a first start to a letter in another program.

    python tests/benchmarks/letters.py [LETTER...]

It needs Xvfb, openbox and xdotool. The letters in letters/ are model-written. Each is written with
an empty profile and without deep suggestions. Shift, Ctrl and Alt each count as a press.

The writer makes no slips, sees only the page and the bar, and takes a word as soon as it shows.
They hold Shift for every name, and leave the capital of a sentence or of `I` to Foreword.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from pick_typist import WORD
from ui.desktop import Desktop, wait_for

_FIELD = """
import pathlib
from PySide6.QtWidgets import QApplication, QPlainTextEdit
application, field = QApplication([]), QPlainTextEdit(windowTitle="Field")
field.textChanged.connect(lambda: pathlib.Path("delivered").write_text(field.toPlainText()))
field.show()
application.exec()
"""
_SHIFTED = '~!@#$%^&*()_+{}|:"<>?'  # on a US keyboard
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bDr)[.?!]\s+\Z")


class Typist:
    """A writer at the real window, who counts each press."""

    def __init__(self, desktop):
        self._desktop, self.presses = desktop, Counter()
        desktop.environment["FOREWORD_HOME"] = str(desktop.folder / "home")
        command = [sys.executable, Path(__file__).with_name("watched_editor.py")]
        self._editor = desktop.spawn(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        wait_for(lambda: self.look() or self.bar)

    def look(self, after_presses=0):
        self._editor.stdin.write(b"%d\n" % after_presses)
        self._editor.stdin.flush()
        seen = json.loads(self._editor.stdout.readline())
        self.page, self.bar = seen["page"], seen["bar"]

    def press(self, key, purpose, *, is_watched=True):
        self._desktop.xdotool("key", key)
        self.presses[purpose] += (count := len(key.split("+")))
        if is_watched:
            self.look(count)

    def type(self, character):
        if character in " \n":
            self.press("space" if character == " " else "Return", "spaces and Enter")
            return
        is_shifted = character.isupper() or character in _SHIFTED
        self._desktop.xdotool("type", "--", character)
        self.presses["letters" if character.isalpha() else "digits and marks"] += 1
        self.presses["Shift"] += is_shifted
        self.look(1 + is_shifted)

    def write(self, letter):
        at = 0
        for word in WORD.finditer(letter):
            if word.start() >= at:  # Or a phrase has brought it.
                at = self._write_up_to_end_of(word, letter, at)
        for character in letter[at:]:
            self.type(character)

    def _write_up_to_end_of(self, word, letter, at):
        """Returns how much of the letter is now written."""
        start = word.start()
        gap = letter[at:start]
        follows_pick = self.page.endswith(" ")
        if follows_pick:
            gap = gap.removeprefix(" ")
        for character in gap.removesuffix(" "):
            self.type(character)
        if gap.endswith(" "):
            # A pick parts itself from a mark. So does any letter, after a pick and its comma.
            if gap != " " and (end := self._pick(letter, start)):
                return end
            if not (follows_pick and gap == ", "):
                self.type(" ")
        gets_capital = _SENTENCE_END.search(letter, 0, start) or re.match(r"I\b", word[0])
        for character in word[0].lower() if gets_capital else word[0]:
            if end := self._pick(letter, start):
                return end
            self.type(character)
        # A pick costs no more than the space, and brings the capital.
        is_spaced = letter[word.end() : word.end() + 1] == " "
        if (is_spaced or not self.page.endswith(word[0])) and (end := self._pick(letter, start)):
            return end
        return word.end()

    def _pick(self, letter, start):
        """Takes the longest suggestion that is right, and returns where it ends."""
        right = [
            text
            for text in self.bar
            if letter.startswith(text, start)
            and not re.match(r"[\w']", letter[start + len(text) :])
        ]
        if not right:
            return None
        self.press(self.bar[best := max(right, key=len)], "picks")
        return start + len(best)


def count_presses(letter, desktop):
    desktop.spawn([sys.executable, "-c", _FIELD])
    wait_for(lambda: desktop.title == "Field")
    typist = Typist(desktop)
    for key in ("F6", "space", "Escape"):  # To the welcome, its first box, and back.
        typist.press(key, "the welcome")
    typist.write(letter)
    typist.press("F11", "delivery")
    typist.press("alt+Tab", "delivery", is_watched=False)
    wait_for(lambda: desktop.title == "Field")
    typist.press("ctrl+v", "delivery", is_watched=False)
    field = desktop.folder / "delivered"
    delivered = wait_for(lambda: field.exists() and field.read_text())
    if delivered != letter:
        sys.exit(f"The field holds another text:\n{delivered}")
    return typist.presses


def main():
    for path in map(Path, sys.argv[1:] or sorted(Path(__file__).parent.glob("letters/*.txt"))):
        letter = path.read_text(encoding="utf-8").rstrip()
        with tempfile.TemporaryDirectory() as folder, closing(Desktop(Path(folder))) as desktop:
            presses = count_presses(letter, desktop)
        total = presses.total()
        print(
            f"{path.stem}: {total} presses for {len(letter)} characters, {total / len(letter):.1%}"
        )
        print("   ", ", ".join(f"{count} {purpose}" for purpose, count in presses.most_common()))


if __name__ == "__main__":
    main()
