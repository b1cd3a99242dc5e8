"""`situation`: the odds from one moment of a game, and what each call would make of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from ratings.folders.folder import LeagueSource
from ratings.notices import Notice, gives_notices, print_notice
from ratings.records import as_array
from sim.football.fixture import Fixture
from sim.football.situation import Phase
from sim.runs.calendar import Calendar
from sim.runs.game import score_means, score_table
from sim.runs.inputs import choose_seed, read_inputs
from sim.runs.midgame.game_state import GameState, read_state
from sim.runs.midgame.moment import Moment
from sim.runs.workers.jobs import Job, Progress
from sim.studies.situation.options import (
    COACH,
    FIELD_GOAL,
    Option,
    choices,
    is_far_fetched,
    named_options,
)
from sim.studies.situation.playouts import Playouts, Sums, check_games, play_out, trial_of

CLEAR = 2  # standard errors
_FINAL = ("tie_prob", "away_score", "home_score")


@dataclass(frozen=True)
class Outlook:
    """The odds from one moment; `situation` describes the tables."""

    summary: pd.DataFrame
    options: pd.DataFrame
    scores: pd.DataFrame
    moment: Moment


@gives_notices
def situation(
    away: str,
    home: str,
    state: GameState,
    *,
    calls: str | Iterable[str] = (),
    games: int | None = None,
    league: LeagueSource = None,
    week: int | None = None,
    seed: int | None = None,
    charts: str | Path | None = None,
    as_printed: bool = False,
    neutral: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    notice: Notice = print_notice,
) -> Outlook:
    """Play out the rest of a card game many times. On fourth down or a try, compare the choices.

    away, home, league, week, seed, charts, as_printed, neutral: as for `play_game`.
    state: the `GameState` to start from.
    calls: further calls to compare, in the words of play by hand, such as "pass" or "onside".
    games: how often each option is played out. By default, until the standard error of all odds and
        of every difference between them is at most half a percentage point.
    threads: by default one for each core. The results do not depend on it.
    progress: called with the number of games done and the total.
    notice: told of a wait, such as the one-time compile.

    Returns an `Outlook` with three DataFrames, for the team with the ball. The one row of `summary`
    has `wp` (a tie is half), `ep` (the half's next score) and the mean final scores, each with its
    `_se`. On fourth down it adds `go_wp`, `punt_wp`, `fg_wp`, `go_boost` and `go_boost_se`, and
    there or on a try the `best` choice and whether that is `clear`. `options` has a row for the
    coach and for each call, and `scores` counts the final scores; see docs/situations.md.

    Example:
        state = sim.GameState("KC", "17-21", "Q4 2:00", down=4, to_go=2, spot="BUF 45")
        sim.situation("KC", "BUF", state, seed=1).options[["call", "wp", "success_prob"]]
    """
    inputs = read_inputs(league, charts=charts, as_printed=as_printed)
    fixture = Calendar(inputs.league).fixture(away, home, week, neutral)
    moment = read_state(state, inputs.league, fixture)
    job = Job(Playouts, inputs, choose_seed(seed))
    words = [calls] if isinstance(calls, str) else calls
    return outlook(job, fixture, moment, words, games, threads, progress)


def outlook(
    job: Job[Playouts],
    fixture: Fixture,
    moment: Moment,
    calls: Iterable[str] = (),
    games: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Outlook:
    """`situation` for a moment that has been checked."""
    playouts, league = job.simulator, job.simulator.engine.league
    named = named_options(calls, playouts.table, moment.start(league.settings.era, fixture.playoff))
    options = tuple(dict.fromkeys([COACH, *choices(moment), *named]))
    trial = trial_of(moment, as_array(fixture), options, check_games(games))
    trial = replace(trial, keeps_scores=True)
    (sums,), teams = play_out(job, [trial], threads, progress), fixture.team.array
    scores = score_table(sums.scores)
    means = score_means(scores)
    summary = {
        "away_team": league.codes[teams[0]],
        "home_team": league.codes[teams[1]],
        "posteam": league.codes[teams[moment.side]],
        "games": sums.games,
        "seed": playouts.seed,
        **answers(moment, sums),
        **{name + end: means[name + end] for name in _FINAL for end in ("", "_se")},
    }
    fair = [option for option in choices(moment) if not is_far_fetched(option, moment)]
    ranked = sorted(map(options.index, fair), key=lambda place: (-sums.wp[place], -sums.ep[place]))
    if ranked:
        gap, error = sums.gap(*ranked[:2])
        summary |= {"best": options[ranked[0]].name, "runner_up": options[ranked[1]].name}
        summary |= {"best_by": gap, "best_by_se": error, "clear": bool(gap > CLEAR * error)}
    return Outlook(pd.DataFrame([summary]), _option_table(options, sums, ranked), scores, moment)


def answers(moment: Moment, sums: Sums) -> dict[str, float]:
    """Under nflfastR's and nfl4th's names. The options are the coach, then `choices`."""
    wp = sums.wp
    found = {"wp": wp[0], "wp_se": sums.wp_se[0], "ep": sums.ep[0], "ep_se": sums.ep_se[0]}
    if moment.is_fourth_down:
        success = sums.successes / sums.games
        punts = wp[2] >= wp[3] or is_far_fetched(FIELD_GOAL, moment)
        boost, error = sums.gap(1, 2 if punts else 3)
        found |= {"go_wp": wp[1], "punt_wp": wp[2], "fg_wp": wp[3]}
        found |= {"go_boost": boost, "go_boost_se": error}
        found |= {"first_down_prob": success[1], "fg_make_prob": success[3]}
    elif moment.phase == Phase.TRY:
        found |= {"wp_go1": wp[2], "wp_go2": wp[1]}
    return found


def _option_table(options: tuple[Option, ...], sums: Sums, ranked: list[int]) -> pd.DataFrame:
    tried = np.array([option.may_convert for option in options])
    successes = np.where(tried, sums.successes, np.nan)
    # What a call must match: the best choice of another kind or, with no choice, the coach.
    rival = sums.wp[
        [next((o for o in ranked if not options[o].will_do & own.will_do), 0) for own in options]
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        success = sums.wins_after_success / successes
        failure = (sums.wins - sums.wins_after_success) / (sums.games - successes)
        break_even = np.where(success > failure, (rival - failure) / (success - failure), np.nan)
    gain, gain_se = np.transpose([sums.gap(place, 0) for place in range(len(options))])
    return pd.DataFrame(
        {
            "call": [option.name for option in options],
            "wp": sums.wp,
            "wp_se": sums.wp_se,
            "gain": gain,
            "gain_se": gain_se,
            "clear": abs(gain) > CLEAR * gain_se,
            "ep": sums.ep,
            "ep_se": sums.ep_se,
            "success_prob": successes / sums.games,
            "wp_success": success,
            "wp_failure": failure,
            "break_even": break_even,
            "coach_prob": [np.nan, *sums.coachs_calls[1:] / sums.games],
        }
    )
