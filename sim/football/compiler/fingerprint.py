"""A digest of all that goes into a kernel's machine code.

It is taken from the objects that numba will read: the kernel's bytecode, each global that it loads,
and so on through every rule that it calls. No file is read, so it does not matter how a value was
imported or computed, or whether its file has been edited since.
"""

import hashlib
import platform
import sys
from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from opcode import EXTENDED_ARG, opmap
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np

from ratings.records import Grid, Record, fields_of

# Numba compiles these by itself, so the versions below stand for their contents.
_LIBRARIES = {"builtins", "cmath", "math", "numba", "numpy", "operator", "_operator"}
_VERSIONS = (platform.python_version(), llvmlite.__version__, numba.__version__, np.__version__)
_LOAD_GLOBAL = opmap["LOAD_GLOBAL"]

_compiler: dict[str, CodeType] = {}
_bodies: dict[Callable[..., Any], tuple[str, Any]] = {}
_layouts: dict[type[Record], str] = {}


class UnknownInput(Exception):
    """A kernel uses something whose changes a fingerprint would miss."""


def part_of_compiler() -> None:
    """Put the calling module's code, as it is being run, into every fingerprint."""
    module = sys._getframe(1)
    _compiler[module.f_globals["__name__"]] = module.f_code


def declare(function: Callable[..., Any], manner: str, body: Any = None) -> None:
    """Say how a call to `function` is compiled, and from which Python function, if any."""
    _bodies[function] = manner, body


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def layout(record: type[Record]) -> str:
    """A digest of a record's fields and where they lie."""
    if record not in _layouts:
        fields = [
            (f.name, f.offset, f.shape, layout(f.record) if f.record else f.element.str)
            for f in fields_of(record).values()
        ]
        _layouts[record] = digest(f"{record.__module__}.{record.__qualname__} {fields}")
    return _layouts[record]


class Fingerprint:
    """The `digest` of a kernel's function, and those of the `parts` that it reaches.

    Raises `UnknownInput` rather than leave anything out.
    """

    def __init__(self, kernel: Callable[..., Any]) -> None:
        self.parts: dict[Any, str] = {}
        self._modules: dict[ModuleType, None] = {}
        self._names: set[str] = set()
        compiler = [_code(_compiler[name]) for name in sorted(_compiler)]
        whole = (_VERSIONS, compiler, self._function(kernel), [*self._attributes()])
        self.digest = digest(repr(whole))

    def _function(self, function: Any) -> str:
        if function not in self.parts:
            name = f"{function.__module__}.{function.__qualname__}"
            self.parts[function] = f"{name} {len(self.parts)}"  # stands for it in a recursion
            code, scope = function.__code__, function.__globals__
            read = [scope.get(n, function.__builtins__.get(n)) for n in self._globals(code)]
            enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
            defaults = function.__defaults__, tuple((function.__kwdefaults__ or {}).items())
            values = [self._value(value) for value in (*read, *enclosed, defaults)]
            self.parts[function] = digest(f"{name} {_code(code)} {values}")
        return self.parts[function]

    def _globals(self, code: CodeType) -> dict[str, None]:
        """The globals that the code loads, in order. Notes every name that it has, too."""
        names = dict.fromkeys(globals_loaded(code))
        self._names.update(code.co_names)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                names |= self._globals(constant)
            elif isinstance(constant, str):
                self._names.add(constant)
        return names

    def _attributes(self) -> Iterator[str]:
        """A module can be passed from rule to rule, so any name in any rule may be read from it."""
        tried: set[tuple[ModuleType, str]] = set()
        while pairs := [
            (module, name)
            for module in self._modules
            for name in sorted(self._names)
            if (module, name) not in tried
        ]:
            tried.update(pairs)
            for module, name in pairs:
                if hasattr(module, name):
                    self.parts[module, name] = self._value(getattr(module, name))
                    yield f"{module.__name__}.{name} {self.parts[module, name]}"

    def _value(self, value: Any) -> str:
        if isinstance(value, FunctionType) and value in _bodies:
            manner, body = _bodies[value]
            return f"{manner} {self._function(body) if body else value.__qualname__}"
        if isinstance(value, Enum):
            return f"{self._value(type(value))}.{value.name}"
        if isinstance(value, EnumType):
            if value not in self.parts:
                members: Any = value.__members__.items()
                values = [(name, self._value(member.value)) for name, member in members]
                self.parts[value] = digest(f"{value.__mro__} {values}")
            return self.parts[value]
        if isinstance(value, Grid):
            return f"table {self._value(value.array)}"
        if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            kind = type(value).__name__, value.dtype, value.shape, value.strides
            return f"{kind} {digest(value.tobytes().hex())}"
        if value is None or isinstance(value, int | float | complex | str | bytes):
            if isinstance(value, str):
                self._names.add(value)
            return repr(value)
        if isinstance(value, tuple):
            return f"{getattr(value, '_fields', '')}{[self._value(item) for item in value]}"
        if isinstance(value, type) and issubclass(value, Record):
            return layout(value)
        if isinstance(value, ModuleType):
            if value.__name__.partition(".")[0] not in _LIBRARIES:
                self._modules[value] = None
            return f"module {value.__name__}"
        if name := _library_name(value):
            return name
        raise UnknownInput(getattr(value, "__qualname__", f"a {type(value).__name__}"))


def globals_loaded(code: CodeType) -> Iterator[str]:
    """The names of the code's LOAD_GLOBAL instructions; `dis` would slow every start."""
    high = 0
    for operation, low in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if operation == _LOAD_GLOBAL:
            yield code.co_names[(high | low) >> 1]
        high = (high | low) << 8 if operation == EXTENDED_ARG else 0


def _code(code: Any) -> str:
    """Bytecode or one of its constants, without file names and line numbers."""
    if isinstance(code, frozenset):  # whose order differs from run to run
        return f"set {sorted(map(_code, code))}"
    if not isinstance(code, CodeType):
        return repr(code)
    arguments = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_flags
    names = code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars
    constants = [_code(constant) for constant in code.co_consts]
    return digest(f"{code.co_code.hex()} {code.co_exceptiontable!r} {arguments, names, constants}")


def _library_name(value: Any) -> str | None:
    """The name of a function or class, if one of the libraries has it under that name."""
    module = "numpy" if isinstance(value, np.ufunc) else getattr(value, "__module__", None) or ""
    name = getattr(value, "__name__", "")
    found = getattr(sys.modules.get(module), name, None) is value
    return f"{module}.{name}" if found and module.partition(".")[0] in _LIBRARIES else None
