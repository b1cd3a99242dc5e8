import numpy as np
import pandas as pd
import pytest

from ratings import InputError, build_league
from ratings.model.cards import RATINGS, typical_card
from ratings.model.league import no_absences
from ratings.model.settings import Settings
from ratings.nflverse.lineups import availability
from ratings.nflverse.mapping import SLOPES, ratings_from
from ratings.nflverse.positions import card_positions, duties
from ratings.nflverse.rates import RATES, shrunk_rates
from ratings.nflverse.roles import usage_weights
from tests.first_release.made_up_data import LAST_SEASON, write_made_up_data

SETTINGS = Settings(season=2025)


def totals_of(**given):
    """Totals in which every column that is not given is zero."""
    terms = " ".join(f"{rate.count} {rate.chances}" for rate in RATES.values()).split()
    return pd.DataFrame(dict.fromkeys(filter(str.isidentifier, terms), 0.0) | given)


def test_a_small_sample_is_shrunk_more_than_a_large_one():
    totals = totals_of(carries=[10, 300, 3000], rushing_yards=[60, 1800, 12000])
    rates = shrunk_rates(totals, pd.Series(["RB"] * 3))["yards_per_carry"]
    assert 0 < rates[0] < rates[1] / 4 < 2 / 4


def test_with_nothing_known_a_card_is_typical():
    positions = pd.Series(["QB"])
    card = (
        ratings_from(shrunk_rates(totals_of(games=[0]), positions), positions, SETTINGS)
        .iloc[0]
        .dropna()
    )
    assert card.to_dict() == pytest.approx(typical_card(SETTINGS, "QB"), abs=0.006)


def test_the_wildest_rates_still_give_legal_ratings():
    assert {rate for slopes in SLOPES.values() for rate in slopes} <= set(RATES)
    positions = pd.Series(["QB", "RB", "WR", "T", "DE", "S", "K", "P"] * 25)
    wild = np.random.default_rng(1).normal(0, 50, (len(positions), len(RATES)))
    for name, values in ratings_from(
        pd.DataFrame(wild, columns=list(RATES)), positions, SETTINGS
    ).items():
        assert values.dropna().between(RATINGS[name].low, RATINGS[name].high).all()


def test_a_share_is_of_the_games_a_man_was_there_for():
    rows = [("star", 1, 15), ("backup", 1, 5), ("backup", 2, 20)]
    player, game, uses = (pd.Series(column) for column in zip(*rows, strict=True))
    weights = usage_weights(uses, uses * 0 + 1, player, game)
    assert weights["star"] == pytest.approx(0.75, abs=0.01)


def test_a_line_of_four_tackles_and_a_centre_gets_two_guards():
    duty = pd.Series(["T", "T", "T", "T", "C", "G"])
    placed = card_positions(duty, pd.Series([17, 16, 15, 14, 13, 1]), pd.Series([310] * 6))
    assert list(placed) == ["T", "T", "G", "G", "C", "G"]


def test_a_kicker_who_never_kicks_at_goal_is_the_punter():
    who = pd.DataFrame({"listed": ["K", "K"], "weight": 200, "tracked": None})
    assert list(duties(who, totals_of(games=16, fg_att=[30, 0]))) == ["K", "P"]


def test_a_punter_who_kicked_at_goal_for_a_month_is_still_the_punter():
    who = pd.DataFrame({"listed": ["P", "P"], "weight": 200, "tracked": None})
    assert list(duties(who, totals_of(games=16, fg_att=[9, 30], pat_att=[9, 35]))) == ["P", "K"]


def test_a_man_listed_on_one_side_who_played_on_the_other_gets_a_card_for_that():
    who = pd.DataFrame({"listed": ["CB", "CB", "TE"], "weight": [190, 190, 255], "tracked": None})
    totals = totals_of(games=16, offense_snaps=[96, 20, 0], defense_snaps=[0, 700, 300])
    assert list(duties(who, totals)) == ["WR", "CB", "DE"]


def test_a_receiver_who_had_to_play_quarterback_is_rated_far_below_the_real_ones(nfl_data):
    cards = build_league(2020, data=nfl_data, note=print).cards
    passers = cards.query("team == 'DEN' and position == 'QB'").set_index("player_name")
    ratings = passers["qb_rating"]
    assert ratings["Kendall Hinton"] < ratings.drop("Kendall Hinton").min() - 1
    tackle = cards[cards["player_id"] == "00-0035629"]  # the id table has him as a namesake
    assert tackle[["team", "position"]].to_numpy().tolist() == [["CIN", "T"]]


def test_a_man_who_plays_both_ways_has_a_card_for_each_job(tmp_path):
    write_made_up_data(data := tmp_path / "data")
    snaps = pd.read_parquet(file := data / f"snap_counts_{LAST_SEASON}.parquet")
    snaps.loc[snaps["pfr_player_id"] == "JAXWR1", "defense_snaps"] = 40
    snaps.to_parquet(file)
    stats = pd.read_parquet(file := data / f"stats_player_week_{LAST_SEASON}.parquet")
    stats.loc[stats["player_id"] == "JAX-WR1", "def_interceptions"] = 1
    stats.to_parquet(file)
    cards = build_league(LAST_SEASON, data=data, note=print).cards.set_index("position")
    his = cards[cards["player_name"] == "JAX WR1"]
    assert his["player_id"].to_dict() == {"WR": "JAX-WR1", "CB": "JAX-WR1-2"}
    assert his.loc["WR", "target_share"] > 10
    assert his.loc["CB", "interception_share"] > 30


def test_a_backup_starts_the_games_he_really_played_most_of():
    cards = pd.DataFrame(
        {"team": "A", "player_id": ["one", "two"], "position": "QB", "depth": [1, 2]}
    )
    played = [("one", 1, 1.0), ("two", 2, 1.0), ("one", 3, 0.2), ("two", 3, 0.8)]
    appearances = pd.DataFrame(played, columns=["player_id", "game", "time"]).assign(team="A")
    rows = availability(cards, appearances)[["player_id", "game", "depth"]].to_numpy().tolist()
    assert rows == [["one", 2, 0], ["one", 3, 2], ["two", 3, 1]]


def test_nobody_is_listed_when_the_usual_men_play_every_game():
    cards = pd.DataFrame(
        {"team": "A", "player_id": ["one", "two"], "position": ["QB", "RB"], "depth": 1}
    )
    appearances = cards[["team", "player_id"]].merge(pd.DataFrame({"game": [1, 2]}), how="cross")
    listed = availability(cards, appearances.assign(time=1.0))
    pd.testing.assert_frame_equal(listed, no_absences())


def test_a_season_before_snap_counts_is_refused(tmp_path):
    with pytest.raises(InputError, match="from 2013 on"):
        build_league(1985, data=tmp_path)


def drop_rows(link, which):
    parquet = link.suffix == ".parquet"
    table = (pd.read_parquet if parquet else pd.read_csv)(link).query(f"not ({which})")
    link.unlink()
    table.to_parquet(link.with_name(link.name.split(".")[0] + ".parquet"))


def test_2013_builds_from_three_files_and_says_what_it_lacked(nfl_data, tmp_path):
    for file in nfl_data.glob("*_2013.*"):
        (tmp_path / file.name).symlink_to(file)
    for name in ("snap_counts_2013", "roster_2013", "stats_player_week_2013"):
        drop_rows(next(tmp_path.glob(f"{name}.*")), "team == 'GB' and position == 'P'")
    notes = []
    league = build_league(2013, data=tmp_path, note=notes.append)
    assert "play_by_play_2013" in notes[0]
    assert len(league.schedule) == 256
    assert league.schedule["home_score"].isna().all()
    passers = league.cards[league.cards["position"] == "QB"]
    assert passers.loc[passers["qb_rating"].idxmax(), "player_name"] == "Peyton Manning"
    punters = league.cards[league.cards["position"] == "P"].set_index("team")
    assert punters.loc["GB", "player_name"] == "Reserve P"
    traded = league.cards[league.cards["player_name"] == "Trent Richardson"]
    assert traded.set_index("team")["depth"].gt(0).to_dict() == {"CLE": False, "IND": True}
