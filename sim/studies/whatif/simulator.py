"""Plays one chunk of seasons for the baseline and for every scenario."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ratings.model.league import League
from sim.football.engine import Engine
from sim.runs.engines import make_engine
from sim.runs.store.parts import encode
from sim.season.alignment import labels
from sim.season.plan import SeasonPlan
from sim.studies.whatif.pending import PendingScenario
from sim.studies.whatif.reuse import Results, changed_lineups
from sim.studies.whatif.study_file import BASELINE, Design, Scenario, within

STANDINGS = "standings"

_SIZES = (1, 2, 5, 10, 20, 50, 100)  # each divides 100, where precision is checked
_GAMES_IN_A_CHUNK = {"sideline": 120_000, "multistop": 600}


@dataclass(frozen=True)
class Variant:
    """A scenario made ready to play."""

    name: str
    words: list[str]  # what each change did
    engine: Engine
    plan: SeasonPlan
    changed: np.ndarray  # see `changed_lineups`
    playoffs_follow: np.ndarray  # by team, as in `PendingScenario`; 0 for the usual playoff lineups
    teams: list[str]  # those that it changes, unless that is all of them
    matters: bool  # whether anything that is still to be played can differ


class StudySimulator:
    """Making one checks the whole study."""

    def __init__(self, design: Design, seed: int, reuse: bool) -> None:
        self._design, self._seed, self._reuse = design, seed, reuse
        self.engine, self.plan = design.inputs.make_engine(), design.inputs.make_plan()
        self.variants = [self._prepare(scenario) for scenario in design.scenarios]

    def replayed_games(self, variant: Variant) -> int:
        """How many regular-season games of each season the scenario plays anew."""
        games = self.plan.regular[self.plan.open_games]
        if not self._reuses(variant):
            return len(games)
        return int(variant.changed[games["team"], games["game_number"]].any(axis=1).sum())

    def chunk_size(self, sims: int, workers: int) -> int:
        """Seasons in a chunk: a few seconds' work, and enough chunks for every worker."""
        playoffs = sum(self.plan.bracket.fields)
        games = len(self.plan.open_games) + playoffs + 1
        games += sum(self.replayed_games(variant) + playoffs // 2 for variant in self.variants)
        most = min(_GAMES_IN_A_CHUNK[self._design.inputs.engine] / games, sims / (2 * workers))
        return max(size for size in _SIZES if size <= max(most, 1))

    def __call__(self, sims: range) -> dict[str, bytes]:
        block, results = self.engine.block(self._seed, sims), Results()

        def play(fixtures: np.ndarray) -> None:
            block.play(fixtures)
            results.keep(fixtures)

        tables = [self.plan.standings_table(self.plan.seasons(play, self._seed, sims))]
        tables += [self._standings(variant, sims, results) for variant in self.variants]
        names = [BASELINE, *(variant.name for variant in self.variants)]
        scenarios = labels(np.repeat(np.arange(len(names)), len(tables[0])), names)
        table = pa.concat_tables(tables).combine_chunks().add_column(0, "scenario", scenarios)
        return {STANDINGS: encode(table)}

    def _standings(self, variant: Variant, sims: range, results: Results) -> pa.Table:
        block = variant.engine.block(self._seed, sims)

        def play(fixtures: np.ndarray) -> None:
            if fixtures["playoff"][0]:
                before = variant.playoffs_follow[fixtures["team"]]
                round_ = fixtures["week"][0] - self.plan.weeks
                fixtures["game_number"] = np.where(before, before + round_, 0)
            if self._reuses(variant):
                results.play(fixtures, variant.changed, block)
            else:
                block.play(fixtures)

        return variant.plan.standings_table(variant.plan.seasons(play, self._seed, sims))

    def _reuses(self, variant: Variant) -> bool:
        """With injuries carried forward, a game depends on the earlier games of both teams."""
        carried = variant.engine.league.settings.house_rules.absences == "carried"
        return self._reuse and not (carried and variant.matters)

    def _prepare(self, scenario: Scenario) -> Variant:
        design, inputs = self._design, self._design.inputs
        baseline: League = self.engine.league
        pending, words = PendingScenario(baseline, self.plan, inputs.engine, design.donors), []
        pending.charts = inputs.charts
        for number, change in enumerate(scenario.changes, 1):
            with within(design.file, scenario.name, number):
                words.append(change.apply(pending))
        changed = changed_lineups(baseline, pending.league, inputs.engine)
        engine, plan = self.engine, self.plan
        with within(design.file, scenario.name):
            if changed.any():
                engine = make_engine(inputs.engine, pending.league, inputs.charts)
            if pending.forced or pending.league.settings.playoffs != baseline.settings.playoffs:
                plan = SeasonPlan(pending.league, inputs.through_week, pending.forced)
        games = self.plan.regular[self.plan.open_games]
        to_come = changed[games["team"], games["game_number"]].any() or changed[:, 0].any()
        teams = {*np.array(baseline.codes)[changed.any(axis=1)].tolist()}
        teams = set() if len(teams) == len(baseline.codes) > 2 else teams
        teams |= {result.team for result in pending.forced}
        matters = bool(to_come or pending.playoffs_follow) or plan is not self.plan
        follow = np.array([pending.playoffs_follow.get(team, 0) for team in baseline.codes])
        return Variant(scenario.name, words, engine, plan, changed, follow, sorted(teams), matters)
