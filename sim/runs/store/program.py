"""Which program made a result. Seasons from two programs are never mixed in one folder."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import sim

_ROOT = Path(sim.__file__).parents[1]
_SOURCES = {".py", ".csv", ".toml"}
# What only presents results, and the built-in leagues, which count as inputs.
_LEFT_OUT = ("sim/cli/", "sim/report/", "ratings/leagues/")


def digest(files: Iterable[Path], root: Path) -> str:
    """A hash of the files' names and contents, whichever line endings they have."""
    total = hashlib.sha256()
    for name, file in sorted((file.relative_to(root).as_posix(), file) for file in files):
        total.update(hashlib.sha256(name.encode()).digest())
        total.update(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return total.hexdigest()[:16]


@cache
def program_digest() -> str:
    """Tells apart two builds that carry one version number."""
    files = (
        file
        for package in ("sim", "ratings")
        for file in (_ROOT / package).rglob("*")
        if file.suffix in _SOURCES and not file.relative_to(_ROOT).as_posix().startswith(_LEFT_OUT)
    )
    return digest(files, _ROOT)


def program_name(version: str | None = None, build: str | None = None) -> str:
    """This program, or the one that a manifest names, as a message would put it."""
    return f"snapsim {version or sim.__version__} (build {build or program_digest()})"
