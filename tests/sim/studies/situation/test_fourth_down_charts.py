"""Making a team's fourth-down chart, and a coach who follows one."""

from functools import cache

import pytest

import sim
from ratings import load_league, save_league
from ratings.make.generic import generic_league
from sim import GameState, InputError
from sim.season.plan import SeasonPlan
from sim.studies.situation.chart import chart_words
from sim.studies.whatif.pending import PendingScenario
from sim.studies.whatif.rating_changes import with_team_card
from sim.studies.whatif.study_file import _read_change

LEAGUE = generic_league()
BOLD_AT_HOME = " ".join(["0k"] * 10 + ["6p"] * 10)


@cache
def chart():
    return sim.fourth_down_chart("AWAY", league=LEAGUE, games=200, seed=1, threads=1)


def test_a_chart_goes_on_short_yardage_and_kicks_or_punts_on_long():
    best = chart().set_index(["yardline_100", "ydstogo"])["best"]
    assert best.xs(1, level="ydstogo").loc[30:60].mode().tolist() == ["go"]
    assert best.xs(10, level="ydstogo").loc[:30].mode().tolist() == ["field-goal"]
    assert set(best.loc[60:]) == {"go", "punt"}
    assert chart()["go_boost_se"].between(0.1, 4).all()
    assert (chart()["yardline_100"] - chart()["ydstogo"]).between(0, 89).all()
    assert len(sim.plot_fourth_downs(chart()).axes[0].images) == 1


def test_its_words_go_as_far_as_pays_and_name_the_better_kick():
    made = chart().assign(go_boost=3.5 - chart()["ydstogo"], punt_wp=0.5)
    made["fg_wp"] = 0.5 + (30.5 - made["yardline_100"]) / 100
    assert chart_words(made).split() == ["3k"] * 6 + ["3p"] * 12 + ["3p", "0p"]


def coachs_call(league, clock, to_go, spot, team="AWAY"):
    state = GameState(team, "0-0", clock, 4, to_go, spot)
    options = sim.situation("AWAY", "HOME", state, league=league, games=100, seed=1).options
    return options["call"][options["coach_prob"].idxmax()]


def test_a_coach_follows_his_own_teams_chart_until_the_clock_matters(tmp_path):
    league = with_team_card(LEAGUE, "AWAY", {"fourth_downs": BOLD_AT_HOME})
    league = load_league(save_league(league, tmp_path / "league"))
    assert coachs_call(league, "Q3 1:00", 6, "own 20") == "go"
    assert coachs_call(league, "Q3 1:00", 7, "own 20") == "punt"
    assert coachs_call(league, "Q3 1:00", 1, "opp 20") == "field-goal"
    assert coachs_call(league, "Q3 1:00", 6, "own 20", "HOME") == "punt"
    assert coachs_call(league, "Q4 3:00", 6, "own 20") == "punt"


@pytest.mark.parametrize("words", ["4k 4p", BOLD_AT_HOME.replace("6p", "6"), "100k " * 20])
def test_a_chart_that_is_not_twenty_such_words_is_refused(words):
    with pytest.raises(InputError, match="20 words such as 4k"):
        with_team_card(LEAGUE, "AWAY", {"fourth_downs": words})


def test_a_what_if_makes_the_chart_for_the_one_team():
    pending = PendingScenario(LEAGUE, SeasonPlan(LEAGUE), "sideline", {})
    said = _read_change({"action": "fourth-downs", "team": "home", "games": 100}).apply(pending)
    away, home = pending.league.teams["fourth_downs"]
    assert (away, len(home.split())) == ("", 20)
    assert home in said
