"""Plays chunks of any work on threads or on Dask, and hands the results back in order.

    job = Job(SeasonPlayer, inputs)
    with open_workers(threads=2) as workers:
        for chunk, result in workers.map(job, split(range(1, 1001), 100)):
            ...

Only the caller writes results, so workers need no disk and can be lost at any moment.
"""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

COMPILING = "Compiling the engine. This happens once, and can take a minute or two."
_AHEAD = 3  # chunks under way for each worker: enough that none waits, few enough to bound memory

Chunk = TypeVar("Chunk")
Player = TypeVar("Player", bound=Callable[[Any], Any])
Progress = Callable[[int, int], None]  # told how many are done, and of how many
Notice = Callable[[str], None]


def print_notice(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Job(Generic[Player]):
    """`set_up(*arguments)` gives the callable that plays a chunk; each process makes it once.

    Arguments, chunks and results must pickle. The player need not, and threads share it.
    """

    def __init__(self, set_up: Callable[..., Player], *arguments: Any) -> None:
        self._set_up, self._arguments = set_up, arguments
        self._player: Player | None = None
        self._setting_up = threading.Lock()

    @property
    def player(self) -> Player:
        with self._setting_up:
            if self._player is None:
                self._player = self._set_up(*self._arguments)
        return self._player

    def __call__(self, chunk: Any) -> Any:
        return self.player(chunk)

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
