import numpy as np
import pytest

import sim
from ratings import InputError
from sim.report import odds
from sim.runs.describe import percent
from sim.runs.summary import ODDS
from tests.sim.runs.small import plain_run
from tests.sim.studies.odds.races import WEEKS, playoffs, race, race_league, race_run, with_results


def shown(tables):
    """The text of each cell, by the row's first cell and the column's heading."""
    return {
        (row[0], column.heading): cell
        for table in tables
        for row in table.texts()
        for column, cell in zip(table.columns, row, strict=True)
    }


def test_records_are_those_of_the_played_games_with_a_tie_only_where_there_is_one():
    teams = race(6).teams.set_index("team")
    ranked = sim.standings(with_results(race_league(), 6), league=race_league()).set_index("team")
    counts = teams[["wins_so_far", "losses_so_far", "ties_so_far"]].to_numpy()
    assert (counts == ranked.loc[teams.index, ["true_wins", "losses", "ties"]]).all(axis=None)
    assert sorted(teams["record"].str.count("-")) == [1] * 8 + [2] * 2
    assert set(race(0).teams["record"]) == {"0-0"}
    assert (race(0).week, race(6).week) == (0, 6)


def test_after_thursday_night_the_week_is_not_over_and_the_slate_is_the_rest_of_it():
    schedule = with_results(race_league(), 6)
    thursday = schedule.index[schedule["week"] == 7][0]
    schedule.loc[thursday, ["away_score", "home_score"]] = 3, 10
    projection = sim.project(race_run(6, schedule=schedule, sims=5))
    assert projection.so_far.in_words() == [
        "Through week 6, and 1 later game, with 14 games to play."
    ]
    assert list(projection.slate["game_id"]) == list(schedule.query("week == 7")["game_id"][1:])


@pytest.mark.parametrize("week", [6, WEEKS])
def test_the_slate_has_each_games_chance_spread_and_total(week):
    slate, games = race(week).slate.set_index("game_id"), race(week).run.games
    games = games[games["week"] == week + 1].assign(
        home_win_prob=lambda games: (games["result"] > 0) + (games["result"] == 0) / 2,
        spread=lambda games: games["result"],
        total=lambda games: games["away_score"] + games["home_score"],
    )
    assert set(slate.index) == set(games["game_id"])
    for name in ("home_win_prob", "spread", "total"):
        expected = games.groupby("game_id")[name].agg(["mean", "sem"]).loc[slate.index]
        assert np.allclose(slate[[name, f"{name}_se"]], expected)


@pytest.mark.parametrize("stage", [lambda: race(6), lambda: playoffs(WEEKS + 1)])
def test_each_round_has_as_many_teams_as_the_bracket_and_agrees_with_the_summary(stage):
    rounds = stage().rounds.pivot(index="team", columns="round", values="probability")
    assert list(stage().rounds["round"].unique()) == ["DIV", "CON", "SB", "SB_WIN"]
    assert np.allclose(rounds[["DIV", "CON", "SB", "SB_WIN"]].sum(), [6, 4, 2, 1])
    summary = stage().run.summary[["playoff", "won_conf", "won_sb"]]
    assert np.allclose(rounds[["DIV", "SB", "SB_WIN"]], summary)


def test_each_pick_goes_to_one_team():
    draft, standings = race(6).draft, race(6).run.standings
    assert np.allclose(draft.groupby("pick")["probability"].sum(), np.ones(10))
    expected = standings.groupby("team")["draft_rank"].value_counts(normalize=True).sort_index()
    assert np.allclose(draft["probability"], expected)


def test_the_bracket_appears_when_the_regular_season_ends_and_grows_by_rounds():
    assert race(8).bracket.empty
    first = race(WEEKS).bracket
    assert first[["away_seed", "home_seed"]].to_numpy().tolist() == [[3, 2], [3, 2]]
    assert first["home_score"].isna().all()
    resting = race(WEEKS).teams.query("seed1 == 1")["team"]
    assert odds.bracket(race(WEEKS))[0].caption == f"Divisional (byes: {', '.join(resting)})"

    later = playoffs(WEEKS + 1).bracket
    assert list(later["home_score"].notna()) == list(later["spread"].isna()) == [1, 1, 0, 0]
    assert list(later["home_team"][2:]) == list(resting)
    over = playoffs(WEEKS + 3)
    assert over.slate.empty
    assert len(over.bracket.dropna(subset="home_score")) == 5
    assert over.so_far.in_words() == ["The season is over."]


def test_one_season_does_not_pass_its_playoffs_off_as_the_bracket():
    assert len(sim.project(race_run(WEEKS, sims=1)).bracket) == 2
    assert sim.project(race_run(8, sims=1)).bracket.empty


def test_in_the_playoffs_only_results_and_byes_make_odds_certain():
    projection = sim.project(race_run(WEEKS, sims=1))  # in which all odds are 0 or 1
    cells = shown(odds.rounds(projection))
    for team in projection.teams.query("playoff == 1").itertuples():
        assert cells[team.team, "Playoffs"] == "100%"
        assert (cells[team.team, "Conference"] == "100%") == (team.seed1 == 1)
        assert cells[team.team, "Title"] in ("<0.1%", ">99.9%")
    cells = shown(odds.rounds(playoffs(WEEKS + 1)))
    for game in playoffs(WEEKS + 1).bracket.head(2).itertuples():
        teams = [game.away_team, game.home_team][:: 1 if game.home_score > game.away_score else -1]
        assert [cells[team, "Conference"] for team in teams] == ["0%", "100%"]


@pytest.mark.parametrize("week", [6, 7, 8])
def test_what_two_seasons_show_as_certain_holds_in_every_season_of_a_long_run(week):
    def tables(projection):
        teams = odds.standings(projection).set_index("team")[list(ODDS)].map(percent).stack()
        return shown([*odds.rounds(projection), *odds.seeds(projection)]) | teams.to_dict()

    short, long = tables(sim.project(race_run(week, sims=2))), tables(race(week))
    certain = {cell: text for cell, text in short.items() if text in ("0%", "100%")}
    assert certain
    assert certain == {cell: long[cell] for cell in certain}
    assert {"<0.1%", ">99.9%"} <= set(short.values())


def test_standings_carry_the_best_mark_that_each_team_has_proved():
    teams = odds.standings(race(8)).set_index("team")
    marks = race(8).marks.set_index("team")
    assert list(teams["mark"] == "e") == list(marks["playoff"] == "eliminated")
    assert list(teams["mark"].isin(["*", "z", "x"])) == list(marks["playoff"] == "clinched")
    assert list(teams["mark"].isin(["*", "z"])) == list(marks["div1"] == "clinched")
    assert {"e", ""} < set(teams["mark"])


def test_a_team_that_is_out_is_shown_the_draft_and_told_to_root_against_itself():
    projection = race(8)
    guide = projection.rooting().query("clear and goal == 'pick' and team == home_team")
    out = projection.marks.query("playoff == 'eliminated'")["team"]
    game = guide[guide["team"].isin(out)].iloc[0]
    assert odds.seeds(projection, game.team) == odds.own_games(projection, game.team) == []
    draft = odds.rooting(projection, game.team)[-1]
    assert draft.texts()[0][:3] == [f"{game.away_team} at {game.team}", "9", game.away_team]


def test_a_forced_result_proves_nothing():
    racing = race(8).marks.query("playoff == 'alive'")["team"].iloc[0]
    forced = sim.project(race_run(8, sims=20, force=f"{racing} loses out"))
    assert forced.marks.equals(race(8).marks)


def test_before_the_season_nothing_is_certain_however_few_seasons_were_played():
    projection = sim.project(race_run(0, sims=2))
    tables = [*odds.rounds(projection), *odds.seeds(projection), *odds.draft(projection)]
    cells = set(shown([*tables, *odds.win_totals(projection, "ANT")]).values())
    assert {"<0.1%", ">99.9%"} <= cells
    assert not {"0%", "100%"} & cells


def test_the_draft_order_is_known_as_far_as_the_teams_are_out():
    for week, known in ((WEEKS, 4), (WEEKS + 1, 6), (WEEKS + 3, 10)):
        order = odds.draft(playoffs(week))[0]
        assert [row[0] for row in order.texts()] == [str(pick + 1) for pick in range(known)]


def test_odds_move_by_the_difference_between_two_runs():
    moved = race(7).since(race(6).run)
    before, now = race(6).teams, race(7).teams
    assert list(moved["record_before"]) == list(before["record"])
    assert np.allclose(moved["playoff_change"], now["playoff"] - before["playoff"])
    assert moved["playoff_change"].abs().max() > 0.1
    assert (moved["playoff_change_se"] >= now["playoff_se"]).all()
    with pytest.raises(InputError, match=r"other teams.*GNU"):
        race(7).since(plain_run())


@pytest.mark.parametrize("berths", [0, 1, 5])
@pytest.mark.parametrize("week", [7, WEEKS])
def test_any_playoff_format_has_a_page(berths, week, tmp_path):
    run = race_run(week, berths, sims=3)
    rounds = sim.project(run).rounds.groupby("round", sort=False)["probability"].sum()
    assert np.allclose(rounds, {0: [], 1: [2, 1], 5: [10, 8, 4, 2, 1]}[berths])
    page = sim.write_report(run, out=tmp_path).read_text(encoding="utf-8")
    assert ("<h2>Rounds</h2>" in page) == (berths > 0)
