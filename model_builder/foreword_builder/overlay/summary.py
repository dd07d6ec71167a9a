"""Says in plain words what a build on a base has read, left out and gained."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from foreword_builder.corpus.reading import Part
from foreword_builder.evaluation.comparing import Comparison
from foreword_builder.overlay.words import OverlayWords

_WORDS_NAMED = 8


@dataclass(frozen=True)
class Outcome:
    """What a build on a base has found."""

    parts: Sequence[Part]
    left_out: Sequence[str]
    words: OverlayWords
    comparison: Comparison | None  # None if the text is too short to hold a part out

    def lines(self) -> Iterator[str]:
        for part in self.parts:
            files = f"{part.files:,} files of " * (part.files > 1)
            name = part.source.path.absolute().name
            yield f"Read {_counted(part.words, 'word')} in {files}{name}."
        if terms := self.words.terms:
            yield f"Added {_counted(len(terms), 'new name or term', 'new names and terms')}."
        yield from (f"Left out: {reason}" for reason in self.left_out)
        for what, count in sum((part.removed for part in self.parts), Counter[str]()).items():
            yield f"Left out: {what} ({count:,})."
        if misspelt := self.words.misspelt:
            named = ", ".join(misspelt[:_WORDS_NAMED]) + ", …" * (len(misspelt) > _WORDS_NAMED)
            yield (
                f"Left out: {_counted(len(misspelt), 'word that looks', 'words that look')} "
                f"misspelt ({named}). Any that you add in My Words will be offered."
            )
        if found := self.comparison:
            yield (
                f"Keys saved on {found.words:,} held-out words: "
                f"{found.before:.1%} before, {found.after:.1%} after."
            )
        else:
            yield "The text is too short to hold a part out, so keys saved were not measured."


def _counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"
