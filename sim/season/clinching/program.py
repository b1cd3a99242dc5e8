"""Integer programs, built from sums and conditions and solved by HiGHS."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import gcd

import highspy
import numpy as np

_OPTIONS = {
    "output_flag": False,
    "mip_max_nodes": 300,
    "mip_heuristic_run_feasibility_jump": False,  # it costs more than most of these programs do
}


class GaveUp(Exception):
    """A limit on work was reached before the answer."""


@dataclass
class Budget:
    """The work that may still be done, counted so that no answer depends on a machine's speed.

    A unit is a simplex iteration or a coefficient given to the solver.
    """

    left: float


@dataclass(frozen=True)
class Sum:
    """A constant plus whole multiples of numbered variables. A condition is a sum of 0 or 1."""

    constant: int = 0
    terms: dict[int, int] = field(default_factory=dict)

    def __add__(self, other: Sum | int) -> Sum:
        return total([self, other if isinstance(other, Sum) else Sum(other)])

    def __sub__(self, other: Sum | int) -> Sum:
        return self + other * -1

    def __mul__(self, factor: int) -> Sum:
        terms = {variable: weight * factor for variable, weight in self.terms.items() if factor}
        return Sum(self.constant * factor, terms)


def total(sums: Iterable[Sum]) -> Sum:
    constant, terms = 0, dict[int, int]()
    for part in sums:
        constant += part.constant
        for variable, weight in part.terms.items():
            terms[variable] = terms.get(variable, 0) + weight
    return Sum(constant, {variable: weight for variable, weight in terms.items() if weight})


def negated(condition: Sum) -> Sum:
    return Sum(1) - condition


class Program:
    """Whole-number variables and requirements on them.

    The first variables are free between `low` and `high`. A condition or product is a function of
    earlier ones, so it has a value in the last solution even if it was made afterwards.
    """

    def __init__(self, low: np.ndarray, high: np.ndarray) -> None:
        self._low: list[int] = low.tolist()
        self._high: list[int] = high.tolist()
        self._values = list(self._low)
        self._rows: list[Sum] = []
        self._conditions: dict[tuple, Sum] = {}
        self._contradictory = False

    def variable(self, number: int) -> Sum:
        low = self._low[number]
        return Sum(low) if low == self._high[number] else Sum(0, {number: 1})

    def choice(self) -> Sum:
        """A condition that the solver is free to set. Make it before the first solve."""
        return self._new(0, 1, 0)

    def value(self, of: Sum) -> int:
        return of.constant + sum(self._values[v] * weight for v, weight in of.terms.items())

    def require(self, at_least_zero: Sum) -> None:
        least, most = self._range(at_least_zero)
        self._contradictory |= most < 0
        if least < 0:
            self._rows.append(at_least_zero)

    def forbid(self, conditions: Iterable[Sum]) -> None:
        """Require that one of the conditions fails."""
        self.require(total(map(negated, conditions)) - 1)

    def at_least(self, of: Sum, floor: int) -> Sum:
        """The condition that a sum reaches a floor."""
        least, most = self._range(of)
        if least >= floor or most < floor:
            return Sum(int(least >= floor))
        divisor = gcd(*of.terms.values())
        terms = {variable: weight // divisor for variable, weight in sorted(of.terms.items())}
        excess = Sum((of.constant - floor) // divisor, terms)
        if next(iter(terms.values())) < 0:  # so that a condition and its opposite share a variable
            return negated(self.at_least(excess * -1, 1))
        key = (excess.constant, *terms.items())
        if key not in self._conditions:
            least, most = self._range(excess)
            holds = self._conditions[key] = self._new(0, 1, int(self.value(excess) >= 0))
            self.require(excess - negated(holds) * least)
            self.require(holds * (most + 1) - excess - 1)
        return self._conditions[key]

    def product(self, condition: Sum, amount: Sum) -> Sum:
        """The amount, which is never negative, if the condition holds, and otherwise 0."""
        if not condition.terms:
            return amount * condition.constant
        least, most = self._range(amount)
        made = self._new(0, most, self.value(condition) * self.value(amount))
        self.require(condition * most - made)
        self.require(made - condition * least)
        self.require(amount - negated(condition) * least - made)
        self.require(made - amount + negated(condition) * most)
        return made

    def solve(self, low: np.ndarray, high: np.ndarray, budget: Budget) -> np.ndarray | None:
        """Values of the first variables within these bounds that meet every requirement, if any."""
        if self._contradictory:
            return None
        if budget.left <= 0:
            raise GaveUp
        if not self._low:
            return low
        solver = self._solver()
        solver.changeColsBounds(len(low), np.arange(len(low)), low, high)
        solver.run()
        budget.left -= max(solver.getInfo().simplex_iteration_count, 0) + solver.getNumNz()
        if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
            return None
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise GaveUp
        self._values = [round(value) for value in solver.getSolution().col_value]
        if any(self.value(row) < 0 for row in self._rows):  # met only within a tolerance
            raise GaveUp
        return np.array(self._values[: len(low)], np.int8)

    def _solver(self) -> highspy.Highs:
        solver, count = highspy.Highs(), len(self._low)
        for option in _OPTIONS.items():
            solver.setOptionValue(*option)
        solver.addVars(count, np.array(self._low), np.array(self._high))
        whole = np.full(count, highspy.HighsVarType.kInteger, np.uint8)
        solver.changeColsIntegrality(count, np.arange(count), whole)
        for row in self._rows:
            terms = row.terms
            solver.addRow(-row.constant, np.inf, len(terms), list(terms), list(terms.values()))
        return solver

    def _new(self, low: int, high: int, value: int) -> Sum:
        self._low.append(low)
        self._high.append(high)
        self._values.append(value)
        return Sum(0, {len(self._low) - 1: 1})

    def _range(self, of: Sum) -> tuple[int, int]:
        least = most = of.constant
        for variable, weight in of.terms.items():
            ends = self._low[variable] * weight, self._high[variable] * weight
            least, most = least + min(ends), most + max(ends)
        return least, most
