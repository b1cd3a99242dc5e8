"""How rules are compiled. A rule is plain Python when Python calls it, and compiled in a kernel."""

from collections.abc import Callable
from enum import EnumType, IntEnum
from functools import cache
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numba import types
from numba.extending import overload, register_jitable, typeof_impl

from ratings.records import Grid
from sim.football.compiler.fingerprint import declare, part_of_compiler
from sim.football.compiler.linking import ProcedureCompiler, RuleCompiler
from sim.football.compiler.pointers import Constants

part_of_compiler()

P = ParamSpec("P")
T = TypeVar("T")

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def rule(function: Callable[P, T]) -> Callable[P, T]:
    """A rule that is compiled into each of its callers. It cannot allocate arrays."""
    declare(function, "rule", function)
    return register_jitable(pipeline_class=RuleCompiler, **_OPTIONS)(function)


def procedure(function: Callable[P, T]) -> Callable[P, T]:
    """A long or rarely reached rule, compiled once and called, which keeps kernels small."""
    declare(function, "procedure", function)
    return register_jitable(pipeline_class=ProcedureCompiler, **_OPTIONS)(function)


def compiled_as(twin: Callable[P, T]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Let kernels run `twin` where Python runs the decorated function."""

    def register(function: Callable[P, T]) -> Callable[P, T]:
        declare(function, "rule", twin)
        options = {"pipeline_class": RuleCompiler, **_OPTIONS}
        overload(function, jit_options=options, strict=False)(lambda *_: twin)
        return function

    return register


class _CodeType(EnumType):
    pass


class Code(IntEnum, metaclass=_CodeType):
    """An enum whose members are plain integers in a kernel, so they index grids and fill fields."""


class _Members(SimpleNamespace):
    __hash__ = object.__hash__  # type: ignore[assignment]


@typeof_impl.register(_CodeType)
def _type_of_codes(codes: type[Code], _: Any) -> types.Module:
    return _members(codes)


typeof_impl.register(Code)(lambda member, _: types.int64)


@cache
def _members(codes: type[Code]) -> types.Module:
    members = {name: int(member) for name, member in codes.__members__.items()}
    return types.Module(_Members(__name__=codes.__qualname__, **members))


def table(rows: Any) -> Grid[int]:
    """Small constants for rules to look up."""
    return Constants(np.array(rows, dtype=np.int8))


@rule
def either(condition: bool, this: T, otherwise: T) -> T:
    """`this if condition else otherwise`, with both worked out first, so that it needs no jump."""
    return this if condition else otherwise
