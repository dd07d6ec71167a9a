"""Where the space that came with a pick ends up, given the keys that follow it.

A pick brings a space, but only later keys show where that belongs: `soon` and `-` may become
`soon-ish`, `soon - so` or `soon -5`. So the keys since the pick are laid out afresh on each one,
until a word or a space settles it. No other space is ever added or removed.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from foreword.prediction.keys.punctuation import MARKDOWN, MarkRules, open_marks

_STOPS = ",.;:!?…"
_DASHES = "-–—/"
_APOSTROPHES = "'’"
_ALWAYS_CLOSING = ")]}%”’»›"
_NAMES_WITH_A_DOT = ("NET",)
_KEY_NAMES = ("Ctrl", "Alt", "Shift", "Cmd", "Command", "Control", "Option", "C")
_EMOTICON = re.compile(r"[:;]-?[()DP](?!\w)")
_QUOTE_THAT_CLOSES = re.compile(r"[\"'”“‘]+[,;.!?]?[ \n]")
_QUOTE_SO_FAR = re.compile(r"[\"'”“‘]+[,;.!?]?")
_LETTERS = re.compile(r"[^\W\d_]*")
_LONE_LETTER_AND_STOP = re.compile(r"(?<![\w'’])[^\W\d_]\.\Z")
_LONGEST_LINE_READ = 1500


class Layout(NamedTuple):
    """The text that follows a picked word, and whether later keys can still change it."""

    text: str
    is_settled: bool


@dataclass(frozen=True)
class AfterPick:
    """The state of the text from a pick until its space has found its place."""

    line: str  # up to the end of the picked word
    rules: MarkRules
    keys: str = ""

    def with_key(self, key: str) -> AfterPick:
        return replace(self, keys=self.keys + key)

    def layout(self) -> Layout:
        keys = self.keys
        if keys[:1] in ("", " ", "\n"):
            # A space from habit is not doubled, and no line ends in the pick's.
            return Layout(keys or " ", is_settled=bool(keys))
        line, at = self.line[-_LONGEST_LINE_READ:], 0
        while at < len(keys) and self._attaches(line + keys[:at], keys[at], is_first=not at):
            at += 1
        return self._after_marks(keys[:at], keys[at:])

    def _attaches(self, line: str, key: str, is_first: bool) -> bool:
        if key in self.rules.spaced:
            return False
        if key in _STOPS or (is_first and key in _APOSTROPHES):
            return True
        if key in _DASHES:
            return is_first or line[-1] in _DASHES + ":;.," or not line[-1].isalnum()
        if key.isalnum() or key.isspace():
            return False
        if is_first and (
            (key == "+" and self._word in _KEY_NAMES) or (key == "_" and self._is_shouted)
        ):
            return True
        closes = any(key in closers for closers in open_marks(line, self.rules))
        return closes or (key in _ALWAYS_CLOSING and key not in self.rules.quotes)

    def _after_marks(self, marks: str, rest: str) -> Layout:
        """`marks` have attached to the word, and `rest` has not."""
        whole = marks + rest
        is_unopened = ")" not in "".join(open_marks(self.line[-_LONGEST_LINE_READ:], self.rules))
        face = _EMOTICON.match(whole)
        if face and (is_unopened or ")" not in face[0]):
            return Layout(f" {whole}", is_settled=len(whole) > face.end())
        # No quotation opens with a space or a stop, so this closes one from an earlier line.
        if _QUOTE_THAT_CLOSES.match(rest):
            return Layout(whole, is_settled=True)
        if _QUOTE_SO_FAR.fullmatch(rest):
            return Layout(f"{marks} {rest}", is_settled=False)
        if not marks:
            return (
                self._after_spaced_mark(rest) if rest[0] in self.rules.spaced else _spaced("", rest)
            )
        if not rest:
            return Layout(marks, is_settled=False)
        if marks[-1] in _DASHES:
            return self._after_dash(marks, rest)
        is_joined = marks[-1] == "+" or (marks == "_" and not self._is_closing(marks))
        if rest[0] in " \n" or is_joined or (marks[-1] == "]" and rest[0] in "(["):
            return Layout(whole, is_settled=True)
        if marks in _APOSTROPHES and not self._is_closing(marks):
            return self._after_apostrophe(marks, rest)
        if marks in _APOSTROPHES and self._may_be_clitic(rest):
            return Layout(whole, is_settled=not rest.isalpha())
        if marks == ".":
            return self._after_full_stop(rest)
        if marks == ":" and self._takes_ending() and rest[0].islower():
            return Layout(whole, is_settled=True)
        return _spaced(marks, rest)

    def _after_spaced_mark(self, keys: str) -> Layout:
        marks = keys[: len(keys) - len(keys.lstrip(self.rules.spaced + _STOPS))]
        rest = keys[len(marks) :]
        gap = " " * bool(rest and rest[0] not in " \n)")
        return Layout(f" {marks}{gap}{rest}", is_settled=bool(rest))

    def _after_dash(self, marks: str, rest: str) -> Layout:
        stops = marks.rstrip(_DASHES)
        dash, word = marks[len(stops) :], self._word.lower()
        if stops == ":" and dash.startswith("/"):  # An address.
            return Layout(marks + rest, is_settled=True)
        if rest[0] == " " and marks == "-":
            return self._after_hyphen_and_space(rest[1:])
        is_minus = dash == "-" and rest[0].isdigit() and word not in self.rules.number_prefixes
        starts_path = dash == "/" and word in self.rules.before_paths
        # As in `Hin- und -weg`, but not `bread-and-butter`.
        hangs = word in self.rules.after_hanging_hyphen and self.line.endswith(f" {self._word}")
        is_option = dash == "--" and self._is_closing("`")
        stands_apart = (
            rest[0] == " "
            or (is_minus and self._word.islower())
            or starts_path
            or (hangs and dash == "-")
            or is_option
        )
        return Layout(stops + " " * stands_apart + dash + rest, is_settled=True)

    def _after_hyphen_and_space(self, rest: str) -> Layout:
        word = _leading_letters(rest)
        conjunctions = self.rules.after_hanging_hyphen
        if word == rest:
            return Layout(f" - {rest}", not any(one.startswith(rest) for one in conjunctions))
        # English sets a dash before `and` more often than it hangs a hyphen there.
        hangs = word in conjunctions and (
            not self.rules.number_prefixes or self._word.lower() in self.rules.number_prefixes
        )
        return Layout(f"- {rest}" if hangs else f" - {rest}", is_settled=True)

    def _after_apostrophe(self, mark: str, rest: str) -> Layout:
        word = self._word.lower()
        is_elision = word in self.rules.elided or (len(word) == 1 and word not in "aiáя")
        if is_elision or self.rules.clitics is None:
            return Layout(mark + rest, is_settled=True)
        if self._may_be_clitic(rest):
            return Layout(mark + rest, is_settled=not rest.isalpha())
        if mark == "’" and not rest[0].isdigit():  # This one never opens a quotation.
            return _spaced(mark, rest)
        return Layout(f" {mark}{rest}", is_settled=True)

    def _after_full_stop(self, rest: str) -> Layout:
        if len(self._word) == 1 and continues_initials(self.line[:-1], self._word):
            # `U.S.A.` may go on, but a longer word stands apart.
            is_letter = len(_leading_letters(rest)) == 1
            return Layout(f".{' ' * (not is_letter)}{rest}", not (is_letter and len(rest) == 1))
        # As in `example.org` and `U.S.`. A pick would still part them.
        if rest[0].islower() or (len(self._word) == 1 and self._word != "I" and rest[0].isalpha()):
            return Layout(f".{rest}", is_settled=True)
        if _leading_letters(rest) in _NAMES_WITH_A_DOT:
            return Layout(f" .{rest}", is_settled=not rest.isalpha())
        return Layout(f". {rest}", not any(name.startswith(rest) for name in _NAMES_WITH_A_DOT))

    @property
    def _word(self) -> str:
        return _leading_letters(self.line[-50:][::-1])[::-1]

    @property
    def _is_shouted(self) -> bool:
        return len(self._word) > 1 and self._word.isupper()

    def _is_closing(self, mark: str) -> bool:
        line = self.line[-_LONGEST_LINE_READ:]
        return any(mark in closers for closers in open_marks(line, self.rules))

    def _may_be_clitic(self, rest: str) -> bool:
        letters, clitics = _leading_letters(rest).lower(), self.rules.clitics or ()
        if len(letters) < len(rest):
            return letters in clitics
        return any(clitic.startswith(letters) for clitic in clitics)

    def _takes_ending(self) -> bool:
        return self.rules.colon_joins_endings and (self._is_shouted or len(self._word) <= 2)


def wants_space_before(after: str, line: str, rules: MarkRules) -> bool:
    """Whether a word that ends `line` needs a space before the text that is already `after` it."""
    if not after:
        return True
    mark = after[0]
    if mark == " " or mark in _STOPS + _DASHES + _APOSTROPHES + _ALWAYS_CLOSING:
        return False
    return not (mark in MARKDOWN + '"“«' and any(mark in c for c in open_marks(line, rules)))


def continues_initials(before: str, word: str) -> bool:
    """As `S` does after `U.`. But `I` more often starts a sentence."""
    return len(word) == 1 and word != "I" and bool(_LONE_LETTER_AND_STOP.search(before[-3:]))


def _spaced(marks: str, rest: str) -> Layout:
    return Layout(f"{marks} {rest}", is_settled=True)


def _leading_letters(text: str) -> str:
    return letters[0] if (letters := _LETTERS.match(text)) else ""
