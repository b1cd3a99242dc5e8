"""A numba or llvmlite that the compiler was not written for is refused in one message."""

import os
import subprocess
import sys
import tomllib

import llvmlite
import numba
import pytest
from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from packaging.requirements import Requirement

from ratings.errors import InputError
from sim.football.compiler.versions import RELEASES, check_compiler, requirement
from tests.paths import ROOT

DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


@pytest.mark.parametrize("name", RELEASES)
def test_the_declared_releases_are_those_that_are_accepted(name):
    assert requirement(name) in DECLARED


@pytest.mark.parametrize(
    ("name", "last_wheel", "next_release"),
    [("numba", "0.62.1", "0.63"), ("llvmlite", "0.45.1", "0.46")],
)
def test_only_intel_macs_are_held_to_their_last_wheels(name, last_wheel, next_release):
    def allowed(version, system, machine):
        computer = {"sys_platform": system, "platform_machine": machine}
        return all(
            version in line.specifier
            for line in map(Requirement, DECLARED)
            if line.name == name and (not line.marker or line.marker.evaluate(computer))
        )

    assert allowed(last_wheel, "darwin", "x86_64")
    assert not allowed(next_release, "darwin", "x86_64")
    assert allowed(next_release, "darwin", "arm64")
    assert allowed(next_release, "linux", "x86_64")


@pytest.mark.parametrize(
    ("owner", "name", "value", "message"),
    [
        (numba, "__version__", "0.60.0", "numba 0.60.0 is not supported"),
        (numba, "__version__", "1.0.0rc1", "numba 1.0.0rc1 is not supported"),
        (llvmlite, "__version__", "0.99.0", "llvmlite 0.99.0 is not supported"),
        (Compiler, "compile_extra", lambda self, func, more: None, "Compiler.compile_extra is"),
        (JITCodeLibrary, "_get_module_for_linking", None, "_get_module_for_linking is missing"),
        (JITCodeLibrary.__base__, "__init__", lambda self, codegen, name: None, "_final_module"),
    ],
)
def test_a_difference_is_named(monkeypatch, owner, name, value, message):
    check_compiler()
    monkeypatch.setattr(owner, name, value)
    with pytest.raises(InputError, match=message):
        check_compiler()


def test_a_missing_part_of_llvmlite_is_named(monkeypatch):
    monkeypatch.delattr(binding, "set_option")
    with pytest.raises(InputError, match="set_option is missing or changed in llvmlite"):
        check_compiler()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("import numba.core.codegen as c; del c.JITCodeLibrary", "JITCodeLibrary"),
        ("import llvmlite; llvmlite.__version__ = '0.1.0'", "llvmlite 0.1.0 is not supported"),
        ("import numpy; numpy.__version__ = '99.0.0'", "numba does not load"),
    ],
)
def test_a_command_ends_in_one_message(tmp_path, change, cause):
    script = f"{change}\nfrom sim.cli import main\nmain(['season', '--sims', '1'])"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "COLUMNS": "500"}
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    (message,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert message.startswith("Error: snapsim cannot compile its rules")
    assert cause in message and "pip install" in message
    assert not list(tmp_path.iterdir())
