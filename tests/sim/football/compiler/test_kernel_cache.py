"""A cached kernel is never stale or damaged. Each test has a package and a cache of its own."""

import dis
import importlib
import os
import shutil
import subprocess
import sys
from types import CodeType

import pytest

from ratings.records import new
from sim.football import box
from sim.football.compiler import fingerprint
from sim.football.compiler.fingerprint import Fingerprint, globals_loaded
from sim.football.compiler.kernels import Kernel
from sim.multistop import game as board
from sim.season import ranking
from sim.sideline import games
from tests.paths import ROOT

HEADER = """
import numba, numpy as np
from typing import Annotated
from ratings.records import Record
from sim.football.compiler.jit import Code, compiled_as, procedure, rule, table
from sim.football.compiler.kernels import Kernel
"""


class Package:
    """`toy`, outside the project, with a kernel `gain` in its module `entry`."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "toy").mkdir()
        self.write("__init__", "")

    def write(self, module, text):
        (self.folder / "toy" / f"{module}.py").write_text(HEADER + text + "\n")

    def write_entry(self, imports, result, arguments=""):
        self.write("entry", f"{imports}\n@Kernel\ndef gain({arguments}):\n    return {result}")

    def forget(self):
        for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
            del sys.modules[name]

    def load(self):
        self.forget()
        importlib.invalidate_caches()
        return importlib.import_module("toy.entry")

    def run(self):
        """The result, and whether it took a compile."""
        kernel = self.load().gain
        return kernel(), not kernel._compiled.stats.cache_hits


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.setenv("SNAPSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    package = Package(tmp_path)
    yield package
    package.forget()


@pytest.mark.parametrize(
    ("imports", "result"),
    [
        ("from toy.leaf import YARDS", "YARDS"),
        ("from .leaf import YARDS", "YARDS"),
        ("from .leaf import *", "YARDS"),
        ("if True:\n    from toy.leaf import YARDS as GAIN", "GAIN"),
        ("import math, toy.leaf", "toy.leaf.YARDS"),
        ("from toy import PASSED_ON", "PASSED_ON"),
        ("import importlib\nleaf = importlib.import_module('toy.' + 'leaf')", "leaf.YARDS"),
        ("from . import leaf\n@rule\ndef read(module): return module.YARDS", "read(leaf)"),
    ],
)
def test_an_edit_is_seen_however_it_is_imported(toy, imports, result):
    if "PASSED_ON" in imports:
        toy.write("__init__", "from .leaf import YARDS as PASSED_ON")
    toy.write_entry(imports, result)
    toy.write("leaf", "YARDS = 1")
    assert [toy.run(), toy.run()] == [(1, True), (1, False)]
    toy.write("leaf", "YARDS = 2")
    assert toy.run() == (2, True)


@pytest.mark.parametrize(
    ("leaf", "result"),
    [
        ("@rule\ndef X(): return {}", "X()"),
        ("@procedure\ndef deep(): return {}\n@rule\ndef X(): return deep()", "X()"),
        ("@rule\ndef X(yards={}): return yards", "X()"),
        ("def make(yards): return rule(lambda: yards)\nX = make({})", "X()"),
        ("@compiled_as(lambda: {})\ndef X(): return 0", "X()"),
        ("Y = {}\n@rule\ndef X():\n    def inner(): return Y\n    return inner()", "X()"),
        ("class X(Code):\n    GAIN = {}", "X.GAIN"),
        ("X = table([0, {}])", "X[1]"),
        ("X = np.array([0] * 2000 + [{}] + [0] * 2000)", "X[2000]"),
        ("X = (0, (0, {}))", "X[1][1]"),
    ],
)
def test_an_edit_is_seen_whatever_holds_it(toy, leaf, result):
    toy.write_entry("from .leaf import X", result)
    for yards in (1, 2):
        toy.write("leaf", leaf.format(yards))
        assert toy.run() == (yards, True)
    assert toy.run() == (2, False)


def test_a_record_with_a_new_layout_is_read_by_the_new_layout(toy):
    toy.write_entry("from .leaf import Drive", "drive.last.yards", "drive")
    for fields in (("yards", "down"), ("down", "yards")):
        snap = "".join(f"    {field}: int\n" for field in fields)
        toy.write("leaf", f"class Snap(Record):\n{snap}class Drive(Record):\n    last: Snap")
        entry = toy.load()
        drive = new(entry.Drive)
        drive.last.yards, drive.last.down = 7, 3
        assert entry.gain(drive) == 7


def test_comments_and_code_that_the_kernel_does_not_reach_cost_no_compile(toy):
    toy.write_entry("from .leaf import yards", "yards()")
    toy.write("leaf", "@rule\ndef yards(): return 1")
    toy.run()
    toy.write("leaf", "def report(): pass\n# A comment.\n@rule\ndef yards(): return 1")
    assert toy.run() == (1, False)


def test_an_edit_between_import_and_first_call_is_not_cached_as_the_new_source(toy):
    toy.write_entry("from .leaf import YARDS", "YARDS")
    toy.write("leaf", "YARDS = 1")
    imported = toy.load()
    toy.write("leaf", "YARDS = 2")
    assert imported.gain() == 1
    assert toy.run() == (2, True)


def test_a_rule_whose_constant_changes_after_its_compile_is_not_cached_as_the_new_rule(toy):
    toy.write_entry("from . import leaf", "leaf.yards()")
    toy.write("leaf", "YARDS = 1\n@rule\ndef yards(): return YARDS")
    entry = toy.load()
    entry.gain()
    entry.leaf.YARDS = 2
    Kernel(entry.gain.interpreted)()
    toy.write("leaf", "YARDS = 2\n@rule\ndef yards(): return YARDS")
    assert toy.run() == (2, True)


def test_a_kernel_that_uses_something_unknown_is_not_cached(toy):
    toy.write_entry("from .leaf import yards", "yards()")
    toy.write("leaf", "@numba.njit\ndef yards(): return 1")
    for _ in range(2):
        with pytest.warns(UserWarning, match="gain is compiled on every run: it uses yards"):
            assert toy.run() == (1, True)


def test_every_global_of_the_projects_kernels_is_found():
    found = [value for module in (games, board, ranking, box) for value in vars(module).values()]
    kernels = [value.interpreted for value in found if isinstance(value, Kernel)]
    parts = {part for kernel in kernels for part in Fingerprint(kernel).parts}
    codes = [part.__code__ for part in parts if hasattr(part, "__code__")]
    assert len(codes) > 300
    many = compile(f"lambda: {' + '.join(f'g{number}' for number in range(300))}", "", "eval")
    for code in [*codes, *(item for item in many.co_consts if isinstance(item, CodeType))]:
        loads = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
        assert list(globals_loaded(code)) == loads


def test_each_module_that_shapes_machine_code_is_in_every_fingerprint():
    modules = {file.stem for file in (ROOT / "sim/football/compiler").glob("[!_]*.py")}
    counted = {name.rpartition(".")[2] for name in fingerprint._compiler}
    assert modules - counted == {"fingerprint", "versions"}


SMALL_KERNEL = """
from sim.football.fixture import form
from sim.football.compiler.kernels import Kernel
kernel = Kernel(form)
assert kernel(1, 2, 3, 4, 1.0, 0.5) == form(1, 2, 3, 4, 1.0, 0.5)
print("loaded" if kernel._compiled.stats.cache_hits else "compiled")
"""


def first_runs(cache, count, project=ROOT):
    environment = os.environ | {"SNAPSIM_CACHE": str(cache), "PYTHONHASHSEED": "random"}
    command = [sys.executable, "-c", SMALL_KERNEL]
    runs = [
        subprocess.Popen(command, cwd=project, env=environment, stdout=subprocess.PIPE, text=True)
        for _ in range(count)
    ]
    return sorted(run.communicate()[0].strip() for run in runs)


def test_of_two_first_runs_at_once_one_compiles_and_the_other_loads(tmp_path):
    assert first_runs(tmp_path, 2) == ["compiled", "loaded"]


def test_a_cache_that_cannot_be_written_costs_only_a_compile(tmp_path):
    (tmp_path / "file").touch()
    assert first_runs(tmp_path / "file" / "cache", 1) == ["compiled"]


def test_a_moved_project_keeps_its_cache_until_its_compiler_is_edited(tmp_path):
    cache, moved = tmp_path / "cache", tmp_path / "moved"
    for package in ("sim", "ratings"):
        shutil.copytree(ROOT / package, moved / package, ignore=shutil.ignore_patterns("leagues"))
    first_runs(cache, 1)
    assert first_runs(cache, 1, moved) == ["loaded"]
    jit = moved / "sim/football/compiler/jit.py"
    jit.write_text(jit.read_text() + '_OPTIONS["fastmath"] = False\n')
    assert first_runs(cache, 1, moved) == ["compiled"]


def zero_a_block(stored):
    """The pickle still loads, as the block lies inside the machine code."""
    start = stored.index(b"\x7fELF") + 64 if b"\x7fELF" in stored else 512
    return stored[:start] + bytes(256) + stored[start + 256 :]


@pytest.mark.parametrize("damage", [zero_a_block, lambda stored: stored[:100], lambda _: b""])
def test_a_damaged_file_is_compiled_again_and_replaced(toy, damage):
    toy.write_entry("", "1")
    toy.run()
    (file,) = toy.folder.rglob("*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert [toy.run(), toy.run()] == [(1, True), (1, False)]
