"""Remembers the encoding of files that were saved here, or whose encoding the user chose.

No detector can tell every short text, so this is how a file opens as it was left.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import xxhash

from foreword.storage.records import RecordFile

_MOST = 2000


@dataclass(frozen=True)
class _Stored:
    """The file's content."""

    # Codecs by the digest of a file's bytes or of its path, the latest last.
    codecs: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for codec in self.codecs.values():
            "".encode(codec)


class KnownEncodings:
    """A bounded table of codecs, kept on disk. It holds no name and no text."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._file = RecordFile(_Stored, path, report)
        self._codecs: dict[str, str] = {}

    def read(self) -> None:
        self._codecs = self._file.read().codecs

    def of_content(self, digest: str | None) -> str | None:
        return self._codecs.get(digest or "")

    def chosen_for(self, path: Path) -> str | None:
        return self._codecs.get(_key(path))

    def note_content(self, digest: str, codec: str, instead_of: str | None) -> None:
        self._codecs.pop(instead_of or "", None)
        self._note({digest: codec})

    def note_choice(self, path: Path, digest: str, codec: str) -> None:
        self._note({_key(path): codec, digest: codec})

    def _note(self, new: dict[str, str]) -> None:
        kept = [entry for entry in self._codecs.items() if entry[0] not in new]
        self._codecs = dict(kept[-_MOST:]) | new
        self._file.write(_Stored(self._codecs))


def _key(path: Path) -> str:
    return xxhash.xxh3_64_hexdigest(os.fsencode(os.path.realpath(path)))
