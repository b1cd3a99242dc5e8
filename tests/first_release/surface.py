"""Describes the public surface of whichever snapsim is imported, as plain data."""

import inspect
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import get_args

import pandas as pd
import typer
from matplotlib.figure import Figure

import ratings
import sim
from sim.cli.app import app

REQUIRED = "required"
# Only the package's own functions can make these: their constructors take its private classes.
RESULT_CLASSES = {"sim.Run", "sim.Study"}


def parameters(function):
    """By name and in order: whether it can be given by position, and its default."""
    return {
        name: f"{parameter.kind.description}, {_default(parameter.default)}"
        for name, parameter in inspect.signature(function).parameters.items()
    }


def _default(value):
    if value is inspect.Parameter.empty:
        return REQUIRED
    return "a function" if callable(value) else repr(value)


def functions():
    found = {f"{p.__name__}.{name}": getattr(p, name) for p in (ratings, sim) for name in p.__all__}
    return {name: {} if name in RESULT_CLASSES else parameters(f) for name, f in found.items()}


def commands(command=None, name="snapsim"):
    """Each command's arguments in order, and its flags by every spelling."""
    command = command or typer.main.get_command(app)
    hints = inspect.get_annotations(inspect.unwrap(command.callback)) if command.params else {}
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    flags = {flag: p for p in command.params if p not in arguments for flag in p.opts}
    found = {
        name: {
            "arguments": [_option(p, hints) for p in arguments],
            "flags": {flag: _option(p, hints) for flag, p in flags.items()},
        }
    }
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    return found


def _option(parameter, hints):
    default = parameter.default.value if isinstance(parameter.default, Enum) else parameter.default
    repeats = parameter.multiple or parameter.nargs == -1
    takes = "nothing" if getattr(parameter, "is_flag", False) else "many" if repeats else "one"
    return {
        "default": REQUIRED if parameter.required else repr(default),
        "takes": takes,
        "choices": _words(_choices(hints[parameter.name])),
    }


def _choices(hint):
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [member.value for member in hint]
    return [choice for inner in get_args(hint) for choice in _choices(inner)]


def shape(value, depth=2):
    """A table's columns, a mapping's keys, or the same of each public attribute of a result.

    Methods give their parameters, and their columns too if they need no argument for a table.
    """
    if isinstance(value, pd.DataFrame):
        return {"columns": _words(value.columns)}
    if isinstance(value, Figure):
        return {"type": "Figure"}
    if hasattr(value, "model_dump"):
        return {"keys": _words(pd.json_normalize(value.model_dump()).columns)}
    if isinstance(value, Mapping):
        return {"keys": _words(value)}
    if inspect.ismethod(value):
        needs = parameters(value)
        given = value() if not any(p.endswith(REQUIRED) for p in needs.values()) else None
        return {"parameters": needs} | (shape(given) if isinstance(given, pd.DataFrame) else {})
    if type(value).__module__.partition(".")[0] in ("sim", "ratings"):
        names = [name for name in dir(value) if depth and not name.startswith("_")]
        return {name: shape(_attribute(value, name), depth - 1) for name in names}
    return {"type": "Path" if isinstance(value, Path) else type(value).__name__}


def _attribute(value, name):
    """A table that was not recorded is refused, and then has the shape of that error."""
    try:
        return getattr(value, name)
    except ValueError as refusal:
        return str(refusal)


def files(folder):
    """The files written in a folder, with the columns of those that are tables."""
    found = {}
    for file in sorted(Path(folder).rglob("[!.]*.*")):
        name = file.relative_to(folder)
        if "inputs" not in name.parts:
            read = {".csv": pd.read_csv, ".parquet": pd.read_parquet}.get(file.suffix)
            name = name.parent if name.name.startswith("sims-") else name  # a table in parts
            found[name.as_posix()] = shape(read(file)) if read else {}
    return found


def _words(names):
    return " ".join(map(str, names))
