"""The background half of Learn from My Files: looking through a folder, and learning. No Qt."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from foreword import prediction
from foreword.documents.errors import DocumentError
from foreword.documents.prose import reading
from foreword.documents.prose.members import Member, list_members
from foreword.ui.services.model_library import ModelLibrary

# Each batch rewrites the profile, and a cancel waits for the batch.
_BATCH = 400_000
_PIECE = re.compile(r"(?s:.{1,100000}).*")
_SAMPLE = 20_000


class Advance(Protocol):
    """A listener to progress, which answers whether to go on."""

    def __call__(self, done: int, total: int, /) -> bool: ...


@dataclass
class Findings:
    """What a folder holds."""

    files: list[Member] = field(default_factory=list)
    # Of mail and chat, with each author's number of messages.
    conversations: dict[Member, Counter[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)  # each a name and a reason


def look_through(folder: Path, advance: Advance) -> Findings:
    found = Findings()
    try:
        members = list_members(folder, found.left_out.append)
    except DocumentError as error:
        return Findings(left_out=[str(error)])
    for number, member in enumerate(members):
        if not advance(number, len(members)):
            break
        try:
            if not reading.is_prose(member):
                found.left_out.append(f"{member} is not a kind of text that Foreword reads.")
            elif authors := reading.authors_of(member):
                found.conversations[member] = authors
            elif prediction.is_prose(_opening(member)):
                found.files.append(member)
            else:
                found.left_out.append(f"{member} is a list, or has no sentences.")
        except DocumentError as error:
            found.left_out.append(str(error))
    return found


def learn_members(
    library: ModelLibrary,
    members: list[Member],
    authors: Collection[str],
    language: str,
    advance: Advance,
) -> list[str]:
    """Returns what could not be read. If told to stop, it takes back what it has learned."""
    library.profile.begin_import()
    problems: list[str] = []
    batch: list[tuple[str, prediction.Passage]] = []
    size = 0
    for number, member in enumerate(members):
        for piece in _pieces(member, authors, problems):
            if not advance(number, len(members)):
                library.profile.take_back_import()
                return problems
            batch += library.by_language(prediction.Passage(piece), language)
            if (size := size + len(piece)) >= _BATCH:
                library.learn(batch, imported=True)
                batch, size = [], 0
    library.learn(batch, imported=True)
    return problems


def _opening(member: Member) -> str:
    with closing(reading.read_prose(member)) as blocks:
        return next(blocks)[:_SAMPLE]


def _pieces(member: Member, authors: Collection[str], problems: list[str]) -> Iterator[str]:
    try:
        for block in reading.read_prose(member, authors=authors):
            yield from map(prediction.without_lists, _PIECE.findall(block))
    except DocumentError as error:
        problems.append(str(error))
