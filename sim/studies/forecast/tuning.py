"""Tunes Projection cards until each team, when simulated, is as strong as it is estimated to be.

The dials are each team's two offsets, shifts of its starting and reserve quarterbacks' cards, and
the league's home field. What a turn is worth in points is measured by playing games, every time.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.folders.folder import load_league
from ratings.model.cards import RATINGS
from ratings.model.league import League, with_chances
from ratings.model.settings import HouseRules
from ratings.nflverse.projection.cards import Untuned, stand_in_changes, untuned_league
from ratings.nflverse.projection.news import open_news
from ratings.nflverse.projection.usage import stage
from ratings.nflverse.sources import Sources
from ratings.nflverse.totals import real_lines
from ratings.notices import Notice, gives_notices, notify, print_notice
from ratings.records import dtype_of
from sim.football.engine import Engine
from sim.football.fixture import AWAY, HOME, Fixture
from sim.runs.engines import make_engine
from sim.runs.inputs import check_count
from sim.runs.workers.jobs import Job, Progress, Workers
from sim.runs.workers.pool import CallingThread, open_workers

# Round-robins of every team at every other: to probe the dials, and before each later correction.
PROBE_ROUNDS = 6
CORRECTION_ROUNDS = (6, 30)
PROBE = 0.35  # rating points; reserve quarterbacks are moved three times as far
STAND_IN_SHARE = 0.25  # of tuning games; reversed for a team whose stand-in starts the next game
LEAST_GAP = 0.5  # points a game between a starter and his reserve, whatever the estimate says
FORM_WIDTH = 1.0  # form, in standard errors of the estimate
FORM_DRIFT = 0.8  # points a game, each week
# How far players prove to be from their cards, set so that the backtest's 80% ranges hold.
PLAYER_FORM = {
    "preseason": {"player_form": 1.3, "carry_form": 20, "target_form": 5.2},
    "in season": {"player_form": 1.0, "carry_form": 9, "target_form": 3},
}
_SEED = 0  # the same data always gives the same cards
_USUAL_GAME, _STAND_IN_GAME = 1, 2
_DIAL_LIMIT = 5.0
_FORM = [name for name, rating in RATINGS.items() if rating.form and "QB" in rating.positions]

MakeEngine = Callable[[League], Engine]


def sideline(league: League) -> Engine:
    return make_engine("sideline", league)


@gives_notices
def projection_cards(
    season: int,
    *,
    as_of_week: int = 1,
    data: str | Path | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
    news: str | Path | pd.DataFrame | None = None,
) -> League:
    """Make all 32 clubs' Projection cards, from only what was known before a week of a season.

    A statistical estimate sets each team's strength, and the cards are tuned until simulated games
    match it.

    season: the year in which it starts.
    as_of_week: the first week whose games are not used; a playoff round counts as a week.
    data: a folder of nflverse files; without it they are downloaded and cached.
    threads: by default one for each core. The result does not depend on it.
    progress: called with the round-robins of tuning games that are done, and their number in all.
    notice: called with each notice, such as which optional files were lacking.
    news: a table of player, news ("out until week 12", "starts this week") and optionally team.
        It wins over the files.

    Returns a `League` with the real schedule, and the results before that week.

    Example:
        league = sim.projection_cards(2025, as_of_week=9)
        sim.simulate_season(league).summary
    """
    season, week = check_count("season", season), check_count("week", as_of_week)
    with open_workers(threads=threads) as workers:
        sources = Sources(data)
        untuned = untuned_league(sources, season, week, news=open_news(news))
        for doubt in untuned.doubts:
            notify(doubt)
        if sources.lacked:
            notify("\n  ".join(["Built without these optional files:", *sorted(sources.lacked)]))
        league = tune(untuned, workers=workers, progress=progress)
        if week > 1:
            lines = real_lines(sources, season).drop_duplicates(["week", "team", "player_id"])
            league = league.changed(played=lines[lines["week"] < week])
        return load_league(league)


@dataclass(frozen=True)
class Dials:
    """In rating points. `offsets` is by team and then offense, defense; shifts are by team."""

    offsets: np.ndarray
    starters: np.ndarray
    reserves: np.ndarray
    home_field: float
    returning: Mapping[str, float] = field(default_factory=dict)  # by player_id, of men on reserve


@dataclass(frozen=True)
class Points:
    """Points a game against the average usual lineup, by team and then usual, stand-in."""

    scored: np.ndarray
    allowed: np.ndarray
    home_field: float

    @property
    def usual(self) -> np.ndarray:
        return np.column_stack([self.scored[:, 0], self.allowed[:, 0]])

    @property
    def gap(self) -> np.ndarray:
        """How much worse a team's margin is with its stand-in."""
        margin = self.scored - self.allowed
        return margin[:, 0] - margin[:, 1]


@dataclass(frozen=True)
class Worth:
    """Points a game for one rating point. `offsets` is by offense, defense; scored, allowed."""

    offsets: np.ndarray
    quarterback: float
    home_field: float

    @property
    def form(self) -> float:
        return float(self.offsets.sum(axis=0) @ [1, -1])


def tune(
    untuned: Untuned,
    engine: MakeEngine = sideline,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> League:
    """The league with its dials set, and with form and injuries for the weeks ahead."""
    trial, target = Trial(untuned, engine, workers, progress), targets(untuned)
    dials, measured, worth = _probe(trial)
    dials, measured = _credit_starters(untuned, dials, measured, target, worth)
    for rounds in CORRECTION_ROUNDS:
        dials = _corrected(dials, measured, target, worth)
        measured = trial.measure(dials, rounds)
    players = PLAYER_FORM[stage(untuned.league.settings.as_of_week)]
    # Part of the doubt about a team is the doubt about its quarterback.
    doubt, passer = FORM_WIDTH * untuned.strength.doubt, players["player_form"] * worth.quarterback
    return _with_dials(
        untuned.league,
        _corrected(dials, measured, target, worth),
        form=round(max(doubt**2 - passer**2, 0) ** 0.5 / worth.form, 3),
        form_drift=round(FORM_DRIFT / worth.form, 3),
        absences="drawn",
        **players,
    )


def targets(untuned: Untuned) -> Points:
    """The statistical estimate, in the form that `Trial` measures."""
    lineups = untuned.strength.lineups.set_index("team").loc[untuned.league.codes]
    usual, stand_in = lineups[lineups["usual"]], lineups[~lineups["usual"]]
    ceiling = (usual["scores"] - LEAST_GAP).mask(stand_in["next"], np.inf)
    scored = np.column_stack([usual["scores"], stand_in["scores"].clip(upper=ceiling)])
    allowed = np.column_stack([usual["allows"], stand_in["allows"]])
    allowed += scored[:, 0].mean() - allowed[:, 0].mean()
    return Points(scored, allowed, untuned.strength.home_field)


class Trial:
    """Plays the untuned teams against each other, with usual and stand-in lineups mixed."""

    def __init__(
        self,
        untuned: Untuned,
        engine: MakeEngine,
        workers: Workers | None = None,
        progress: Progress | None = None,
    ) -> None:
        lineups = untuned.strength.lineups
        changes = [stand_in_changes(untuned.league.cards, lineups).assign(game=_STAND_IN_GAME)]
        changes += [untuned.next_game.assign(game=game) for game in (_STAND_IN_GAME, _USUAL_GAME)]
        changes = with_chances(pd.concat(changes).drop_duplicates(["team", "player_id", "game"]))
        self.league = untuned.league.changed(availability=changes, schedule=None)
        self.teams = len(self.league.teams)
        standing_in = lineups.loc[lineups["next"] & ~lineups["usual"], "team"]
        starts_next = self.league.teams["team"].isin(standing_in).to_numpy()
        self._stand_in_share = np.where(starts_next, 1 - STAND_IN_SHARE, STAND_IN_SHARE)
        self._engine, self._workers, self._progress = engine, workers or CallingThread(), progress
        self._played = 0

    def measure(self, dials: Dials, rounds: int) -> Points:
        return self.play(_with_dials(self.league, dials), rounds)

    def play(self, league: League, rounds: int) -> Points:
        sims = range(self._played + 1, self._played + rounds + 1)
        self._played += rounds
        pairs = np.array(list(permutations(range(self.teams), 2)))
        games = np.zeros(rounds * len(pairs), dtype_of(Fixture))
        games["sim"] = np.repeat(sims, len(pairs))
        games["week"] = league.settings.as_of_week
        games["team"] = np.tile(pairs, (rounds, 1))
        draws = np.random.default_rng(sims.start).random(games["team"].shape)
        stands_in = draws < self._stand_in_share[games["team"]]
        games["game_number"] = np.where(stands_in, _STAND_IN_GAME, _USUAL_GAME)
        job, played = Job(_RoundSimulator, self._engine, league), []
        for _, round_ in self._workers.map(job, np.split(games, rounds)):
            played.append(round_)
            if self._progress:
                self._progress(int(round_["sim"][0]), 2 * PROBE_ROUNDS + sum(CORRECTION_ROUNDS))
        return _fit_points(np.concatenate(played, dtype=games.dtype), self.teams)


class _RoundSimulator:
    """Plays one round-robin, whose games all have the same `sim`."""

    def __init__(self, engine: MakeEngine, league: League) -> None:
        self._engine = engine(league)

    def __call__(self, games: np.ndarray) -> np.ndarray:
        sim = int(games["sim"][0])
        self._engine.block(_SEED, range(sim, sim + 1)).play(games)
        return games


def _fit_points(games: np.ndarray, teams: int) -> Points:
    """Least squares: a side's points are its lineup's scoring plus the other's allowing."""
    lineup = 2 * games["team"].astype(np.intp) + (games["game_number"] == _STAND_IN_GAME)
    own, other, points = lineup.ravel(), lineup[:, ::-1].ravel(), games["score"].astype(float)
    home_field = float((points[:, HOME] - points[:, AWAY]).mean())
    points = (points - points.mean(axis=0) + points.mean()).ravel()
    size = 2 * teams
    met = np.bincount(own * size + other, minlength=size**2).reshape(size, size)
    counts = np.diag(met.sum(axis=1))
    sums = np.concatenate([np.bincount(side, points, size) for side in (own, other)])
    fitted = np.linalg.lstsq(np.block([[counts, met], [met, counts]]), sums, rcond=1e-9)[0]
    scores, allows = fitted.reshape(2, teams, 2)
    return Points(scores + allows[:, 0].mean(), allows + scores[:, 0].mean(), home_field)


def _probe(trial: Trial) -> tuple[Dials, Points, Worth]:
    """Turn every dial one way and then the other, in patterns whose effects can be separated."""
    signs = 1 - 2 * (np.arange(trial.teams)[:, None] >> np.arange(3) & 1)
    step = Dials(PROBE * signs[:, :2], np.zeros(trial.teams), 3 * PROBE * signs[:, 2], PROBE)
    up = trial.measure(step, PROBE_ROUNDS)
    down = trial.measure(Dials(-step.offsets, step.starters, -step.reserves, 0), PROBE_ROUNDS)
    worth = Worth(
        np.linalg.lstsq(2 * step.offsets, up.usual - down.usual, rcond=None)[0],
        float((down.gap - up.gap) @ step.reserves / (2 * step.reserves @ step.reserves)),
        (up.home_field - down.home_field) / step.home_field,
    )
    midway = Points(
        (up.scored + down.scored) / 2,
        (up.allowed + down.allowed) / 2,
        (up.home_field + down.home_field) / 2,
    )
    return (
        Dials(0 * step.offsets, step.starters, 0 * step.reserves, step.home_field / 2),
        midway,
        worth,
    )


def _credit_starters(
    untuned: Untuned, dials: Dials, measured: Points, target: Points, worth: Worth
) -> tuple[Dials, Points]:
    """Put the points that the estimate credits to a starter on his card, not his team's.

    The cards already show some of it: about as much as they show of the gaps to the reserves.
    """
    starters = untuned.strength.lineups.query("usual").set_index("team")
    credit = starters.loc[untuned.league.codes, "credit"].to_numpy()
    shown = np.clip(measured.gap.mean() / target.gap.mean(), 0, 1)
    points = (1 - shown) * (credit - credit.mean())
    scored = measured.scored + np.outer(points, [1, 0])
    shifts = pd.Series(points / worth.quarterback, untuned.league.codes)
    teams = untuned.league.cards.set_index("player_id")["team"]
    returning = {
        man: shifts[teams[man]] + (1 - shown) * gain / worth.quarterback
        for man, gain in untuned.returning.items()
    }
    dials = replace(dials, starters=shifts.to_numpy(), returning=returning)
    return dials, replace(measured, scored=scored)


def _corrected(dials: Dials, measured: Points, target: Points, worth: Worth) -> Dials:
    error = target.usual - measured.usual
    offsets = dials.offsets + (error - error.mean(axis=0)) @ np.linalg.inv(worth.offsets)
    # The error in league-wide scoring is shared between the offsets, in proportion to their effect.
    league_wide = worth.offsets.sum(axis=1)
    offsets += error.mean() * league_wide / (league_wide @ league_wide)
    reserves = dials.reserves + (measured.gap - target.gap) / worth.quarterback
    return replace(
        dials,
        offsets=offsets.clip(-_DIAL_LIMIT, _DIAL_LIMIT),
        reserves=reserves.clip(-2 * _DIAL_LIMIT, _DIAL_LIMIT),
        home_field=dials.home_field + (target.home_field - measured.home_field) / worth.home_field,
    )


def _with_dials(league: League, dials: Dials, **house_rules: object) -> League:
    cards = league.cards.copy()
    team = pd.Index(league.codes).get_indexer(cards["team"])
    shift = np.select(
        [cards["depth"] == 1, cards["player_id"].isin(list(dials.returning))],
        [dials.starters[team], cards["player_id"].map(dials.returning).astype(float)],
        dials.reserves[team],
    )
    shift *= cards["position"] == "QB"
    for name in _FORM:
        cards[name] = (cards[name] + shift).clip(RATINGS[name].low, RATINGS[name].high).round(2)
    offense, defense = dials.offsets.round(3).T
    rules = HouseRules.model_validate({"home_field": round(dials.home_field, 3)} | house_rules)
    return league.changed(
        cards=cards,
        teams=league.teams.assign(offense_offset=offense, defense_offset=defense),
        settings=league.settings.model_copy(update={"house_rules": rules}),
    )
