"""The first release's folders open, and its leagues and runs play as they did."""

import json

import pytest

import sim
from ratings.folders.folder import first_release_league
from tests.digests import table_digest
from tests.first_release import results
from tests.first_release.given import FOLDERS, recorded, unpack
from tests.first_release.results import changed_columns

RESULTS = recorded("results")
IN_THE_REPORT = {
    "run": "Oak Hill",
    "board-run": "Oak Hill",
    "study": "no quarterback",
    "calibration": "2 of 2 targets met",
    "backtest": "Backtest of 2041",
}


@pytest.mark.parametrize("what", results.PLAYED)
@pytest.mark.parametrize("league", results.BUILT_IN)
def test_its_built_in_leagues_play_as_they_did(league, what):
    tables = results.PLAYED[what](first_release_league(league))
    assert changed_columns(tables, RESULTS[f"{league} {what}"]) == []


@pytest.mark.parametrize("kind", FOLDERS)
def test_its_folders_open_whole_and_report(kind, tmp_path):
    folder = unpack(kind, tmp_path)
    assert changed_columns(results.stored_tables(kind, folder), RESULTS[kind]) == []
    assert IN_THE_REPORT[kind] in sim.write_report(folder).read_text("utf-8")


def test_its_run_replays_play_for_play(tmp_path):
    run = sim.open_run(unpack("run", tmp_path))
    plays = run.season(3, "plays")
    for game_id in run.season(3).query("simulated")["game_id"]:
        stored = plays[plays["game_id"] == game_id].drop(columns=["sim", "game_id"])
        told = sim.replay_game(run, sim=3, game_id=game_id).plays
        told, stored = map(results.comparable_plays, (told[stored.columns], stored))
        assert table_digest(told) == table_digest(stored)


def test_its_study_plays_again_from_its_own_inputs(tmp_path):
    stored = sim.open_study(unpack("study", tmp_path))
    inputs = stored.folder / "inputs"
    design = {name: str(inputs / name) for name in ("league", "charts")}
    design["scenario"] = json.loads((inputs / "scenarios.json").read_text("utf-8"))
    again = sim.whatif(design, sims=stored.sims, seed=stored.seed)
    tables = {name: getattr(again, name) for name in results.TABLES["study"]}
    assert changed_columns(tables, RESULTS["study"]) == []


def test_its_calibrated_league_plays_as_it_did(tmp_path):
    tables = results.seasons(unpack("calibration", tmp_path))
    assert changed_columns(tables, RESULTS["calibrated league"]) == []


def test_a_changed_or_lost_column_is_noticed_and_a_new_one_is_not(tmp_path):
    tables = results.stored_tables("run", unpack("run", tmp_path))
    games = tables["games"].drop(columns="overtime").assign(week=1, added=0)
    changed = changed_columns(tables | {"games": games}, RESULTS["run"])
    assert changed == ["games.week", "games.overtime"]
