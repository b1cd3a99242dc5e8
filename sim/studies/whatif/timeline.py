"""A scenario week by week: changes with `weeks` cut its season into stretches."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from ratings.model.schedule import LAST_WEEK
from sim.football.engine import Block, Engine
from sim.studies.whatif.pending import Change, Dated

_NEVER = 10 * LAST_WEEK  # later than any playoff round


@dataclass(frozen=True)
class Stretch:
    """Weeks in which the same changes hold, and the league that they make."""

    weeks: range
    engine: Engine
    changed: np.ndarray  # see `changed_lineups`
    playoffs_follow: np.ndarray  # by team, as in `PendingScenario`; 0 for the usual playoff lineups

    def holds(self, fixtures: np.ndarray) -> np.ndarray:
        return (self.weeks.start <= fixtures["week"]) & (fixtures["week"] < self.weeks.stop)


def stretches_of(changes: Iterable[Change]) -> list[range]:
    """Every week from the first, cut wherever a change begins or ends."""
    cuts = {1, _NEVER}
    for change in changes:
        if isinstance(change, Dated) and change.weeks and change.NEEDS_OWN_LEAGUE:
            first, last = change.weeks
            cuts |= {week for week in (first, (last or _NEVER) + 1) if 1 < week < _NEVER}
    starts = sorted(cuts)
    return list(map(range, starts, starts[1:]))


def may_differ(stretches: Sequence[Stretch], fixtures: np.ndarray) -> np.ndarray:
    """Whether either team of each game may play differently than in the baseline."""
    differs = np.zeros(len(fixtures), bool)
    for stretch in stretches:
        sides = stretch.changed[fixtures["team"], fixtures["game_number"]]
        differs |= stretch.holds(fixtures) & (sides[:, 0] | sides[:, 1])
    return differs


def player_of(
    stretches: Sequence[Stretch], seed: int, sims: range
) -> Callable[[np.ndarray], object]:
    """Fills in the results of some seasons' games, each played by the league of its week."""
    if len(stretches) == 1:
        return stretches[0].engine.block(seed, sims).play
    blocks = _blocks([stretch.engine for stretch in stretches], seed, sims)

    def play(fixtures: np.ndarray) -> None:
        for stretch, block in zip(stretches, blocks, strict=True):
            if len(games := fixtures[chosen := stretch.holds(fixtures)]):
                block.play(games)
                fixtures[chosen] = games

    return play


def _blocks(engines: list[Engine], seed: int, sims: range) -> list[Block]:
    """Blocks that hand on the injuries, if those are carried from game to game.

    Injuries are kept by place on the roster, which no change alters for those already on it.
    """
    from sim.sideline.engine import SidelineEngine

    injuries, blocks = None, []
    for engine in engines:
        if isinstance(engine, SidelineEngine):
            injuries = engine.injuries(len(sims)) if injuries is None else injuries
            engine = copy(engine)
            vars(engine)["injuries"] = lambda _, shared=injuries: shared
        blocks.append(engine.block(seed, sims))
    return blocks
