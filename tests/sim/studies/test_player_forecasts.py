"""Players' forecasts are their simulated lines, added to what they have really done."""

import numpy as np
import pandas as pd
import pytest

import sim
from ratings import load_league, save_league
from ratings.errors import InputError
from ratings.model.played import WHO
from tests.sim.runs.small import QUIET, plain_run, played_through, small_league

RECORD = ("players", "player-games", "plays")
REAL = pd.DataFrame(
    [
        (1, "ANT", "ANT-WR1", "Ant WR1", "WR", 5, 100, 1),
        (2, "BEE", "ANT-WR1", "Ant WR1", "WR", 3, 20, 0),
        (1, "ANT", "gone", "Cut in October", "WR", 2, 30, 0),
        (3, "ANT", "ANT-WR1", "Ant WR1", "WR", 9, 900, 9),
    ],
    columns=[*WHO, "receptions", "receiving_yards", "receiving_tds"],
)


@pytest.fixture(scope="module")
def run():
    return plain_run(record=RECORD)


def his(table, player):
    return table.set_index("player_id").loc[player]


@pytest.mark.parametrize(("scoring", "a_catch"), [("ppr", 1), ("Half", 0.5), ("standard", 0)])
def test_a_season_counts_the_years_in_which_he_never_played(run, scoring, a_catch):
    table = sim.player_forecasts(run, scoring=scoring)
    for player in ("ANT-WR1", "ANT-QB2"):
        lines = run.players.query("player_id == @player").set_index("sim")
        points = lines["fantasy_points"] + a_catch * lines["receptions"]
        points = points.reindex(range(1, run.sims + 1), fill_value=0)
        ends = np.quantile(points, [0.1, 0.9], method="inverted_cdf")
        assert his(table, player)["points"] == pytest.approx(points.mean())
        assert his(table, player)["points_se"] == pytest.approx(points.sem())
        assert list(his(table, player)[["points_p10", "points_p90"]]) == pytest.approx(
            ends, abs=0.06
        )
    assert table["points"].is_monotonic_decreasing


def test_a_week_is_forecast_for_the_games_that_he_plays(run):
    table = sim.player_forecasts(run, week=5, team="ant", position="rb")
    assert set(zip(table["team"], table["position"], strict=True)) == {("ANT", "RB")}
    reserve = sim.player_forecasts(run, week=5, position="QB").query("0 < plays_prob < 0.5").iloc[0]
    games = run.player_games.query("week == 5")
    games = games[games["player_id"] == reserve["player_id"]]
    assert reserve["plays_prob"] == len(games) / run.sims
    assert reserve["passing_yards"] == pytest.approx(games["passing_yards"].mean())


def test_in_mid_season_the_games_that_the_run_kept_are_added(tmp_path, capsys):
    save_league(
        small_league().changed(played=REAL, schedule=played_through(2)), tmp_path / "league"
    )
    run = sim.simulate_season(tmp_path / "league", sims=20, seed=1, record="players", **QUIET)
    table, rest = sim.player_forecasts(run), run.players.query("player_id == 'ANT-WR1'")
    receiver = his(table, "ANT-WR1")
    assert receiver["points_so_far"] == 8 + 12 + 6
    assert receiver["receiving_yards"] == pytest.approx(120 + rest["receiving_yards"].sum() / 20)
    assert receiver["receiving_yards_p10"] >= 120
    assert list(his(table, "gone")[["games", "points", "points_p10", "points_p90"]]) == [1, 5, 5, 5]
    assert "no players' lines for 5 games" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scoring": "pprr"}, "no scoring 'pprr'. Did you mean"),
        ({"position": "flex"}, "no position 'FLEX'"),
        ({"week": 30}, "week 30 has no simulated game"),
        ({"team": "ZZZ"}, "ZZZ"),
    ],
)
def test_what_cannot_be_forecast_is_refused(run, options, cause):
    with pytest.raises(InputError, match=cause):
        sim.player_forecasts(run, **options)


def test_a_run_without_the_table_says_what_to_record():
    with pytest.raises(InputError, match="--record player-games"):
        sim.player_forecasts(plain_run(), week=1)


def test_a_line_without_an_id_is_matched_to_a_card_by_name(capsys):
    league = load_league(
        small_league().changed(played=REAL.drop(columns=["player_id", "position"]))
    )
    assert list(league.played.iloc[0][["player_id", "position"]]) == ["ANT-WR1", "WR"]
    assert "no one card has the name Ant WR1, Cut in October" in capsys.readouterr().err
    assert load_league(league.changed(played=REAL[:0])).played.empty


def test_a_line_that_is_given_twice_is_refused():
    with pytest.raises(InputError, match="has a row above for that week"):
        load_league(small_league().changed(played=pd.concat([REAL, REAL[:1]], ignore_index=True)))


def test_the_report_shows_the_same_forecasts(run, tmp_path):
    page = sim.write_report(run, out=tmp_path / "report.html").read_text("utf-8")
    for week in (None, 1):
        best = sim.player_forecasts(run, position="TE", week=week).iloc[0]
        assert f"{best['points_p10']:z.0f} to {best['points_p90']:z.0f}" in page
