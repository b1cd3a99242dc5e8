import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import sim
from ratings import save_league
from sim.cli import main
from sim.cli.terminal.story import situation
from sim.football.compiler.kernels import COMPILING
from tests.paths import ROOT
from tests.sim.runs.small import QUIET, small_league, small_run
from tests.sim.studies.odds.races import race_league, race_run, with_results


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    names = ["[bold]Ants[/x] :smile:", "Bees", "Cats", "Dogs", "Eels", "Foxes"]
    named = small_league().changed(teams=small_league().teams.assign(name=names))
    return save_league(named, tmp_path_factory.mktemp("leagues") / "small")


@pytest.fixture
def snapsim(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


def test_help_loads_neither_numba_nor_pandas():
    command = [sys.executable, "-X", "importtime", "-m", "sim.cli", "--help"]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "season" in shown.stdout
    assert re.search(r"\| +typer$", shown.stderr, re.M)
    assert not re.search(r"\| +(numba|pandas|numpy)$", shown.stderr, re.M)


def test_every_public_name_loads():
    assert [getattr(sim, name).__name__ for name in sim.__all__] == sim.__all__


def test_with_no_arguments_a_thousand_seasons_go_to_a_fresh_folder(snapsim, league, monkeypatch):
    monkeypatch.setattr("ratings.folders.folder.BUILT_IN", league.parent)
    Path("runs/season-1").mkdir(parents=True)
    shown = snapsim("season")
    summary = pd.read_parquet("runs/season-2/summary.parquet").set_index("team")
    assert "small: 1,000 seasons" in shown
    assert "generated round-robin" in shown
    wins, title = summary.loc["ANT", ["wins", "won_sb"]]
    assert re.search(rf"ANT \[bold\]Ants\[/x\] :smile: +{wins:.1f} .* {title:.1%}\n", shown)

    assert "move playoff odds most" in snapsim("odds", "runs/season-2", "--out", "odds")
    assert len(pd.read_csv("odds/games.csv")) == 15 * 6
    assert "BEE's remaining games" in snapsim("odds", "runs/season-2", "--team", "bee")

    final = sim.open_run("runs/season-2").season(900).iloc[-1]
    told = snapsim("replay", "runs/season-2", "--sim", 900, "--game-id", final["game_id"])
    assert told.endswith(
        f"{final.away_team} {final.away_score}, {final.home_team} {final.home_score}\n"
    )


def test_in_december_season_odds_and_report_show_the_week_and_how_the_odds_moved(snapsim):
    race_run(6, out="before")
    save_league(race_league().changed(schedule=with_results(race_league(), 7)), "league")
    played = snapsim(
        "season", "--league", "league", "--sims", 200, "--out", "now", "--since", "before"
    )
    shown = snapsim("odds", "now", "--since", "before", "--out", "tables")
    snapsim("report", "now", "--since", "before", "--out", "pages/")
    projection = sim.project("now")
    for text in (played, shown, Path("pages/report.html").read_text(encoding="utf-8")):
        for words in ("Through week 7", "Week 8", "each round", "Draft picks 1", "Since week 6"):
            assert words in text
        assert all(record in text for record in projection.teams["record"])
        assert f"{projection.slate['total'][0]:.1f}" in text
    for name in ("teams", "marks", "slate", "rounds", "draft"):
        written, table = pd.read_csv(f"tables/{name}.csv"), getattr(projection, name)
        if name == "teams":  # a spreadsheet would take 3-4 for a date
            table = table.assign(record="'" + table["record"])
        pd.testing.assert_frame_equal(written, table, check_dtype=False, atol=1e-4)
    assert len(pd.read_csv("tables/since.csv")) == 10

    guide = pd.read_csv("tables/rooting.csv").query("clear == 'yes' and goal == 'playoff'")
    best = guide.query("team != away_team and team != home_team").iloc[0]
    own = snapsim("odds", "now", "--team", best.team).partition("rooting for a playoff berth")[2]
    assert re.search(rf"{best.away_team} at {best.home_team} +{best.week} +{best.root_for} ", own)
    assert "as --force would have it" in own


def test_an_earlier_run_of_other_teams_is_refused_before_any_season_is_played(snapsim, league):
    race_run(6, out="before", sims=1)
    assert "other teams" in snapsim("season", "--league", league, "--since", "before", status=1)
    assert [folder.name for folder in Path().iterdir()] == ["before"]
    Path("notes").write_text("mine")
    assert "not a folder" in snapsim("report", "before", "--out", "notes/", status=1)


def test_replay_tells_the_public_functions_game_between_a_wait_and_a_remark(snapsim, monkeypatch):
    games = small_run(sims=1, out="run").games
    game = games[games["home_team"] == "ANT"].iloc[0]
    replay_game = sim.replay_game

    def replay_with_notices(run, notice, **options):
        notice(COMPILING)
        notice("A remark.")
        return replay_game(run, **QUIET, **options)

    monkeypatch.setattr(sim, "replay_game", replay_with_notices)
    monkeypatch.setattr("sim.cli.replay.note", print)  # one stream, to see the order
    lines = snapsim("replay", "run", "--game-id", game.game_id).splitlines()
    assert lines[:2] == [COMPILING, f"{game.away_team} at ANT, week {game.week} of sim 1 in run"]
    assert lines[-2].startswith("Final")
    assert lines[-1] == "A remark."


def test_a_game_prints_its_plays_and_box_score_and_many_print_odds(snapsim, league):
    told = snapsim("game", "ANT", "BEE", "--league", league, "--seed", 3)
    assert all(part in told for part in ("4th quarter", "1st & 10 at", "Passing", "Ant QB1"))
    odds = snapsim("game", "ANT", "BEE", "--league", league, "--games", 200)
    assert re.search(r"Spread \(BEE less ANT\) +[+-]\d+\.\d +\d\.\d\d", odds)


def test_a_mistake_is_one_line_and_leaves_nothing_behind(snapsim, league):
    message = snapsim("season", "--league", league, "--schedule", "missing.csv", status=1)
    assert message.startswith("Error: missing.csv")
    assert message.count("\n") == 1
    assert not list(Path().iterdir())
    assert "no such folder" in snapsim("report", "nowhere", status=1)


@pytest.mark.parametrize(
    ("play", "shown"),
    [
        ((1, 3600, pd.NA, 0, 35), "15:00"),
        ((2, 1865, 3, 4, 38), " 1:05 ANT 3rd & 4 at BEE 38"),
        ((4, 9, 1, 6, 6), " 0:09 ANT 1st & goal at BEE 6"),
        ((5, 600, 2, 12, 77), "10:00 ANT 2nd & 12 at ANT 23"),
    ],
)
def test_the_situation_reads_as_on_a_scoreboard(play, shown):
    names = ["qtr", "game_seconds_remaining", "down", "ydstogo", "yardline_100"]
    teams = {"posteam": "ANT", "defteam": "BEE"}
    assert situation(dict(zip(names, play, strict=True)) | teams) == shown
