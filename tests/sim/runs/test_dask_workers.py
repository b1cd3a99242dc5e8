"""Real Dask workers in processes of their own, on loopback only."""

import socket

import pytest

from ratings import InputError
from tests.sim.runs.small import assert_folder_equals, plain_run, small_run

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

from sim.runs.workers import cluster  # noqa: E402


@pytest.fixture(scope="module")
def scheduler():
    """A cluster that is already running when snapsim joins it."""
    plain_run(record=("players",))  # the workers then find the compiled code in the cache
    with cluster.local_cluster(2) as running, distributed.Client(running) as client:
        yield client


def set_version(version):
    import sim

    was, sim.__version__ = sim.__version__, version
    return was


def test_a_worker_with_another_version_is_refused_before_a_folder_is_made(scheduler, tmp_path):
    worker = next(iter(scheduler.nthreads()))
    ours = scheduler.run(set_version, "0.0.1", workers=[worker])[worker]
    try:
        with pytest.raises(InputError, match=rf"{worker} has snapsim 0\.0\.1"):
            small_run(cluster=scheduler.scheduler.address, out=tmp_path / "run")
    finally:
        scheduler.run(set_version, ours, workers=[worker])
    assert not (tmp_path / "run").exists()


def test_a_worker_that_changes_version_mid_run_is_refused_too(scheduler):
    ours = {}

    def change(done, _):
        if done and not ours:
            ours.update(scheduler.run(set_version, "0.0.2"))

    try:
        with pytest.raises(InputError, match=r"has snapsim 0\.0\.2"):
            small_run(cluster=scheduler.scheduler.address, sims=79, progress=change)
    finally:
        scheduler.run(set_version, next(iter(ours.values())))


def test_killing_one_of_two_workers_mid_run_leaves_the_tables_of_a_plain_run(scheduler, tmp_path):
    victim = psutil.Process(next(iter(scheduler.run(lambda: psutil.Process().pid).values())))
    killed_at = []

    def kill(done, _):
        if done and not killed_at:
            victim.kill()
            killed_at.append(done)

    address = scheduler.scheduler.address
    small_run(cluster=address, out=tmp_path, sims=79, record="players", progress=kill)
    assert killed_at[0] < 20
    assert_folder_equals(tmp_path, plain_run(79, ("players",)))


def test_a_local_cluster_listens_on_loopback_only_and_stops_with_the_run(tmp_path):
    me, listening, workers = psutil.Process(), set(), set()
    others = set(me.children(recursive=True))

    def look(done, _):
        for process in {me, *me.children(recursive=True)} - others:
            if found := [c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"]:
                listening.update(found)
                workers.add(process)

    small_run(cluster="local", threads=1, out=tmp_path, progress=look)
    assert listening == {"127.0.0.1"}
    assert [worker.is_running() for worker in workers - {me}] == [False]
    assert_folder_equals(tmp_path, plain_run())


def test_an_address_where_no_scheduler_answers_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:  # bound but not listening, so nobody else has the port
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            small_run(cluster=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
