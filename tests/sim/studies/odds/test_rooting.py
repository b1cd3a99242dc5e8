import numpy as np
import pandas as pd
import pytest

import sim
from ratings import InputError
from tests.sim.studies.odds.races import WEEKS, race, race_run

KEYS = ["game_id", "goal", "team"]


@pytest.mark.parametrize("week", [0, 6])  # with no real result, net touchdowns break ties too
def test_a_games_worth_is_what_forcing_it_gives_on_the_same_seed(week):
    guide = race(week).rooting()
    game = guide.iloc[-1]
    rows = guide[guide["game_id"] == game["game_id"]]
    for side in ("away", "home"):
        forced = race_run(week, force=f"{game[f'{side}_team']} wins {game['game_id']}")
        shown = rows.pivot(index="team", columns="goal", values=f"if_{side}_wins")
        expected = forced.summary[["playoff", "div1", "seed1", "draft1"]]
        assert np.allclose(shown[["playoff", "div1", "bye", "draft1"]], expected)
        # The four teams that miss the playoffs pick as they really would.
        out = shown["playoff"] == 0
        picks = forced.standings.groupby("team")["draft_rank"].mean()
        assert np.allclose(shown.loc[out, "pick"], picks[out])
        assert shown["pick"].sum() == pytest.approx(55)


def test_a_team_roots_for_itself_to_make_the_playoffs_and_against_itself_for_the_draft():
    clear = race(6).rooting().query("clear and (team == away_team or team == home_team)")
    for_itself = (clear["root_for"] == clear["team"]).groupby(clear["goal"]).mean()
    assert for_itself.to_dict() == {"playoff": 1, "div1": 1, "bye": 1, "draft1": 0, "pick": 0}


def test_a_game_in_the_other_conference_is_never_said_to_decide_a_berth():
    projection = race(6)
    conf = projection.teams.set_index("team")["conf"]
    guide = projection.rooting().query("goal == 'playoff'")
    own, away, home = (guide[name].map(conf) for name in ("team", "away_team", "home_team"))
    elsewhere = guide[(away != own) & (home != own)]
    assert len(elsewhere)
    assert not elsewhere["clear"].any()
    assert elsewhere["root_for"].isna().all()


def test_over_twelve_seeds_no_game_said_to_matter_has_under_a_third_of_the_effect_shown():
    truth = sim.project(race_run(7, sims=3000, seed=99)).rooting().set_index(KEYS)["swing"]
    guides = [sim.project(race_run(7, sims=200, seed=seed)).rooting() for seed in range(12)]
    said = pd.concat(guides).query("clear").set_index(KEYS)["swing"]
    assert len(said) > 500
    assert (truth[said.index].to_numpy() / said).min() > 1 / 3
    large = truth.drop("pick", level="goal").loc[lambda swing: swing.abs() > 0.2]
    assert said.index.isin(large.index).sum() > 0.98 * 12 * len(large)


def test_a_handful_of_seasons_that_all_agree_are_not_a_finding():
    guide = race(8).rooting(sims=5)
    assert (guide["sims"] == 5).all()
    assert (guide["swing"].abs() == 1).any()
    assert not guide["clear"].any()


def test_forced_and_played_games_are_not_in_the_guide():
    guide = sim.project(race_run(7, sims=20, force="ANT wins out")).rooting("bee")
    assert set(guide["team"]) == {"BEE"}
    assert guide["game_id"].nunique() == 8
    assert "ANT" not in {*guide["away_team"], *guide["home_team"]}
    assert race(WEEKS).rooting().empty
    assert race(WEEKS).clear_swings().empty


def test_a_long_run_is_cut_to_its_first_seasons_and_shows_progress(monkeypatch):
    monkeypatch.setattr("sim.studies.odds.rooting.USUAL_RANKINGS", 15 * 120)
    monkeypatch.setattr("sim.studies.odds.rooting._BATCH", 70)
    told = []
    guide = sim.project(race(6).run).rooting(threads=3, progress=lambda *done: told.append(done))
    pd.testing.assert_frame_equal(guide, sim.project(race_run(6, sims=120)).rooting(threads=1))
    assert told == sorted(told)
    assert told[-1] == (120, 120)


def test_an_unknown_team_and_no_seasons_are_refused():
    with pytest.raises(InputError, match="Did you mean ANT"):
        race(6).rooting("ANTT")
    with pytest.raises(InputError, match="sims must be"):
        race(6).rooting(sims=0)
