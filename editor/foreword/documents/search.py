"""Finding text, with a limit on how long a pattern may take."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from foreword.documents.errors import DocumentError

_SECONDS = 3
_APOSTROPHES = "'’ʼ"
# A keyboard has the first of each kind, and a word processor puts in the others. Those find only
# themselves, so that one kind can be replaced by another.
_KINDS = (f"{_APOSTROPHES}‘‚", '"“”„', " \xa0\u202f", "-‐‑")
_ANY_OF_ITS_KIND = {kind[0]: f"[{regex.escape(kind)}]" for kind in _KINDS}
# An apostrophe between letters is part of the word.
_WORD_START = rf"(?<!\w)(?<!\w[{_APOSTROPHES}](?=\w))"
_WORD_END = rf"(?!\w)(?!(?<=\w)[{_APOSTROPHES}]\w)"


@dataclass(frozen=True)
class Search:
    """What to find, and how."""

    wanted: str
    match_case: bool = False
    whole_words: bool = False
    is_regex: bool = False

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        pattern = self.wanted if self.is_regex else _as_it_looks(self.wanted)
        flags = regex.MULTILINE | (0 if self.match_case else regex.IGNORECASE)
        try:
            return regex.compile(
                f"{_WORD_START}(?:{pattern}){_WORD_END}" if self.whole_words else pattern, flags
            )
        except regex.error as error:
            raise DocumentError(
                f"Bad pattern: {str(error).partition(' at position')[0]}"
            ) from error

    def matches(
        self, text: str, start: int = 0, seconds: float = _SECONDS
    ) -> Iterator[regex.Match[str]]:
        """In the order of the text, and never overlapping, whatever the pattern asks for."""
        found: Iterable[regex.Match[str]] = self._pattern.finditer(text, start, timeout=seconds)
        try:
            if self._pattern.flags & regex.REVERSE:
                found = reversed(list(found))
            for match in found:
                if start <= match.start() <= match.end():
                    start = match.end()
                    yield match
        except TimeoutError as error:
            raise DocumentError("The pattern takes too long") from error

    def replacement(self, match: regex.Match[str], template: str) -> str:
        try:
            return match.expand(template) if self.is_regex else template
        except (regex.error, IndexError) as error:
            raise DocumentError(f"Bad replacement: {error}") from error


def _as_it_looks(wanted: str) -> str:
    """A pattern for `wanted` with any kind of quote, and its accents composed or not."""
    parts = []
    for character in unicodedata.normalize("NFC", wanted):
        decomposed = unicodedata.normalize("NFD", character)
        if character in _ANY_OF_ITS_KIND:
            parts.append(_ANY_OF_ITS_KIND[character])
        elif decomposed != character:
            parts.append(f"(?:{regex.escape(character)}|{regex.escape(decomposed)})")
        else:
            parts.append(regex.escape(character))
    return "".join(parts)
