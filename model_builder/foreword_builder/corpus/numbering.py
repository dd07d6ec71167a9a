"""Deals blocks of lines out to be tokenized, and gives all their tokens one numbering.

Tokenizing is Python's work, so a long text needs a process for each core.
"""

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from foreword.prediction.model.word_list import FIRST_MARKS, UNKNOWN_ID
from foreword_builder.corpus import tokenizing
from foreword_builder.corpus.tokenizing import ChunkCache, Numbered, Rules
from foreword_builder.errors import BuildError
from foreword_builder.scratch import Scratch

Tokens = NDArray[np.uint32]
# What a cached chunk and a spelling each cost in all, in bytes of the memory allowed.
_MEMORY_PER_CHUNK = 700
_MEMORY_PER_SPELLING = 1000
# Less text than this is done before a process would have started.
_CHARACTERS_DONE_HERE = 1_500_000
# Each has to meet the common chunks for itself, and one thread reads for all.
_MOST_PROCESSES = 6
_BLOCKS_AHEAD = 3  # for each process


class _Spellings(dict[str, int]):
    """A dictionary that numbers each new spelling, up to a limit."""

    most = 0

    def __missing__(self, token: str) -> int:
        # A word that first comes after millions of others is as good as unknown.
        return self.setdefault(token, len(self)) if len(self) < self.most else UNKNOWN_ID


class _Worker:
    """A tokenizer with a thread to wait for it, and the common number for each of its own."""

    def __init__(self, number: Callable[[list[str]], Numbered]) -> None:
        self.number, self.thread = number, ThreadPoolExecutor(1)
        self.characters = 0  # that it was given
        self.common_numbers: Tokens = np.zeros(0, np.uint32)


class Numbering:
    """The numbers of a corpus's spellings, in the order in which they first come."""

    def __init__(self, rules: Rules, scratch: Scratch) -> None:
        self.spellings = _Spellings({mark: number for number, mark in enumerate(FIRST_MARKS)})
        self.spellings.most = scratch.memory // _MEMORY_PER_SPELLING
        self._rules, self._processes = rules, min(scratch.workers, _MOST_PROCESSES)
        self._most_chunks = scratch.memory // (_MEMORY_PER_CHUNK * self._processes)

    def tokens[Label](
        self, blocks: Iterable[tuple[Label, list[str]]]
    ) -> Iterator[tuple[Label, Tokens]]:
        """Of each block, in order."""
        running: deque[tuple[Label, _Worker, Future[Numbered]]] = deque()
        workers, characters = list[_Worker](), 0
        with ExitStack() as stack:
            for label, lines in blocks:
                was_short = characters <= _CHARACTERS_DONE_HERE
                characters += (size := sum(map(len, lines)))
                if was_short and characters > _CHARACTERS_DONE_HERE and self._processes > 1:
                    workers = [self._process(stack) for _ in range(self._processes)]
                elif not workers:
                    workers.append(self._here(stack))
                worker = min(workers, key=attrgetter("characters"))
                worker.characters += size
                running.append((label, worker, worker.thread.submit(worker.number, lines)))
                if len(running) > _BLOCKS_AHEAD * len(workers):
                    yield self._renumbered(*running.popleft())
            while running:
                yield self._renumbered(*running.popleft())

    def _here(self, stack: ExitStack) -> _Worker:
        worker = _Worker(ChunkCache(self._rules, self._most_chunks).number)
        stack.callback(worker.thread.shutdown, cancel_futures=True)
        return worker

    def _process(self, stack: ExitStack) -> _Worker:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", tokenizing.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        questions, answers = process.stdin, process.stdout
        assert questions and answers

        def number(lines: list[str]) -> Numbered:
            try:
                pickle.dump(lines, questions)
                questions.flush()
                return Numbered(*pickle.load(answers))
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                raise BuildError("A process that was reading the text has ended") from error

        def stop() -> None:
            process.kill()
            worker.thread.shutdown(cancel_futures=True)
            process.wait()
            answers.close()
            with suppress(OSError):
                questions.close()

        worker = _Worker(number)
        stack.callback(stop)
        worker.thread.submit(pickle.dump, (self._rules, self._most_chunks), questions)
        return worker

    def _renumbered[Label](
        self, label: Label, worker: _Worker, result: Future[Numbered]
    ) -> tuple[Label, Tokens]:
        tokens, first_new, spellings = result.result()
        new = np.fromiter(map(self.spellings.__getitem__, spellings), np.uint32, len(spellings))
        worker.common_numbers = np.append(worker.common_numbers[:first_new], new)
        return label, worker.common_numbers.take(np.frombuffer(tokens, np.uint32))
