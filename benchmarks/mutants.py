"""Every small wrong edit of a rule file, for `benchmarks.mutations` to try."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]

# Calls that only tell what happened.
NARRATION = {"announce", "note"}
# Names that are easily taken for one another. Each is swapped for the next in its row.
_SIBLING_ROWS = """
    left right
    watch_attacker watch_on_pass
    penalty pass_penalty
    run_block pass_block screen_block
    run_yac pass_yac
    no_gain line_level backer_level
    breakaway break_through
    fumble snap_fumble
    play_run tackle
    hit force_fumble
    pressure sack
    qb_hit strip
    pocket scramble
    qb_rating lead
    play_action hot_read
    big_catch drop
    breakup intercept
    screen_hi screen_lo
    quick_hi quick_lo
    intermediate_hi intermediate_lo
    deep_hi deep_lo
    pressure_hi pressure_lo
    interception_hi interception_lo
    quick_route intermediate_route deep_route
    quick_cover intermediate_cover deep_cover
    kickoff squib
    punt_own punt_far
    directional sky
    power_grade accuracy_grade
    kick_return punt_return
    kick_return_yards punt_return_yards
    kick_return_long punt_return_long
    kick_return_td punt_return_td
    kick_return_grade punt_return_grade
    recovery_td interception_td
    offense_recovery defense_recovery
    red black
    small_loss big_loss
    half_length half_width
"""
SIBLINGS = {
    name: row[(place + 1) % len(row)]
    for row in map(str.split, _SIBLING_ROWS.strip().splitlines())
    for place, name in enumerate(row)
}

_EQUALITY = {ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
_EDGE_MOVED = _EQUALITY | {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_REVERSED = _EQUALITY | {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt}
_LOGIC = {ast.And: ast.Or, ast.Or: ast.And, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd}
_SIGNS = {ast.Add: ast.Sub, ast.Sub: ast.Add}


@dataclass(eq=False)
class Mutant:
    """One function with one node replaced. The node is `statement`, or lies in its own lines."""

    file: str
    function: ast.FunctionDef
    statement: ast.stmt
    node: ast.stmt | ast.expr
    replacement: ast.AST
    kind: str

    @property
    def change(self) -> str:
        return f"{ast.unparse(self.node)} -> {ast.unparse(self.replacement)}"

    def edited(self, tree: ast.AST) -> ast.AST:
        return copy.deepcopy(tree, {id(self.node): self.replacement})


def install(file: str, function: ast.FunctionDef) -> None:
    """Swap a function's code in this process, for everything that has imported it."""
    module = ast.fix_missing_locations(ast.Module([function], []))
    constants = compile(module, str(ROOT / file), "exec").co_consts
    (code,) = (each for each in constants if getattr(each, "co_name", None) == function.name)
    original = names_in(file)[function.name]
    getattr(original, "interpreted", original).__code__ = code


def mutants_of(file: str, whole_numbers: bool) -> Iterator[Mutant]:
    """With `whole_numbers` a comparison's edge is moved; otherwise the comparison is reversed."""
    tree, names = ast.parse((ROOT / file).read_text("utf-8")), names_in(file)
    numbers = {
        target.id: names[target.id]
        for statement in tree.body
        if isinstance(statement, ast.Assign)
        for target in ast.walk(statement.targets[0])
        if isinstance(target, ast.Name) and type(names[target.id]) in (int, float)
    }
    comparisons = _EDGE_MOVED if whole_numbers else _REVERSED
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        for top in function.body:
            for statement, node in _walk(top, top):
                for kind, replacement in _edits(node, comparisons, numbers, names):
                    yield Mutant(file, function, statement, node, replacement, kind)
                if isinstance(node, ast.If | ast.IfExp):
                    # Dropping each part of a joined condition already makes it hold more often.
                    for value in (False,) if _joined(node.test) else (False, True):
                        constant = ast.Constant(value)
                        yield Mutant(file, function, statement, node.test, constant, "condition")


def names_in(file: str) -> dict:
    return vars(import_module(file.removesuffix(".py").replace("/", ".")))


def _walk(statement: ast.stmt, node: ast.AST) -> Iterator[tuple[ast.stmt, ast.stmt | ast.expr]]:
    """Each statement and expression, after the innermost statement that holds it."""
    if isinstance(node, ast.Call) and ast.unparse(node.func) in NARRATION:
        return
    if isinstance(node, ast.stmt):
        statement = node
    if isinstance(node, ast.stmt | ast.expr):
        yield statement, node
    for child in ast.iter_child_nodes(node):
        yield from _walk(statement, child)


def _joined(node: ast.AST) -> list[ast.expr]:
    """The conditions that a node joins with `and`, `or`, `&` or `|`."""
    if isinstance(node, ast.BoolOp):
        return node.values
    return (
        [node.left, node.right] if isinstance(node, ast.BinOp) and type(node.op) in _LOGIC else []
    )


def _edits(
    node: ast.AST, comparisons: dict, numbers: dict, names: dict
) -> Iterator[tuple[str, ast.AST]]:
    def but(**parts: object) -> ast.AST:
        return type(node)(**dict(ast.iter_fields(node)) | parts)

    match node:
        case ast.Expr(ast.Call(called)) if ast.unparse(called) not in NARRATION:
            yield "call", ast.Pass()
        case ast.AugAssign() | ast.Assign([ast.Attribute() | ast.Subscript(), *_]):
            yield "assignment", ast.Pass()
        case ast.Assign([ast.Tuple(targets)]) if not any(isinstance(t, ast.Name) for t in targets):
            yield "assignment", ast.Pass()
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                if type(op) in comparisons:
                    flipped = comparisons[type(op)]()
                    yield "comparison", but(ops=[*ops[:place], flipped, *ops[place + 1 :]])
        case ast.BoolOp(op) | ast.BinOp(op=op) if type(op) in _LOGIC:
            yield "operator", but(op=_LOGIC[type(op)]())
            parts = _joined(node)
            for dropped in parts:
                kept = [part for part in parts if part is not dropped]
                yield "condition", but(values=kept) if len(kept) > 1 else kept[0]
        case ast.BinOp(op=op) if type(op) in _SIGNS:
            yield "operator", but(op=_SIGNS[type(op)]())
        case ast.Constant(bool(value)):
            yield "constant", ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield "constant", ast.Constant(value + 1)
        case ast.Name(name, ast.Load()) if name in numbers:
            yield "constant", ast.Constant(numbers[name] + 1)
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in SIBLINGS:
            yield "sibling", but(attr=SIBLINGS[name])
        case ast.Call(ast.Name(name)) if name in SIBLINGS and name in names:
            # The file may not import the sibling, so it is fetched from beside the original.
            if SIBLINGS[name] in names[name].__globals__:
                names.setdefault(SIBLINGS[name], names[name].__globals__[SIBLINGS[name]])
                yield "sibling", but(func=ast.Name(SIBLINGS[name], ast.Load()))
