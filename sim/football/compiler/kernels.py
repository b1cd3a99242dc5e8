"""Compiled entry points, and their cache.

Numba's own cache lives beside the source and misses an edit to a callee in another file. This one
lives in the user's cache folder, under a hash of every source file that the kernel imports, so it
works from a read-only install and is never stale.
"""

import hashlib
import os
import pickle
import platform
import re
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numba
from filelock import FileLock
from numba.core import caching
from numba.core.compiler_lock import global_compiler_lock

from ratings.notices import notify
from sim.football.compiler.linking import choices_without_jumps

P = ParamSpec("P")
T = TypeVar("T")

COMPILING = "Compiling the engine. This happens once, and can take a minute or two."
_ROOT = Path(__file__).parents[3]
_IMPORT = re.compile(r"^(?:from|import) ((?:sim|ratings)[\w.]*)(?: import (\([^)]*\)|.*))?", re.M)


class Kernel(Generic[P, T]):
    """Decorates a function that is compiled on its first call and runs without the GIL.

    Call it with one set of argument types only. `interpreted` is the same function in Python.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        self.interpreted = function
        self.__doc__ = function.__doc__
        self._compiled: Any = None
        self._first_call = threading.Lock()

    @property
    def needs_compiling(self) -> bool:
        """Whether the next call will have to compile, which takes a while."""
        return self._compiled is None and not any(self._folder().glob("*.nbc"))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._compiled is None:
            with self._first_call:
                if self._compiled is None:
                    self._compiled = self._compile(tuple(numba.typeof(arg) for arg in args))
        return self._compiled(*args, **kwargs)

    def _folder(self) -> Path:
        name = f"{self.interpreted.__name__}-{source_hash(self.interpreted.__module__)}"
        return cache_folder() / "kernels" / name

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(
            self.interpreted
        )
        if numba.config.DISABLE_JIT:
            return compiled
        if self.needs_compiling:
            notify(COMPILING)
        with _exclusive(self._folder()) as writable:
            # Even a cache that cannot be written may hold the kernel already.
            if writable or not self.needs_compiling:
                compiled._cache = _cache_in(self._folder(), self.interpreted)
            with global_compiler_lock, choices_without_jumps():
                compiled.compile(signature)
        return compiled


def cache_folder() -> Path:
    """Where compiled kernels and downloads are kept; `SNAPSIM_CACHE` overrides it."""
    if chosen := os.environ.get("SNAPSIM_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "snapsim"


def source_hash(module: str) -> str:
    """A digest of the module, all of this project that it imports, and the compiler."""
    digest = hashlib.sha256(f"{numba.__version__} {platform.python_version()}".encode())
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        file = _ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if name in sources or not file.is_file():
            continue
        sources[name] = file.read_text(encoding="utf-8")
        for package, names in _IMPORT.findall(sources[name]):
            waiting += [package, *(f"{package}.{part}" for part in re.findall(r"\w+", names))]
    for name in sorted(sources):
        digest.update(sources[name].encode())
    return digest.hexdigest()[:16]


@contextmanager
def _exclusive(folder: Path) -> Iterator[bool]:
    """Make a second first run wait for the first one's compile. Yields False if read-only."""
    lock = FileLock(folder / "compiling.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock.acquire()
    except OSError:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


def _cache_in(folder: Path, function: Callable[..., Any]) -> caching.FunctionCache:
    class Locator(caching._CacheLocator):
        def get_cache_path(self) -> str:
            return str(folder)

        def get_source_stamp(self) -> str:
            return folder.name

        def get_disambiguator(self) -> str:
            return "0"

        @classmethod
        def from_function(cls, py_func: Any, py_file: str) -> "Locator":
            return cls()

    class Files(caching.CompileResultCacheImpl):
        _locator_classes = (Locator,)

    class Cache(caching.FunctionCache):
        _impl_class = Files

        def load_overload(self, *arguments: Any) -> Any:
            """A damaged file counts as a missing one."""
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return super().load_overload(*arguments)
            with suppress(OSError):
                self.flush()
            return None

        def save_overload(self, *arguments: Any) -> None:
            """A full disk costs the next run a compile; it must not cost this run its result."""
            with suppress(OSError):
                super().save_overload(*arguments)

    return Cache(function)
