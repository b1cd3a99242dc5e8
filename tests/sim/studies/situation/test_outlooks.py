"""The odds from one moment, between average teams."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import sim
from ratings.make.generic import generic_league
from ratings.records import Rows, as_array
from sim import GameState, InputError
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play
from sim.football.situation import Phase
from sim.runs.calendar import Calendar
from sim.runs.inputs import read_inputs
from sim.runs.midgame.moment import Moment
from sim.sideline.games import play_games
from sim.sideline.live import orders
from sim.sideline.midgame import Start
from sim.studies.situation.options import COACH, FIELD_GOAL, GO, PUNT, named_options
from sim.studies.situation.playouts import Playouts, Trial
from tests.sim.sideline.random_games import random_league

LEAGUE = generic_league()
AVERAGE = {"league": LEAGUE, "seed": 1, "threads": 1}


def odds(*state, games=3000, calls=(), **more):
    state = GameState("AWAY", *state, **more)
    return sim.situation("AWAY", "HOME", state, games=games, calls=calls, **AVERAGE)


def answer(*state, **more):
    return odds(*state, **more).summary.iloc[0]


@cache
def playouts():
    return Playouts(read_inputs(LEAGUE), 1)


def test_from_the_opening_kickoff_the_odds_are_those_of_whole_games():
    whole = sim.simulate_games("AWAY", "HOME", games=6000, **AVERAGE).summary.iloc[0]
    # Comparing calls makes it shuffle by drive, which must not change the game either.
    for calls in ((), "kickoff"):
        begun = answer(before="kickoff", games=6000, calls=calls)
        assert 1 - begun["wp"] == pytest.approx(whole["home_win_prob"], abs=0.03)
        assert begun["away_score"] + begun["home_score"] == pytest.approx(whole["total"], abs=0.75)


def test_the_odds_rise_with_the_lead_and_with_field_position():
    leads = [answer((20 + n, 20), "Q4 8:00", spot="50")["wp"] for n in (-14, -7, -3, 0, 3, 7, 14)]
    spots = [answer("20-20", "Q4 8:00", spot=s) for s in ("own 5", "own 35", "opp 35", "opp 5")]
    for rising in (leads, [s["wp"] for s in spots], [s["ep"] for s in spots]):
        assert (np.diff(rising) > 0).all()


def test_time_outs_help_a_team_that_needs_the_ball_back():
    none, all_ = (answer("21-20", "Q4 1:20", spot="50", timeouts=(0, n))["wp"] for n in (0, 3))
    assert none == 1 > all_


def test_go_on_fourth_and_one_at_midfield_and_punt_on_fourth_and_ten_at_home():
    short = answer("10-10", "Q3 10:00", 4, 1, "50", games=None)
    assert (short["best"], short["clear"]) == ("go", True)
    assert short["go_boost"] == pytest.approx(100 * (short["go_wp"] - short["punt_wp"]))
    assert short["go_boost_se"] <= 0.5
    assert answer("10-10", "Q3 10:00", 4, 10, "own 20", games=50_000)["best"] == "punt"


@pytest.mark.parametrize("to_go, spot", [(2, "opp 2"), (10, "opp 20"), (15, "opp 35")])
def test_never_kick_when_down_four_on_the_last_drive(to_go, spot):
    found = answer("17-21", "Q4 0:50", 4, to_go, spot, timeouts="1-3")
    assert (found["best"], found["clear"]) == ("go", True)


def test_down_two_with_one_snap_left_the_kick_is_the_game():
    kick = odds("19-21", "Q4 0:03", 4, 8, "opp 20").options.set_index("call").loc["field-goal"]
    assert (kick["wp_success"], kick["wp_failure"]) == pytest.approx((1, 0), abs=0.02)
    assert 0.8 < kick["success_prob"] < 0.98
    assert kick["coach_prob"] == 1


def test_the_odds_are_those_after_success_and_failure_and_break_even_at_the_best_kick():
    options = odds("10-10", "Q4 8:00", 4, 3, "opp 30").options.set_index("call")
    go, best_kick = options.loc["go"], options.loc[["punt", "field-goal"], "wp"].max()
    for chance, expected in ((go["success_prob"], go["wp"]), (go["break_even"], best_kick)):
        assert chance * go["wp_success"] + (1 - chance) * go["wp_failure"] == pytest.approx(
            expected
        )
    assert options["coach_prob"].sum() == pytest.approx(1, abs=0.03)  # the rest are fakes


def test_a_kick_from_ones_own_twenty_is_never_advised():
    assert answer("19-21", "Q4 0:03", 4, 10, "own 20")["best"] != "field-goal"


def test_go_for_two_to_level_the_game_and_kick_to_win_it():
    behind, level = (answer((points, 21), "Q4 0:00", before="try") for points in (19, 21))
    assert (behind["best"], behind["wp_go1"], level["best"]) == ("go", 0, "extra-point")
    assert 0.9 < level["ep"] < 1


def test_a_named_call_is_set_against_the_coachs():
    options = odds("21-20", "Q4 0:30", spot="50", timeouts="0-0", calls=["pass", "kneel"]).options
    assert options["call"].tolist() == ["coach", "pass", "kneel"]
    assert options["clear"].tolist() == [False, True, False]
    assert options["gain"][1] < 0 == options["gain"][2]


@pytest.mark.parametrize("call", ["onside", "bomb", "spke", ""])
def test_a_call_that_cannot_be_made_is_refused(call):
    with pytest.raises(InputError, match="The calls are dive"):
        odds(spot="opp 3", calls=[call])


def test_the_results_do_not_depend_on_the_threads():
    state = GameState("AWAY", "17-21", "Q4 1:00", 4, 2, "opp 45")
    one, two = (
        sim.situation("AWAY", "HOME", state, games=6000, **AVERAGE | {"threads": n}) for n in (1, 2)
    )
    pd.testing.assert_frame_equal(one.options, two.options)
    assert one.scores["games"].sum() == 6000


def test_a_game_taken_from_the_coach_is_the_one_that_the_order_would_give():
    moment = Moment(0, Phase.SCRIMMAGE, 4, 600, (3, 3), down=4, to_go=3, spot=38)
    fixture = as_array(Calendar(LEAGUE).fixture("AWAY", "HOME"))
    shared, apart = (
        playouts()((0, Trial(moment, fixture, (*first, GO, PUNT, FIELD_GOAL), range(1, 2001))))
        for first in ((COACH,), ())
    )
    assert shared.coachs_calls[1:].sum() > 1900
    assert shared.wins[1:].tolist() == apart.wins.tolist()
    assert shared.points[1:].tolist() == apart.points.tolist()
    alone = np.hypot(*apart.wp_se[:2])
    assert apart.gap(0, 1)[1] < 0.95 * 100 * alone


def random_moment(rng, era):
    """Near the end of a game, and often at an edge of the field."""
    while True:
        phase = Phase(rng.choice([0, 0, 0, 1, 2]))
        spot = int(rng.choice([1, 2, 99, rng.integers(1, 100)]))
        snap = {"down": rng.integers(1, 5), "to_go": rng.integers(1, spot + 1), "spot": spot}
        moment = Moment(
            rng.integers(2),
            phase,
            rng.integers(4, 6),
            rng.integers(45),
            tuple(rng.choice([0, 3, 6, 7], 2)),
            tuple(rng.integers(3, size=2)),
            **(snap if phase == Phase.SCRIMMAGE else {"spot": spot * (phase == Phase.KICKOFF)}),
        )
        try:
            moment.check(era, False)
        except InputError:
            continue
        return moment


@pytest.mark.parametrize("seed", range(2))
def test_any_call_from_any_state_is_made_and_plays_alike_compiled_and_bounds_checked(seed):
    rng = np.random.default_rng(seed)
    league = random_league(rng, "random")
    player, era, starts = Playouts(read_inputs(league), seed), league.settings.era, Rows(Start, 25)
    for place in range(len(starts)):
        start = random_moment(rng, era).start(era, False)
        named_options([], player.table, start)
        (option,) = named_options([rng.choice([*orders.plays(player.table)])], player.table, start)
        start.order.will_do, start.order.call, start.in_step = option.will_do, option.call, True
        starts.array[place] = as_array(start)[0]
    fixtures = as_array(Calendar(league).fixture("AWAY", "HOME")).repeat(len(starts))
    fixtures["sim"] = np.arange(len(starts)) + 1
    compiled, engine = (fixtures.copy(), starts.array.copy()), player.engine
    engine.play_on(player.table, seed, *compiled)
    table, log = (engine.table(), engine.rosters, engine.injuries(0)), Rows(Play, 2 * MAX_PLAYS)
    _, logged = play_games.interpreted(*table, seed, 1, Rows(Fixture, fixtures), 0, log, starts)
    assert (compiled[0] == fixtures).all()
    assert (compiled[1]["sequel"] == starts.array["sequel"]).all()
    plays = log.array[:logged]
    first = plays[np.unique(plays["fixture"], return_index=True)[1]]
    assert (starts.array["order"]["will_do"] >> first["call"].astype(int) & 1).all()
