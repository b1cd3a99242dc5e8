"""The machinery under both games: records, streams and the kernel cache."""

import os
import struct
import subprocess
import sys

import numpy as np
import pytest

from ratings.records import Rows, clear_record, copy_record, new
from sim.football.compiler import kernels
from sim.football.fixture import Fixture, form, game_key
from sim.football.streams import Purpose, Stream, bell, below, open_stream, random_bits
from tests.paths import ROOT


def test_a_record_and_its_numpy_row_are_the_same_memory():
    fixtures = Rows(Fixture, 2)
    fixtures[1].score[1] = 27
    fixtures.array["week"][1] = 9
    assert fixtures.array["score"].tolist() == [[0, 0], [0, 27]]
    copy_record(fixtures[0], fixtures[1])
    clear_record(fixtures[1])
    assert (fixtures[0].week, fixtures[1].week) == (9, 0)


@pytest.mark.parametrize("index", [-1, 2])
def test_interpreted_rules_cannot_index_outside_a_grid(index):
    with pytest.raises(IndexError):
        new(Fixture).score[index]


def test_interpreted_rules_cannot_overflow_a_field():
    with pytest.raises(struct.error):
        new(Fixture).week = 2**15


def test_the_stream_is_splitmix64():
    # The generator's published first outputs for the seed 1234567.
    assert [random_bits(1234567, n) for n in range(2)] == [
        6457827717110365317 >> 1,
        3203168211198807973 >> 1,
    ]


def test_dice_are_fair_and_the_bell_has_unit_spread():
    stream = new(Stream)
    open_stream(stream, 5)
    assert np.bincount([below(stream, 6) for _ in range(12_000)]) == pytest.approx(2000, abs=150)
    draws = np.array([bell(random_bits(5, count)) for count in range(12_000)])
    assert (draws.mean(), draws.std()) == pytest.approx((0, 1), abs=0.03)


def test_each_part_of_a_games_address_gives_it_another_stream():
    fixtures = Rows(Fixture, 5)
    fixtures.array["sim"] = 1, 2, 1, 1, 1
    fixtures.array["week"] = 1, 1, 2, 1, 1
    fixtures.array["team"] = (0, 1), (0, 1), (0, 1), (1, 0), (0, 2)
    keys = {
        game_key(s, f, p) for s in (0, 1) for f in fixtures for p in (Purpose.DECK, Purpose.TOSS)
    }
    assert len(keys) == 20


def test_form_is_drawn_once_a_season_and_then_drifts():
    seasons = range(1, 1501)
    opening, later = (np.array([form(1, s, 0, weeks, 2, 1) for s in seasons]) for weeks in (0, 9))
    assert opening.std() == pytest.approx(2, rel=0.07)
    assert (later - opening).std() == pytest.approx(3, rel=0.07)


def test_an_edit_to_any_imported_source_changes_a_kernels_cache(tmp_path, monkeypatch):
    (tmp_path / "sim").mkdir()
    (tmp_path / "sim/entry.py").write_text("from sim.middle import (\n    step,\n)\n")
    (tmp_path / "sim/middle.py").write_text("from sim import leaf\n")
    monkeypatch.setattr(kernels, "_ROOT", tmp_path)
    hashes = []
    for leaf, unrelated in ((1, 1), (1, 2), (2, 2)):
        (tmp_path / "sim/leaf.py").write_text(f"YARDS = {leaf}\n")
        (tmp_path / "sim/unrelated.py").write_text(f"YARDS = {unrelated}\n")
        hashes.append(kernels.source_hash("sim.entry"))
    assert hashes[0] == hashes[1] != hashes[2]


SMALL_KERNEL = """
from sim.football.fixture import form
from sim.football.compiler.kernels import Kernel
kernel = Kernel(form)
assert kernel(1, 2, 3, 4, 1.0, 0.5) == form(1, 2, 3, 4, 1.0, 0.5)
print("loaded" if kernel._compiled.stats.cache_hits else "compiled")
"""


def first_runs(cache, count):
    environment = os.environ | {"SNAPSIM_CACHE": str(cache)}
    command = [sys.executable, "-c", SMALL_KERNEL]
    runs = [
        subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)
        for _ in range(count)
    ]
    return sorted(run.communicate()[0].strip() for run in runs)


def test_of_two_first_runs_at_once_one_compiles_and_the_other_loads(tmp_path):
    assert first_runs(tmp_path, 2) == ["compiled", "loaded"]


def test_a_cache_that_cannot_be_written_costs_only_a_compile(tmp_path):
    (tmp_path / "file").touch()
    assert first_runs(tmp_path / "file" / "cache", 1) == ["compiled"]


def test_a_damaged_cache_is_compiled_again(tmp_path):
    first_runs(tmp_path, 1)
    for file in tmp_path.rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:100])
    assert first_runs(tmp_path, 1) == ["compiled"]
