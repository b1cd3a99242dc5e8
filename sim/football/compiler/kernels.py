"""Compiled entry points.

Numba's own cache lives beside the source and misses an edit to a callee in another file. Kernels
are kept in the user's cache folder instead, under a fingerprint of all that they are compiled from.
"""

import os
import threading
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numba
from numba.core.compiler_lock import global_compiler_lock

from ratings.notices import notify
from sim.football.compiler.cache import KernelCache
from sim.football.compiler.fingerprint import Fingerprint, UnknownInput, part_of_compiler
from sim.football.compiler.linking import choices_without_jumps

part_of_compiler()

P = ParamSpec("P")
T = TypeVar("T")

COMPILING = "Compiling the engine. This happens once, and can take a minute or two."


class Kernel(Generic[P, T]):
    """Decorates a function that is compiled on its first call and runs without the GIL.

    Call it with one set of argument types only. `interpreted` is the same function in Python.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        self.interpreted = function
        self.__doc__ = function.__doc__
        self._compiled: Any = None
        self._first_call = threading.Lock()

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        if self._compiled is None:
            with self._first_call:
                if self._compiled is None:
                    self._compiled = self._compile(tuple(numba.typeof(arg) for arg in args))
        return self._compiled(*args, **kwargs)

    def _cache(self) -> KernelCache | None:
        name = self.interpreted.__name__
        try:
            fingerprint = Fingerprint(self.interpreted)
        except UnknownInput as unknown:
            cause = f"it uses {unknown}, which is not a rule, a table or a constant"
            warnings.warn(f"{name} is compiled on every run: {cause}.", stacklevel=2)
            return None
        return KernelCache(cache_folder() / "kernels" / f"{name}-{fingerprint.digest}", fingerprint)

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(
            self.interpreted
        )
        if numba.config.DISABLE_JIT:
            return compiled
        if cache := self._cache():
            compiled._cache = cache
        if not (cache and cache.holds(signature, compiled.targetctx)):
            notify(COMPILING)
        turn = cache.exclusive() if cache else nullcontext()
        with turn, global_compiler_lock, choices_without_jumps():
            compiled.compile(signature)
        return compiled


def cache_folder() -> Path:
    """Where compiled kernels and downloads are kept; `SNAPSIM_CACHE` overrides it."""
    if chosen := os.environ.get("SNAPSIM_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "snapsim"
