"""Shows a build's stages, and what it leaves out, on standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from foreword_builder.errors import BuildError


class Progress:
    """A listener to a build's stages. This one says nothing."""

    def stage(self, name: str, steps: int = 1) -> Callable[[int], None]:
        """Starts a stage, and returns the function that reports steps done."""
        return lambda _: None

    def note(self, left_out: str) -> None:
        pass

    def sum_up(self, line: str) -> None:
        pass


def print_note(left_out: str) -> None:
    print(f"Left out: {left_out}", file=sys.stderr)


class JsonProgress(Progress):
    """Progress as a JSON object to a line, for a program to read."""

    def stage(self, name: str, steps: int = 1) -> Callable[[int], None]:
        done, said = 0, -1

        def advance(more: int) -> None:
            nonlocal done, said
            done += more
            if (percent := min(100, 100 * done // max(1, steps))) != said:
                self._say(stage=name, percent=(said := percent))

        advance(0)
        return advance

    def note(self, left_out: str) -> None:
        self._say(left_out=left_out)

    def sum_up(self, line: str) -> None:
        self._say(summary=line)

    def _say(self, **fields: object) -> None:
        print(json.dumps(fields), file=sys.stderr, flush=True)


class _Bars(Progress):
    """Progress as bars on a terminal."""

    def __init__(self, bars: rich.progress.Progress) -> None:
        self._bars = bars

    def stage(self, name: str, steps: int = 1) -> Callable[[int], None]:
        self.finish()
        if self._bars.disable:
            print(f"{name}...", file=sys.stderr, flush=True)
        task = self._bars.add_task(name, total=steps)
        return lambda done: self._bars.advance(task, done)

    def note(self, left_out: str) -> None:
        print_note(left_out)

    def finish(self) -> None:
        for task in self._bars.tasks:
            self._bars.update(task.id, completed=task.total)


class _HeldBack(Progress):
    """Another's stages, and a list in place of its notes."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self.notes = progress, list[str]()

    def stage(self, name: str, steps: int = 1) -> Callable[[int], None]:
        return self._progress.stage(name, steps)

    def note(self, left_out: str) -> None:
        self.notes.append(left_out)


@contextmanager
def notes_held_back(progress: Progress) -> Iterator[Progress]:
    """For work that ends by listing them. If it fails they are passed on, and may say why."""
    held = _HeldBack(progress)
    try:
        yield held
    except BuildError:
        for note in held.notes:
            progress.note(note)
        raise


@contextmanager
def shown_progress(as_json: bool = False) -> Iterator[Progress]:
    """Bars on a terminal; elsewhere a line as each stage starts."""
    if as_json:
        yield JsonProgress()
        return
    console = Console(stderr=True)
    with rich.progress.Progress(console=console, disable=not console.is_terminal) as bars:
        yield (progress := _Bars(bars))
        progress.finish()
