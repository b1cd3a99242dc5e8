"""Plays chunks of any work on threads or on Dask, and hands the results back in order.

    job = Job(SeasonSimulator, inputs)
    with open_workers(threads=2) as workers:
        for chunk, result in workers.map(job, split(range(1, 1001), 100)):
            ...

Only the caller writes results, so workers need no disk and can be lost at any moment. A notice
that a worker gives is passed to the caller, on the caller's thread.
"""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

_AHEAD = 3  # chunks under way for each worker: enough that none waits, few enough to bound memory

Chunk = TypeVar("Chunk")
Simulator = TypeVar("Simulator", bound=Callable[[Any], Any])
Progress = Callable[[int, int], None]  # told how many are done, and of how many


class Job(Generic[Simulator]):
    """`set_up(*arguments)` gives the callable that plays a chunk; each process makes it once.

    Arguments, chunks and results must pickle. The simulator need not, and threads share it.
    """

    def __init__(self, set_up: Callable[..., Simulator], *arguments: Any) -> None:
        self._set_up, self._arguments = set_up, arguments
        self._simulator: Simulator | None = None
        self._setting_up = threading.Lock()

    @property
    def simulator(self) -> Simulator:
        with self._setting_up:
            if self._simulator is None:
                self._simulator = self._set_up(*self._arguments)
        return self._simulator

    def __call__(self, chunk: Any) -> Any:
        return self.simulator(chunk)

    def __reduce__(self) -> tuple[Any, ...]:
        return Job, (self._set_up, *self._arguments)


class Workers(Protocol):
    @property
    def count(self) -> int:
        """How many chunks can be played at once."""

    def map(self, job: Job[Any], chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Any]]:
        """Each chunk with its result, in order. Chunks are taken only a little ahead of need."""


def ahead(
    workers: Workers, submit: Callable[[Chunk], Any], chunks: Iterable[Chunk]
) -> Iterator[tuple[Chunk, Any]]:
    """Each chunk with its future, while the next few are already submitted."""
    waiting = iter(chunks)
    started: deque[tuple[Chunk, Any]] = deque()
    try:
        while True:
            room = max(_AHEAD * workers.count - len(started), 0)
            started.extend((chunk, submit(chunk)) for chunk in islice(waiting, room))
            if not started:
                return
            yield started.popleft()
    finally:
        for _, future in started:
            future.cancel()


def split(sims: range, size: int) -> Iterator[range]:
    """Chunks that end at multiples of `size`, wherever `sims` starts."""
    start = sims.start
    while start < sims.stop:
        stop = min(start + size - (start - 1) % size, sims.stop)
        yield range(start, stop)
        start = stop
