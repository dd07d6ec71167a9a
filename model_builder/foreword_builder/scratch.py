"""Arrays that wait on disk, so that memory holds only the one being worked on."""

import itertools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.storage.scratch_folders import scratch_folder
from foreword_builder.errors import BuildError

DEFAULT_MEMORY = 2_000_000_000
_LEAST_MEMORY_PER_WORKER = 250_000_000


class Scratch:
    """A folder that the caller makes and removes, and the memory that the build may use."""

    def __init__(self, folder: Path, memory: int) -> None:
        self.memory = memory
        self.workers = max(1, min(os.cpu_count() or 1, memory // _LEAST_MEMORY_PER_WORKER))
        self._paths = (folder / str(number) for number in itertools.count())
        self._naming = threading.Lock()

    def spool(self) -> Spool:
        with self._naming:
            return Spool(next(self._paths))

    def ahead[In](self, items: Iterator[In]) -> Iterator[In]:
        """Makes each item on another thread while the one before is used."""
        with ThreadPoolExecutor(1) as pool:
            coming = pool.submit(list, itertools.islice(items, 1))
            while made := coming.result():
                coming = pool.submit(list, itertools.islice(items, 1))
                yield from made

    def map[In, Out](self, work: Callable[[In], Out], items: Iterable[In]) -> Iterator[Out]:
        """On all cores and in order, taking items only as workers come free."""
        pool = ThreadPoolExecutor(self.workers)
        running: deque[Future[Out]] = deque()
        try:
            for item in items:
                running.append(pool.submit(work, item))
                if len(running) > self.workers:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


class Spool:
    """A list of arrays in a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._layout: list[tuple[np.dtype[Any], tuple[int, ...], int]] = []
        self.rows = 0

    def append(self, array: NDArray[Any]) -> None:
        with self._path.open("ab") as file:
            file.write(np.ascontiguousarray(array).ravel().view(np.uint8).data)
        self._layout.append((array.dtype, array.shape, array.size))
        self.rows += len(array)

    def __iter__(self) -> Iterator[NDArray[Any]]:
        if self._layout:
            with self._path.open("rb") as file:
                for kind, shape, size in self._layout:
                    yield np.fromfile(file, kind, size).reshape(shape)

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)


@contextmanager
def scratch_beside(output: Path, memory: int) -> Iterator[Scratch]:
    """Beside the output, since the usual temporary folder is often in memory."""
    try:
        with scratch_folder(output.parent) as folder:
            yield Scratch(folder, memory)
    except OSError as error:
        raise BuildError(f"Cannot write {output}: {error.strerror or error}") from error
