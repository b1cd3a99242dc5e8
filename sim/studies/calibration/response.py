"""Measures what each dial does, by turning them all at random in a league of average starters.

Nothing about the charts is assumed, so a user's own charts calibrate as well as the built-in ones.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ratings.make.generic import generic_league
from ratings.model.league import MAX_TEAMS, League
from ratings.model.settings import Settings
from ratings.records import dtype_of
from sim.football.fixture import Fixture
from sim.studies.calibration.dials import DIALS, HOME_FIELD, Sheet
from sim.studies.calibration.replay import Gauge, Replay, Stage, membership
from sim.studies.calibration.statistics import PLAYER_COUNTS, TEAM_COUNTS

TRIALS = 8  # each is played twice, with the dials turned one way and then the other
_WEEKS = 16
_SIGNIFICANT = 3.5  # standard errors
IN_TEAM = [TEAM_COUNTS.index(name) for name in PLAYER_COUNTS]
SERVES = np.array([[c in dial.serves.split() for c in PLAYER_COUNTS] for dial in DIALS.values()])


@dataclass(frozen=True)
class Response:
    """The proportional change of each count for one turn of each dial."""

    own: np.ndarray  # dials by TEAM_COUNTS: a team's counts, when all its cards are turned
    opposing: np.ndarray  # the same, when all its opponents' cards are
    share: np.ndarray  # dials by PLAYER_COUNTS: a player's count against his team-mates'
    matters: np.ndarray  # dials by TEAM_COUNTS: is `own` beyond noise?


def average_league(settings: Settings) -> League:
    """As many teams of average starters as a league may have, under these rules, without form."""
    house = {"form": 0, "form_drift": 0, "absences": "none", "fractional_ratings": True}
    steady = settings.model_copy(
        update={"house_rules": settings.house_rules.model_copy(update=house)}
    )
    codes = [f"T{number:02}" for number in range(MAX_TEAMS)]
    league = generic_league(codes, cards=settings.cards, edition=settings.edition)
    cards = league.cards
    rotation = cards["rush_share"] * 0 + 80 - 20 * cards["depth"]  # NaN for all but linemen
    return league.changed(settings=steady, cards=cards.assign(rush_share=rotation))


def paired_fixtures(teams: int) -> np.ndarray:
    """Team 0 plays team 1 every week, 2 plays 3, and so on; hosts alternate."""
    pairs = np.arange(teams).reshape(-1, 2)
    fixtures = np.zeros((_WEEKS, len(pairs)), dtype_of(Fixture))
    fixtures["team"][::2], fixtures["team"][1::2] = pairs, pairs[:, ::-1]
    fixtures["week"] = np.arange(1, _WEEKS + 1)[:, None]
    return fixtures.ravel()


def influence(sheet: Sheet, players: np.ndarray) -> np.ndarray:
    """Each row's part in what a dial does for its team; a team's parts add up to 1."""
    counts = np.pad(players, [(0, len(sheet.rows) - len(players)), (0, 0)])
    starter = sheet.rows["depth"].between(1, 2).to_numpy(float)
    exposures = [
        counts[:, PLAYER_COUNTS.index(dial.exposure)] if dial.exposure else starter
        for dial in DIALS.values()
    ]
    # A usage share only moves work from one team-mate to another.
    acts = ["league" in dial.levels for dial in DIALS.values()]
    return shares_of_team(
        (np.column_stack(exposures) + 1e-6) * sheet.holders() * acts, sheet.team_of
    )


def shares_of_team(counts: np.ndarray, team: np.ndarray) -> np.ndarray:
    counts = np.abs(counts)
    return counts / np.maximum(_team_sums(counts, team)[team], 1e-12)


def _team_sums(values: np.ndarray, team: np.ndarray) -> np.ndarray:
    return membership(team, team.max() + 1).T @ values


def measure_response(
    settings: Settings, stage: Stage, sims: int, seed: int, played: Callable[[], None]
) -> Response:
    """`played` is called after each of the `TRIALS`, which take twice `sims` seasons each."""
    league = average_league(settings)
    sheet, gauge = Sheet.of(league), Gauge(league, pd.DataFrame())
    stage = replace(stage, fixtures=paired_fixtures(MAX_TEAMS))
    random = np.random.default_rng(seed)
    turns = []
    ups: list[Replay] = []
    downs: list[Replay] = []
    for trial in range(TRIALS):
        turns.append(_random_turns(sheet, random, trial))
        for way, replays in ((1, ups), (-1, downs)):
            turned = sheet.turned(way * turns[-1]).league()
            replays.append(stage.replay(turned, gauge, sims, seed + trial))
        played()

    team_of, cards = sheet.team_of, len(league.cards)
    # Every team is the same, so a roster place's mean over them all is its usual line.
    usual = np.mean([replay.players for replay in ups + downs], axis=0)
    usual = np.tile(usual.reshape(MAX_TEAMS, -1, len(PLAYER_COUNTS)).mean(axis=0), (MAX_TEAMS, 1))
    usual_team = np.mean([replay.teams for replay in ups + downs], axis=(0, 1))
    pairs = list(zip(ups, downs, strict=True))
    teams = np.array([_proportion(up.teams - down.teams, 2 * usual_team) for up, down in pairs])
    players = np.array([_proportion(up.players - down.players, 2 * usual) for up, down in pairs])

    parts = influence(sheet, usual)
    own = np.array([_team_sums(parts * turn, team_of) for turn in turns])
    design = np.concatenate([own, own[:, np.arange(MAX_TEAMS) ^ 1]], axis=2)
    effects, matters = _regress(np.vstack(list(design)), np.vstack(list(teams)))
    own_effects = effects[: len(DIALS)]
    relative = players - teams[:, team_of[:cards]][..., IN_TEAM]
    card_turns = np.array(turns)[:, :cards]
    share = _share_effects(card_turns, relative, usual, team_of[:cards], own_effects[:, IN_TEAM])
    return Response(own_effects, effects[len(DIALS) :], share, matters[: len(DIALS)])


def _proportion(change: np.ndarray, usual: np.ndarray) -> np.ndarray:
    return change / np.where(usual == 0, np.inf, usual)


def _random_turns(sheet: Sheet, random: np.random.Generator, trial: int) -> np.ndarray:
    by_team, by_player = (
        random.choice([-1.0, 1.0], (count, len(DIALS))) for count in (MAX_TEAMS, len(sheet.rows))
    )
    turns = 0.8 * by_team[sheet.team_of] + 0.7 * by_player * SERVES.any(axis=1)
    turns[:, list(DIALS).index(HOME_FIELD)] = (-1) ** trial
    return turns * sheet.holders()


def _regress(design: np.ndarray, changes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Least-squares effects, and which of them are beyond noise."""
    inverse = np.linalg.pinv(design, rcond=1e-8)
    effects = inverse @ changes
    spare = len(design) - design.shape[1]
    noise = np.sqrt(((changes - design @ effects) ** 2).sum(axis=0) / spare)
    errors = np.outer(np.linalg.norm(inverse, axis=1), noise)
    return effects, np.abs(effects) > np.maximum(_SIGNIFICANT * errors, 1e-9)


def _share_effects(
    turns: np.ndarray, relative: np.ndarray, usual: np.ndarray, team: np.ndarray, own: np.ndarray
) -> np.ndarray:
    """Regress each player's change, less his team's, on his turns, less his team-mates'.

    Where one man has nearly all of a count, as passers and kickers do, that shows little, and the
    estimate falls back on what the dial does to the team.
    """
    effects = np.zeros(SERVES.shape)
    shares = shares_of_team(usual, team)
    for count in range(len(PLAYER_COUNTS)):
        dials = np.flatnonzero(SERVES[:, count])
        if not len(dials) or not usual[:, count].any():
            continue
        mine = turns[..., dials]
        mates = np.array([_team_sums(shares[:, [count]] * turn, team)[team] for turn in mine])
        design = (mine - mates).reshape(-1, len(dials))
        weights = np.tile(shares[:, count], len(turns))
        doubt = 0.02 * weights.sum()
        effects[dials, count] = np.linalg.solve(
            (design.T * weights) @ design + doubt * np.eye(len(dials)),
            (design.T * weights) @ relative[..., count].ravel() + doubt * own[dials, count],
        )
    return effects
