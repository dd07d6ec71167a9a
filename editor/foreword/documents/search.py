"""Finding text, with a limit on how long a pattern may take."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from foreword.documents.errors import DocumentError

_SECONDS = 3


@dataclass(frozen=True)
class Search:
    wanted: str
    match_case: bool = False
    whole_words: bool = False
    is_regex: bool = False

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        pattern = self.wanted if self.is_regex else regex.escape(self.wanted)
        flags = regex.MULTILINE | (0 if self.match_case else regex.IGNORECASE)
        try:
            return regex.compile(
                rf"(?<!\w)(?:{pattern})(?!\w)" if self.whole_words else pattern, flags
            )
        except regex.error as error:
            raise DocumentError(
                f"Bad pattern: {str(error).partition(' at position')[0]}"
            ) from error

    def matches(
        self, text: str, start: int = 0, seconds: float = _SECONDS
    ) -> Iterator[regex.Match[str]]:
        try:
            yield from self._pattern.finditer(text, start, timeout=seconds)
        except TimeoutError as error:
            raise DocumentError("The pattern takes too long") from error

    def replacement(self, match: regex.Match[str], template: str) -> str:
        try:
            return match.expand(template) if self.is_regex else template
        except (regex.error, IndexError) as error:
            raise DocumentError(f"Bad replacement: {error}") from error
