from functools import cache

import numpy as np
import pandas as pd

import sim
from tests.sim.runs.small import plain_run, played_through, small_run


@cache
def last_two_weeks():
    return sim.project(small_run(schedule=played_through(3), sims=400, threads=2))


def test_wins_and_seeds_are_distributions_that_agree_with_the_summary():
    projection = last_two_weeks()
    summary, wins, seeds = projection.run.summary, projection.wins, projection.seeds
    assert np.allclose(wins.groupby("team")["probability"].sum(), 1)
    for name in ("wins", "playoff", "won_sb"):
        weighted = wins[name] * wins["probability"]
        assert np.allclose(weighted.groupby(wins["team"]).sum(), summary[name])
    assert np.allclose(seeds.groupby("seed")["probability"].sum(), 2)
    berths = (seeds["probability"] * seeds["playoff"]).groupby(seeds["team"]).sum()
    assert np.allclose(berths, summary["playoff"])


def test_a_games_effect_is_the_odds_among_the_seasons_with_each_result():
    projection = last_two_weeks()
    run, games = projection.run, projection.games
    assert len(games) == 6 * 6
    assert set(games["week"]) == {4, 5}
    both = run.games.merge(run.standings, on="sim").assign(made=lambda t: t["exit"] != "REG")
    keys = ["game_id", "team"]
    for side, won in (("home", both["result"] > 0), ("away", both["result"] < 0)):
        expected = both[won].groupby(keys)["made"].agg(["mean", "sem"])
        expected = expected.loc[pd.MultiIndex.from_frame(games[keys])]
        assert np.allclose(games[f"playoff_if_{side}_wins"], expected["mean"])
        assert np.allclose(games[f"playoff_if_{side}_wins_se"], expected["sem"])


def test_the_clearest_swing_is_a_team_helped_by_its_own_win():
    biggest = last_two_weeks().clear_swings().iloc[0]
    assert biggest["team"] == biggest["home_team" if biggest["swing"] > 0 else "away_team"]


def test_a_forced_game_has_no_odds_for_the_result_that_cannot_happen():
    games = sim.project(small_run(force="ANT wins out")).games
    at_home = games[games["home_team"] == "ANT"]
    assert (at_home["home_win_prob"] == 1).all()
    assert at_home[["playoff_if_away_wins", "swing"]].isna().all(axis=None)


def test_a_players_mean_counts_the_seasons_in_which_he_did_nothing():
    run = plain_run(record=("players",))
    means = sim.project(run).players.set_index("player_id")
    carries = run.players.pivot(index="sim", columns="player_id", values="carries").fillna(0)
    assert np.allclose(means["carries"], carries.mean()[means.index])
    assert np.allclose(means["carries_se"], carries.sem()[means.index])
