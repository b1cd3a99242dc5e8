"""A notice from any depth reaches the caller of a public function, once."""

import os
import subprocess
import sys
import threading
from functools import partial

import pytest

from ratings.notices import gives_notices, notify
from sim.football.compiler.kernels import COMPILING
from sim.runs.workers.jobs import Job
from sim.runs.workers.pool import open_workers
from tests.paths import ROOT


@gives_notices
def read():
    notify("Old league.")
    notify("Old league.")


@gives_notices
def read_twice(*, notice=None):
    read()
    read()


def test_each_call_gives_a_notice_once_to_its_callback(capsys):
    said = []
    read_twice(notice=said.append)
    assert said == ["Old league."]
    read_twice(notice=said.append)
    assert said == ["Old league."] * 2
    assert capsys.readouterr().err == ""


def test_without_a_callback_it_goes_to_standard_error(capsys):
    read_twice()
    assert capsys.readouterr().err == "Old league.\n"


@gives_notices
def play(job, chunks, *, notice, cluster=None):
    with open_workers(threads=2, cluster=cluster) as workers:
        return [result for _, result in workers.map(job, chunks)]


@pytest.mark.parametrize("cluster", [None, "local"])
def test_workers_notices_arrive_once_on_the_callers_thread(cluster):
    said = []

    def notice(text):
        said.append((text, threading.current_thread()))

    play(Job(partial, notify), ["Wait."] * 9, notice=notice, cluster=cluster)
    assert said == [("Wait.", threading.current_thread())]


def wait_for(file, _):
    notify("Wait.")
    return any(file.exists() or threading.Event().wait(0.05) for _ in range(1200))


@pytest.mark.parametrize("cluster", [None, "local"])
def test_a_notice_arrives_while_its_chunk_is_still_being_played(cluster, tmp_path):
    file = tmp_path / "heard"
    job = Job(partial, wait_for, file)
    assert play(job, [1], notice=lambda _: file.touch(), cluster=cluster) == [True]


TWO_KERNELS = """
from ratings.notices import notices_to
from sim.football.compiler.kernels import Kernel
from sim.football.fixture import form
from sim.football.compiler.jit import either
with notices_to(print):
    Kernel(form)(1, 2, 3, 4, 1.0, 0.5), Kernel(either)(True, 1, 2)
"""


def test_the_compile_is_announced_once_and_not_when_the_cache_has_the_kernels(tmp_path):
    environment = os.environ | {"SNAPSIM_CACHE": str(tmp_path)}
    command = [sys.executable, "-c", TWO_KERNELS]
    run = partial(subprocess.check_output, command, cwd=ROOT, env=environment, text=True)
    assert [run(), run()] == [COMPILING + "\n", ""]
