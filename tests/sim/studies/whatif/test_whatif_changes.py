"""What each change does to a league, before any game is played."""

from functools import cache

import pytest

from ratings import InputError, check_league, load_league
from ratings.make.generic import generic_league
from sim.season.plan import SeasonPlan
from sim.studies.whatif.pending import PendingScenario
from sim.studies.whatif.reuse import changed_lineups
from sim.studies.whatif.study_file import _read_change
from sim.studies.whatif.sweeps import Sweep


@cache
def base():
    """Five teams, so each rests one week in five, and a final in week 11."""
    return load_league(generic_league(["ANT", "BEE", "CAT", "DOG", "EEL"], round_robins=2))


def changed(*changes, league=None, engine="sideline", **donors):
    league = league or base()
    pending = PendingScenario(league, SeasonPlan(league), engine, donors)
    for change in changes:
        _read_change(change).apply(pending)
    check_league(pending.league)
    return pending.league


def card(league, player_id, team=None):
    cards = league.cards.set_index(["team", "player_id"])
    return cards.loc[team or player_id[:3], player_id]


def depths(league, player_id):
    """In each of the eight games, and then in the playoffs."""
    listed = league.availability.query("player_id == @player_id").set_index("game")["depth"]
    return [listed.get(game, card(league, player_id)["depth"]) for game in range(1, 10)]


def test_a_bye_is_one_of_the_weeks_that_a_player_misses():
    league = changed({"action": "bench", "player": "bee qb1", "weeks": [1, 3]})  # BEE rests week 2
    assert depths(league, "BEE-QB1") == [0, 0, 1, 1, 1, 1, 1, 1, 1]
    lineups = changed_lineups(base(), league, "sideline")
    assert [axis.tolist() for axis in lineups.nonzero()] == [[1, 1], [1, 2]]


@pytest.mark.parametrize(
    ("weeks", "played"), [([1, 11], 0), ([1, 10], 0), ([9, 11], 6), (11, 8)], ids=str
)
def test_a_bench_lasts_through_the_playoffs_if_its_weeks_do(weeks, played):
    league = changed({"action": "bench", "player": "QB1", "team": "ANT", "weeks": weeks})
    in_playoffs = int(weeks == [1, 10])
    assert depths(league, "ANT-QB1") == [1] * played + [0] * (8 - played) + [in_playoffs]


def test_a_starter_plays_every_game_ahead_of_his_rivals():
    hurt = {"action": "bench", "player": "ANT-QB2", "weeks": [1, 4]}
    league = changed(hurt, {"action": "start", "player": "ANT-QB2"})
    assert (depths(league, "ANT-QB2"), depths(league, "ANT-QB1")) == ([1] * 9, [2] * 9)


def test_a_moved_back_brings_his_mats_and_leaves_them_to_the_next_man():
    league = changed({"action": "move", "player": "ANT-RB1", "to": "BEE"})
    assert card(league, "ANT-RB1")["depth"] == 0
    assert card(league, "ANT-RB2")["workload_mats"] == "yellow green blue red"
    assert card(league, "ANT-RB1", "BEE")[["depth", "workload_mats"]].tolist() == [
        1,
        "green blue red",
    ]
    assert card(league, "BEE-RB1")[["depth", "workload_mats"]].tolist() == [2, ""]


def test_a_moved_defender_takes_a_free_mark_or_else_his_own_from_its_holder():
    moves = [{"action": "move", "player": name, "to": "BEE"} for name in ("ANT-DE1", "ANT-ILB1")]
    league = changed(*moves)
    assert (card(league, "BEE-DE1")["star"], card(league, "ANT-DE1", "BEE")["star"]) == (1, 3)
    assert card(league, "ANT-ILB1", "BEE")["stopper"] == 1
    assert card(league, "BEE-ILB1")["stopper"] == 0


def test_traded_players_take_each_others_places_and_can_be_changed_again():
    trade = {"action": "trade", "players": ["ANT-QB1", "BEE-QB2"]}
    league = changed(trade, {"action": "set", "player": "Ant QB1", "rating": "pocket", "value": 3})
    assert card(league, "BEE-QB2", "ANT")["depth"] == 1
    assert card(league, "ANT-QB1", "BEE")[["depth", "pocket"]].tolist() == [2, 3]


def test_a_team_may_lose_its_only_kicker_and_sign_one_from_another_league():
    league = changed(
        {"action": "move", "player": "ANT-K1", "to": "BEE"},
        {"action": "move", "player": "OWL-K1", "from_league": "old", "to": "CAT"},
        old=generic_league(["OWL", "YAK"]),
    )
    kickers = league.cards.query("position == 'K' and depth == 1")["player_id"]
    assert sorted(kickers) == ["ANT-K1", "DOG-K1", "EEL-K1", "OWL-K1"]


def test_a_shift_moves_a_units_skills_up_to_their_limits_and_nothing_else():
    league = changed({"action": "shift", "team": "ant", "unit": "Offensive Line", "by": 8})
    assert card(league, "ANT-C1")[["run_block", "pass_block", "penalty"]].tolist() == [19, 20, 2]
    assert card(league, "ANT-TE1")["run_block"] == card(league, "BEE-C1")["run_block"] == 11
    assert changed_lineups(base(), league, "sideline").all(axis=1).tolist() == [True] + [False] * 4


def test_grades_team_cards_coaches_and_rules_are_set_by_name():
    league = changed(
        {"action": "set", "team": "all", "rating": "read_safety", "value": "a"},
        {"action": "shift", "team": "BEE", "rating": "offense_offset", "by": -1},
        {"action": "coach", "team": "CAT", "offensive_coordinator": "air-raid", "always_go": 2},
        {"action": "rule", "overtime": "none", "home_field": 0},
        {"action": "playoffs", "teams_per_conference": 4},
    )
    assert set(league.cards["read_safety"].dropna()) == {4}
    assert league.teams["offense_offset"].tolist() == [0, -1, 0, 0, 0]
    assert league.teams["always_go"].tolist() == [0, 0, 2, 0, 0]
    settings = league.settings
    assert (settings.era.overtime, settings.house_rules.home_field) == ("none", 0)
    assert settings.playoffs.teams_per_conference == 4


def test_on_the_board_figures_and_settings_change():
    league = changed(
        {"action": "shift", "team": "ANT", "unit": "defense", "rating": "weight_g", "by": 9},
        {"action": "set", "team": "BEE", "player": "#20", "rating": "speed_mm_s", "value": 99},
        {"action": "board", "half_plays": 10},
        engine="multistop",
    )
    figures = league.figures
    assert set(figures.query("team == 'ANT' and position == 'CB'")["weight_g"]) == {4}
    assert figures.query("speed_mm_s == 99")["player_id"].tolist() == ["BEE-RB1"]
    assert league.settings.multistop == {"half_plays": 10}


ANT = {"team": "ANT"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"action": "bentch"}, "Did you mean bench"),
        ({"acton": "bench"}, "misspelled as acton"),
        ({"action": "bench", "player": "QB1", "week": 3} | ANT, "Did you mean weeks"),
        ({"action": "bench", "player": "Ant QB11"} | ANT, "Did you mean Ant QB1"),
        ({"action": "bench", "player": "Bee QB1"} | ANT, "He is on BEE"),
        ({"action": "bench", "player": "QB1", "team": "ANTS"}, "Did you mean ANT"),
        ({"action": "bench", "player": "QB1"}, "needs a team"),
        ({"action": "bench", "player": "ANT-QB1", "weeks": [6, 1]}, "from 1 to 11"),
        ({"action": "bench", "player": "ANT-QB1", "weeks": [1, 2, 3]}, "the first and the last"),
        ({"action": "trade", "players": ["ANT-QB1", "ANT-RB1"]}, "are team-mates"),
        ({"action": "shift", "by": 1}, "give a player or a team"),
        ({"action": "shift", "by": 1, "unit": "defence"} | ANT, "Did you mean defense"),
        ({"action": "shift", "by": 1, "rating": "pockett"} | ANT, "Did you mean pocket"),
        ({"action": "shift", "by": 1, "rating": "pocket", "player": "ANT-K1"}, "cards of QB"),
        ({"action": "shift", "by": 0.5, "rating": "read_safety"} | ANT, "only by whole numbers"),
        ({"action": "set", "value": 21, "rating": "pocket"} | ANT, "a number from 0 to 20"),
        ({"action": "set", "value": 3, "rating": "weight_g"} | ANT, "needs engine"),
        ({"action": "coach", "offensive_coordinator": "airraid"} | ANT, "Did you mean air-raid"),
        ({"action": "coach", "agressiveness": 1} | ANT, "Did you mean aggressiveness"),
        ({"action": "rule", "kickoff_from": 99}, "less than or equal to 50"),
        ({"action": "playoffs"}, "name a setting"),
        ({"action": "board", "friction": 1}, "need engine"),
    ],
)
def test_a_mistake_is_refused_with_what_would_mend_it(change, message):
    with pytest.raises(InputError, match=message):
        changed(change)


def test_a_name_shared_by_two_players_asks_for_the_team_or_id():
    names = base().cards["player_name"].replace(["Ant QB1", "Bee DE1"], "José Allen")
    league = base().changed(cards=base().cards.assign(player_name=names))
    bench = {"action": "bench", "player": "Jose Allen"}
    with pytest.raises(InputError, match=r"ANT QB, id ANT-QB1; BEE DE, id BEE-DE1.*Give the team"):
        changed(bench, league=league)
    assert card(changed(bench | {"team": "BEE"}, league=league), "BEE-DE1")["depth"] == 0


def test_a_sweep_fills_in_every_combination_and_names_it():
    sweep = Sweep({"team": "all", "x": {"from": 0, "to": 0.3, "step": 0.1}}, ["A", "B"])
    scenarios = list(sweep.expand("{team} up", [{"by": ["{x}"], "result": "{team} wins"}]))
    assert sweep.size == len(scenarios) == 8
    assert scenarios[-1][:2] == ("B up (x 0.3)", [{"by": [0.3], "result": "B wins"}])
    with pytest.raises(InputError, match=r"\{teem\} is not in its sweep. Did you mean team"):
        list(sweep.expand("up", [{"team": "{teem}"}]))
