"""Workers on Dask. Jobs and results are sent over the network, so no disk is shared."""

import logging
import pickle
import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from typing import Any

from ratings.errors import InputError
from ratings.notices import notices_to, notify
from sim.runs.store.program import program_name
from sim.runs.workers.jobs import Chunk, Job, ahead

try:
    import dask
    import distributed
except ImportError:
    raise InputError(
        'a cluster needs Dask, which the extra `cluster` installs: pip install ".[cluster]"'
    ) from None

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 120  # for a cluster that has no workers
_LOOPBACK = "127.0.0.1"


@contextmanager
def open_cluster(address: str, processes: int) -> Iterator["Cluster"]:
    with ExitStack() as stack:
        stack.enter_context(notices_to(None))  # so that a wait is explained once
        stack.enter_context(_quiet_logs())
        scheduler = stack.enter_context(local_cluster(processes)) if address == "local" else address
        try:
            client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"no Dask scheduler answers at {address!r}; give `local`, or the address that "
                "`dask scheduler` prints, such as tcp://HOST:8786."
            ) from error
        stack.callback(client.close)
        yield Cluster(client)


@contextmanager
def local_cluster(processes: int) -> Iterator[Any]:
    # A compile holds the GIL for long spells, which Dask would report as a fault.
    with (
        dask.config.set({"distributed.admin.tick.limit": "1h"}),
        distributed.LocalCluster(
            n_workers=processes,
            threads_per_worker=1,
            host=_LOOPBACK,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0", "dashboard": False},
            memory_limit=None,
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Dask logs a traceback for each fault that it recovers from, or that is reported here."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._identify, self._play = _worker_functions()
        with self._reporting_loss():
            self.count = self._wait_for_workers()
            for worker, program in client.run(self._identify).items():
                _refuse_other_program(worker, program)

    def map(self, job: Job[Any], chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Any]]:
        token = uuid.uuid4().hex
        with self._reporting_loss():
            # As a task's result, unlike scattered data, the job outlives every worker that has it.
            packed = self._client.submit(bytes, zlib.compress(pickle.dumps(job), 1), key=token)

            def submit(chunk: Chunk) -> Any:
                arguments = (program_name(), packed, pickle.dumps(chunk), token)
                return self._client.submit(self._play, *arguments, pure=False)

            for chunk, future in ahead(self, submit, chunks):
                worker, program, result = self._result(future, token)
                _refuse_other_program(worker, program)  # one that joined late
                played, notices = pickle.loads(result)
                for text in notices:
                    notify(text)
                yield chunk, played

    def _result(self, future: Any, topic: str) -> Any:
        while True:
            self.count = self._wait_for_workers()
            with suppress(TimeoutError):
                return future.result(timeout=2)
            for _, text in self._client.get_events(topic):
                notify(text)

    def _wait_for_workers(self) -> int:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (count := sum(self._client.nthreads().values())):
            if time.monotonic() > give_up:
                raise ConnectionError(f"the cluster had no workers for {PATIENCE_SECONDS} seconds.")
            notify("Waiting for the cluster to have a worker.")
            time.sleep(0.5)
        return count

    @contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker as error:
            raise ConnectionError("workers keep dying; they may be short of memory.") from error
        except (CancelledError, distributed.comm.CommClosedError) as error:
            raise ConnectionError("the connection to the Dask scheduler was lost.") from error
        except Exception as error:
            if self._client.status == "running":
                raise
            raise ConnectionError("the connection to the Dask scheduler was lost.") from error


def _refuse_other_program(worker: str, program: str) -> None:
    if program != program_name():
        raise InputError(
            f"the worker at {worker} has {program}, but this is {program_name()}. "
            "Install the same version on every worker."
        )


def _worker_functions() -> tuple[Callable[[], str], Callable[..., tuple[str, str, bytes]]]:
    """Nested functions are pickled whole, so they run where snapsim is missing or different."""

    def identify() -> str:
        try:
            from sim.runs.store.program import program_name
        except ImportError:
            return "no snapsim"
        return program_name()

    def play(expected: str, job: bytes, chunk: bytes, topic: str) -> tuple[str, str, bytes]:
        from distributed import get_worker

        result = b""
        if identify() == expected:
            from sim.runs.workers.cluster import play_packed

            result = play_packed(job, chunk, topic)
        return get_worker().address, identify(), result

    return identify, play


def play_packed(job: bytes, chunk: bytes, topic: str) -> bytes:
    """A notice is logged at once, to explain a wait, and also sent with the result."""
    worker, notices = distributed.get_worker(), []

    def send(text: str) -> None:
        notices.append(text)
        worker.log_event(topic, text)

    with notices_to(send):
        played = _unpacked(bytes(job))(pickle.loads(chunk))
    return pickle.dumps((played, notices))


@lru_cache(maxsize=2)
def _unpacked(job: bytes) -> Job[Any]:
    return pickle.loads(zlib.decompress(job))
