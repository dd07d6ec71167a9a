"""Notices when someone else has changed a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import xxhash

from foreword.documents.errors import DocumentError
from foreword.documents.text_file import read_bytes
from foreword.storage.files import stamp


@dataclass(frozen=True)
class DiskState:
    """A file as it was seen: a digest of its bytes, and its time and size."""

    digest: str | None = None  # None if there is no file
    stamp: tuple[int, ...] | None = None

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(xxhash.xxh3_128_hexdigest(data))

    def now(self, path: Path) -> DiskState:
        """Reads the file only if its time or size has changed."""
        current = stamp(path)
        if current is None:
            return DiskState()
        if current == self.stamp:
            return self
        try:
            return DiskState(self.of(read_bytes(path)).digest, current)
        except DocumentError:
            return DiskState("unreadable")  # Without a stamp, so that it is tried again.
