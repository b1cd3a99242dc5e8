"""Which tests could notice a mutant, for `benchmarks.mutations`.

Before each statement of a rule goes a probe, which works out what the statement would do with each
of its mutations. A test in which that never differs cannot fail, and so need not be run.
"""

import ast
import copy
import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from benchmarks.mutants import Mutant, install, names_in

_PLAIN_CALLS = {"abs", "bool", "float", "int", "len", "max", "min", "range", "math.sqrt"}


class Probes:
    def __init__(self, mutants: list[Mutant]) -> None:
        by_statement = defaultdict(list)
        for mutant in mutants:
            by_statement[mutant.statement].append(mutant)
        self.groups = list(by_statement.values())
        self.reached: set[ast.stmt] = set()
        self.differing: set[Mutant] = set()  # since it was last emptied

    def __call__(self, group: int, *questions: Callable[[], bool]) -> None:
        self.reached.add(self.groups[group][0].statement)
        for mutant, differs in zip(self.groups[group], questions, strict=True):
            try:
                if mutant not in self.differing and differs():
                    self.differing.add(mutant)
            except Exception:
                self.differing.add(mutant)

    @contextmanager
    def laid(self) -> Iterator[None]:
        functions = {group[0].function: group[0].file for group in self.groups}
        calls = {}
        for number, group in enumerate(self.groups):
            questions = ", ".join(f"lambda: {_differs(mutant)}" for mutant in group)
            calls[group[0].statement] = ast.parse(f"_probe({number}, {questions})").body[0]
        for function, file in functions.items():
            names_in(file)["_probe"] = self
            install(file, _with_calls(function, calls))
        yield
        for function, file in functions.items():
            install(file, function)


def _with_calls(statement: ast.stmt, calls: dict[ast.stmt, ast.stmt]) -> ast.stmt:
    probed = copy.copy(statement)
    for part in ("body", "orelse"):
        if block := getattr(statement, part, None):
            pairs = ((calls.get(inner), _with_calls(inner, calls)) for inner in block)
            setattr(probed, part, [each for pair in pairs for each in pair if each])
    return probed


def _differs(mutant: Mutant) -> str:
    """Source that says whether the mutant would act otherwise; "True" where that is unknown."""
    names, statement = names_in(mutant.file), mutant.statement
    match statement:
        case ast.Assign([before], after) if mutant.node is statement:
            pass
        case ast.AugAssign(before, operator, value) if mutant.node is statement:
            after = ast.BinOp(before, operator, value)
        case (
            ast.If(before)
            | ast.Return(before)
            | ast.Expr(before)
            | (ast.Assign(value=before) | ast.AugAssign(value=before))
        ):
            if isinstance(before, ast.Call) and not _only_reads(before, names):
                before = ast.List([before.func, *before.args], ast.Load())
            if mutant.node not in ast.walk(before):
                return "True"
            after = mutant.edited(before)
        case _:
            return "True"
    if not (_only_reads(before, names) and _only_reads(after, names)):
        return "True"
    return f"({ast.unparse(before)}) != ({ast.unparse(after)})"


def _only_reads(tree: ast.AST, names: dict) -> bool:
    """Whether working out an expression an extra time can change nothing."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.NamedExpr | ast.comprehension):
            return False
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            if name not in _PLAIN_CALLS and not _is_pure(names.get(name)):
                return False
    return True


@cache
def _is_pure(function: object) -> bool:
    if not inspect.isfunction(function):
        return False
    body = ast.Module(ast.parse(inspect.getsource(function)).body[0].body, [])
    writes = any(
        isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
        for node in ast.walk(body)
    )
    return not writes and _only_reads(body, function.__globals__)
