"""Opens the workers that play a job: threads of this process, or a Dask cluster."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context
from numbers import Integral
from queue import SimpleQueue
from typing import Any

from ratings.errors import InputError
from ratings.notices import notices_to, notify
from sim.runs.workers.jobs import Chunk, Job, Workers, ahead

MAX_THREADS = 1024


class CallingThread:
    """Plays each chunk as its result is asked for: for a batch within another batch's chunk."""

    count = 1

    def map(self, job: Job[Any], chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Any]]:
        return ((chunk, job(chunk)) for chunk in chunks)


class Threads:
    def __init__(self, pool: ThreadPoolExecutor, count: int) -> None:
        self._pool, self.count = pool, count

    def map(self, job: Job[Any], chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Any]]:
        inbox: SimpleQueue[str | None] = SimpleQueue()  # a notice, or None when a chunk ends

        def play(chunk: Chunk) -> Any:
            with notices_to(inbox.put):
                return job(chunk)

        def submit(chunk: Chunk) -> Future[Any]:
            future = self._pool.submit(Context().run, play, chunk)
            future.add_done_callback(lambda _: inbox.put(None))
            return future

        for chunk, future in ahead(self, submit, chunks):
            while not (future.done() and inbox.empty()):
                if text := inbox.get():
                    notify(text)
            yield chunk, future.result()


@contextmanager
def open_workers(*, threads: int | None = None, cluster: str | None = None) -> Iterator[Workers]:
    """Threads, or a Dask `cluster`: "local" for `threads` processes, or a scheduler's address."""
    if threads is not None and not (isinstance(threads, Integral) and 1 <= threads <= MAX_THREADS):
        raise InputError(f"threads must be from 1 to {MAX_THREADS:,}, not {threads}.")
    count = threads or usable_cores()
    if cluster is not None:
        from sim.runs.workers.cluster import open_cluster

        with open_cluster(cluster, count) as workers:
            yield workers
        return
    pool = ThreadPoolExecutor(count, thread_name_prefix="snapsim")
    try:
        yield Threads(pool, count)
    finally:
        # Compiled code cannot be interrupted, and Ctrl-C should not wait for it.
        pool.shutdown(wait=False, cancel_futures=True)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
