"""Sets some runs of lines aside, to measure a model on text that it has not seen.

They are whole runs, since a line says too much about its neighbours. The text's length is not known
beforehand, so they come less and less often: a tenth of a short text, and little of a long one.
"""

from bisect import bisect_left
from itertools import accumulate

_RUN = 1500  # characters
_FIRST, _LEAST_GAP, _GROWTH = 3000, 9 * _RUN, 1 / 6
_LONGEST_LINE = 3 * _RUN


class RunSampler:
    """A sampler of runs from blocks of lines."""

    def __init__(self) -> None:
        self.runs: list[str] = []
        self._read, self._next = 0, _FIRST

    def split(self, lines: list[str]) -> tuple[list[str], list[str]]:
        """The lines that are left, and those set aside."""
        starts = list(accumulate(map(len, lines), initial=self._read))
        self._read, left, aside, done = starts[-1], [], [], 0
        while (first := bisect_left(starts, self._next)) < len(lines):
            stop = min(len(lines), bisect_left(starts, starts[first] + _RUN))
            if starts[stop] - starts[first] > _LONGEST_LINE:
                self._next = starts[stop]
                continue
            left += lines[done:first]
            aside += lines[first:stop]
            self.runs.append("\n".join(lines[first:stop]))
            done, self._next = stop, starts[stop] + max(_LEAST_GAP, int(starts[stop] * _GROWTH))
        return left + lines[done:], aside
