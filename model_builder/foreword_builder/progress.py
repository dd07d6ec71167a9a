"""Shows a build's stages on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from foreword_builder.build import Progress


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """Bars on a terminal; elsewhere a line as each stage starts."""
    console = Console(stderr=True)
    bars = rich.progress.Progress(console=console, disable=not console.is_terminal)

    def start(stage: str, steps: int) -> Callable[[int], None]:
        for earlier in bars.tasks:
            bars.update(earlier.id, completed=earlier.total)
        if not console.is_terminal:
            console.print(f"{stage}...", highlight=False)
        task = bars.add_task(stage, total=steps)
        return lambda done: bars.advance(task, done)

    with bars:
        yield start
        for task in bars.tasks:
            bars.update(task.id, completed=task.total)
