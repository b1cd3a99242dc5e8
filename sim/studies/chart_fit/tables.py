"""The sections that go by situation. Each cell is moved until its own plays match the real ones."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
from scipy.special import logit

from ratings.nflverse.choices import USUAL_COACH
from sim.sideline.charts.coach_layout import MOST_POINTS, Choice, Stage, Stance
from sim.sideline.charts.files import Charts
from sim.sideline.table.clock import QUARTER, TICK, TWO_MINUTES
from sim.sideline.terms import Depth
from sim.studies.chart_fit.downs import Downs

Name = tuple[str | int, ...]  # a section and its case
Counts = dict[Name, np.ndarray]  # by table: its plays and its successes, by cell
Values = dict[Name, np.ndarray]  # by table: a number for each cell
FEWEST_PLAYS = 20  # a cell with fewer real plays takes the number of the nearest that has them
_RAREST = 0.002
_WIDEST = 3  # spreads from the mean, so that a cell that cannot match does not run away


def _bands(tops: list[int], size: int) -> np.ndarray:
    """The band of each number below `size`."""
    return np.searchsorted(tops, np.arange(size))


# The cell of each place in a section.
_DISTANCES = _bands([1, 2, 3, 6, 9, 10, 14, 19], 100)
_MARGINS = _bands([0, 3, 8, 16], MOST_POINTS + 1)
CELLS = {
    "down": np.add.outer(np.arange(5) * (_DISTANCES[-1] + 1), _DISTANCES),
    "spot": _bands([1, 3, 6, 10, 15, 20, 30, 40, 80, 90, 95, 97], 100),
    "fourth": _bands([2, 5, 10, 20, 30, 35, 40, 45, 50, 55, 60, 65, 70, 80], 100),
    "score": np.add.outer(np.arange(2 * len(Stage)).reshape(-1, 2) * (_MARGINS[-1] + 1), _MARGINS),
    "distance": _DISTANCES,
    "all": np.zeros((), int),
}


@dataclass(frozen=True)
class Table:
    """Among the `plays` of each cell, `outcome` is to hold as often as it really did.

    `slope` is the change in its log-odds for 1 added to the cell, and `spread` is how far cells
    are expected to differ, which shrinks those with few real plays. Where two tables add up,
    one is `centred` on zero. A cell is a yard or a point, or else the logarithm of a factor.
    """

    chart: str
    section: str
    case: tuple[int, ...]
    cells: str
    plays: Callable[[Downs], np.ndarray]
    outcome: Callable[[Downs], np.ndarray]
    slope: float
    spread: float
    centred: bool = False


def _succeeds(downs: Downs) -> np.ndarray:
    """A run that moves the chains; on an early down in the open field, four yards will do."""
    must_convert = (downs.down >= 3) | (downs.spot <= 10)
    return downs.converted | (~must_convert & (downs.yards >= 4))


def _free_fourth_downs(downs: Downs) -> np.ndarray:
    """Not in a half's last two minutes, where the coach has rules of his own."""
    return (downs.down == 4) & ((downs.seconds - 1) % (2 * QUARTER) >= TWO_MINUTES)


def _thrown(depth: int) -> Callable[[Downs], np.ndarray]:
    return lambda downs: downs.throw & (downs.depth == depth)


def _tables() -> Iterator[Table]:
    run, snap, throw, called_pass = map(attrgetter, ("called_run", "snap", "throw", "called_pass"))
    complete, converted, sack = map(attrgetter, ("complete", "converted", "sack"))
    situation, coach = partial(Table, "situations"), partial(Table, "coach")
    for cells in ("down", "spot"):
        yield situation(f"run_by_{cells}", (), cells, run, _succeeds, 0.55, 0.8, True)
        yield situation(f"catch_by_{cells}", (), cells, complete, converted, 0.3, 1.2, True)
        yield situation(
            f"sack_by_{cells}", (), cells, called_pass, sack, 0.22, 1.5, cells == "down"
        )
        yield coach(f"plays_by_{cells}", (Choice.RUN,), cells, snap, run, 1, 1, cells == "spot")
        # Quick passes are what the other depths are weighed against.
        for depth in (Depth.SCREEN, Depth.INTERMEDIATE, Depth.DEEP, Depth.BOMB):
            case, is_it = (Choice[depth.name],), _thrown(depth)
            yield coach(f"plays_by_{cells}", case, cells, throw, is_it, 0.9, 0.6, cells == "spot")
    yield situation("scramble_by_down", (), "down", attrgetter("scramble"), converted, 0.4, 1, True)
    yield situation("throw_by_down", (), "down", throw, complete, 0.2, 1, True)
    for depth in Depth:
        yield situation("throw_by_spot", (depth,), "spot", _thrown(depth), complete, 0.22, 2)
        if depth != Depth.SCREEN:
            picked = attrgetter("intercepted")
            yield situation("interception", (depth,), "all", _thrown(depth), picked, 0.5, 1)
    yield coach("runs_by_score", (), "score", snap, run, 1, 0.7, True)
    nerve = -USUAL_COACH["go"]["distance"]
    yield coach("go_for_it", (), "fourth", _free_fourth_downs, snap, 0.6 * nerve, 1)
    yield coach(
        "nerve_by_distance", (), "distance", _free_fourth_downs, snap, 0.6 * nerve, 0.4, True
    )
    yield coach("nerve_by_score", (), "score", _free_fourth_downs, snap, 0.6 * nerve, 0.4, True)


TABLES: dict[Name, Table] = {(table.section, *table.case): table for table in _tables()}
# Of the usual distance that he tries on fourth down. In a hurry he has a row of his own.
_NERVE = {Stance.KILL_CLOCK: 0.5, Stance.PROTECT: 0.8, Stance.NORMAL: 1, Stance.CHASE: 1.4}


def neutral_values() -> Values:
    return {name: np.zeros(CELLS[table.cells].max() + 1) for name, table in TABLES.items()}


def count(downs: Downs, stages: np.ndarray) -> Counts:
    """`stages` is the coach's chart of them, by quarter and tick."""
    quarters_left = (downs.seconds.clip(1) - 1) // QUARTER
    stage = stages[4 - quarters_left, (downs.seconds - QUARTER * quarters_left) // TICK]
    margin = np.abs(downs.lead).clip(max=MOST_POINTS)
    cells = {
        "down": CELLS["down"][downs.down, downs.to_go],
        "spot": CELLS["spot"][downs.spot],
        "fourth": CELLS["fourth"][downs.spot],
        "score": CELLS["score"][stage, (downs.lead < 0).astype(np.int8), margin],
        "distance": CELLS["distance"][downs.to_go],
        "all": np.zeros(len(margin), int),
    }
    counts: Counts = {}
    for name, table in TABLES.items():
        plays, size = table.plays(downs), CELLS[table.cells].max() + 1
        chosen = (plays, plays & table.outcome(downs))
        counts[name] = np.array(
            [np.bincount(cells[table.cells][c], minlength=size) for c in chosen]
        )
    return counts


def stepped(values: Values, real: Counts, simulated: Counts, gain: float) -> Values:
    """Each cell moved by `gain` of the way to where its simulated plays would match."""
    moved: Values = {}
    for name in values:
        table, plays = TABLES[name], real[name][0]
        wanted, found = (
            (successes / tries.clip(1)).clip(_RAREST, 1 - _RAREST)
            for tries, successes in (real[name], simulated[name])
        )
        known = (plays >= FEWEST_PLAYS) & (simulated[name][0] >= FEWEST_PLAYS)
        if not known.any():
            moved[name] = values[name]
            continue
        precision = known * plays * wanted * (1 - wanted) * table.slope**2
        ideal = values[name] + (logit(wanted) - logit(found)) / table.slope
        mean = np.average(ideal, weights=precision)
        trust = precision / (precision + table.spread**-2)
        reach = _WIDEST * table.spread
        aim = (trust * (ideal - mean)).clip(-reach, reach)
        aim += (0 if table.centred else mean) - np.average(aim, weights=precision)
        moved[name] = _filled(values[name] + gain * (aim - values[name]), known, table.cells)
    return moved


def _filled(values: np.ndarray, known: np.ndarray, cells: str) -> np.ndarray:
    """Unknown cells take the nearest known one's value in their row of the section."""
    filled = values * known
    for row in np.atleast_1d(CELLS[cells]).reshape(-1, np.atleast_1d(CELLS[cells]).shape[-1]):
        row = np.unique(row)
        if len(sources := row[known[row]]):
            filled[row] = values[sources[np.abs(row[:, None] - sources).argmin(axis=1)]]
    return filled


def write_tables(charts: Charts, values: Mapping[Name, np.ndarray]) -> None:
    for name, table in TABLES.items():
        laid_out = values[name][CELLS[table.cells]]
        section = charts.array[table.chart][table.section][0, ...]
        if table.section == "go_for_it":
            for stance, nerve in _NERVE.items():
                section[stance, 1:] = np.rint(10 * nerve * np.exp(laid_out[1:])).clip(0, 990)
            continue
        if table.chart == "coach":
            written = np.rint(100 * np.expm1(laid_out)).clip(-99, 999)
        else:
            written = 5 * np.rint(20 * laid_out).clip(-199, 199)
        section[table.case] = written * _is_used(table.cells)


def _is_used(cells: str) -> np.ndarray:
    """A section has places for down 0, 0 yards to go and spot 0, which stay zero."""
    used = np.ones(CELLS[cells].shape, bool)
    if cells in ("down", "spot", "distance"):
        used[0] = used[..., 0] = False
    return used
