"""What every benchmark is given, and what it gives back."""

import shutil
import statistics
import sys
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from foreword.documents.prose.members import list_members
from foreword.documents.prose.reading import read_prose
from foreword.prediction import open_predictor

BUILDER = str(Path(sys.executable).with_name("foreword-models"))
_CHARACTERS_PER_SOURCE = 1_000_000


class Row(NamedTuple):
    name: str
    ours: float
    baseline: float
    unit: str
    most: float | None = None  # the target for the ratio


class MissingError(Exception):
    """A baseline is not installed."""


@dataclass
class Setting:
    corpus: Path
    writers: list[Path]
    folder: Path

    @cached_property
    def prose(self):
        """Some of each file in the corpus, so that no one kind of text rules."""
        members = [m for m in list_members(self.corpus, print) if ".txt" in str(m)]
        texts = (next(iter(read_prose(member)))[:_CHARACTERS_PER_SOURCE] for member in members)
        return "".join(text.rpartition("\n")[0] + "\n" for text in texts)

    def words(self, count):
        """Whole lines, evenly from `prose`."""
        lines = self.prose.splitlines(keepends=True)
        step = max(1, len(self.prose.split()) / count)
        return "".join(lines[int(at * step)] for at in range(int(len(lines) / step)))

    @cached_property
    def keys(self):
        """The writers' texts, as far as a plain keyboard types them."""
        text = "\n".join(path.read_text(encoding="utf-8") for path in self.writers)
        return "".join(key for key in text if " " <= key <= "~" or key == "\n")

    @cached_property
    def learned(self):
        return self.words(1_000_000)

    def new_home(self):
        """With a profile that has learned a million words."""
        first = self.folder / "learned"
        if not first.exists():
            open_predictor("en", first / "profile").learn(self.learned)
            (first / "settings.json").write_text('{"version": 1}')  # No welcome, then.
        return shutil.copytree(first, self.folder / f"home-{time.monotonic_ns()}")


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def medians(ours, baseline, rounds):
    """Of two measures, taken in turns."""
    pairs = [(ours(), baseline()) for _ in range(rounds)]
    return tuple(map(statistics.median, zip(*pairs, strict=True)))


def percentile(values, rank):
    return statistics.quantiles(values, n=100)[rank - 1]
