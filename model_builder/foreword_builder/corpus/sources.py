"""Turns the recipe's sources into the texts to read."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from foreword.documents.errors import DocumentError
from foreword.documents.prose.members import Member, list_members
from foreword.documents.prose.reading import is_prose, read_prose
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.secrets import is_secret_name
from foreword_builder.errors import BuildError
from foreword_builder.recipe import STANDARD_INPUT, Recipe, Source

# As the Coursera-SwiftKey archive names its files.
_SWIFTKEY = re.compile(r"(?P<language>[a-z]{2})_[A-Z]{2}\.(?P<genre>blogs|news|twitter)\.txt")
_SWIFTKEY_STYLES = {"blogs": "blog", "news": "news", "twitter": "social"}

Note = Callable[[str], None]


class _StandardInput(Member):
    """The member that `-` names."""

    def __str__(self) -> str:
        return "standard input"

    def _open_stored(self) -> IO[bytes]:
        # Not sys.stdin, whose lock a waiting thread would hold while a stopped build exits.
        return open(0, "rb", closefd=False)


def _standard_input() -> Member:
    status = os.fstat(0)
    return _StandardInput(STANDARD_INPUT, status.st_size if stat.S_ISREG(status.st_mode) else 0)


@dataclass(frozen=True)
class Text:
    """A source and the files that it is read from."""

    source: Source
    members: list[Member]

    def blocks(self, advance: Callable[[int], None], note: Note) -> Iterator[str]:
        """One bad file among many is named and left out. A bad file by itself is an error."""
        for member in self.members:
            has_text = False
            try:
                for block in read_prose(member, self.source.column, advance):
                    has_text = has_text or bool(block.strip())
                    yield block
                if not has_text:
                    raise DocumentError(f"{member} holds no words.")
            except DocumentError as error:
                if len(self.members) == 1 or has_text:
                    raise BuildError(str(error)) from error
                note(str(error))


def find_texts(recipe: Recipe, note: Note) -> list[Text]:
    texts = []
    for source in recipe.sources:
        try:
            members = (
                [_standard_input()]
                if source.path == STANDARD_INPUT
                else list_members(source.path, note)
            )
        except DocumentError as error:
            raise BuildError(str(error)) from error
        found, plain = [], []
        for member in members:
            named = _SWIFTKEY.fullmatch(member.name)
            is_listed = member.inner or member.path != source.path
            if is_listed and not is_prose(member):
                note(f"{member} is not a kind of text that Foreword reads.")
            elif is_listed and recipe.base and is_secret_name(member.name):
                note(f"{member} may hold passwords, by its name.")
            elif is_listed and named and named["language"] != base_code(recipe.language):
                note(f"{member} is in another language.")
            elif named:
                style = source.style or _SWIFTKEY_STYLES[named["genre"]]
                found.append(Text(replace(source, path=Path(member.name), style=style), [member]))
            else:
                plain.append(member)
        if not (found or plain):
            raise BuildError(f"{source.path} holds no text in this language.")
        texts += found + [Text(source, plain)] * bool(plain)
    return texts
