"""`snapsim situation`, and situations in `game` and `play`."""

import re
from pathlib import Path

import pandas as pd
import pytest

from ratings import save_league
from sim.cli import main
from tests.sim.studies.situation.test_state_tables import GAME, LEAGUE

LATE = ["KC", "BUF", "--ball", "KC", "--score", "17-21", "--clock", "Q4 0:40"]
LATE += ["--down", "4", "--to-go", "2", "--spot", "BUF 25", "--timeouts", "1-3"]


@pytest.fixture
def snapsim(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_league(LEAGUE, "league")
    Path("game.csv").write_text(GAME)

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main([*arguments, "--league", "league", "--seed", "1"])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


def test_a_fourth_down_is_said_back_and_answered(snapsim):
    shown = snapsim("situation", *LATE, "--games", "500", "--call", "kneel", "--out", "calls.csv")
    assert "Q4 0:40 | KC 17, BUF 21 | time-outs 1-3 | KC ball, 4th & 2 at BUF 25" in shown
    go = pd.read_csv("calls.csv").set_index("call").loc["go"]
    assert re.search(rf"go for it +{go['wp']:.1%} .* {go['success_prob']:.1%}", shown)
    assert "Best: go for it" in shown
    assert "Kneel is clearly worse than the coach's call." in shown


def test_a_table_is_written_as_csv_or_parquet_and_never_over_a_file(snapsim):
    for out in ("a.csv", "a.parquet"):
        assert "7 states in 9 rows" in snapsim(
            "situation", "--table", "game.csv", "--games", "50", "--out", out
        )
    numbers = ["score_differential", "wp", "go_boost"]
    as_text, typed = pd.read_csv("a.csv")[numbers], pd.read_parquet("a.parquet")[numbers]
    pd.testing.assert_frame_equal(as_text, typed.astype(float))
    assert "already exists" in snapsim("situation", "--table", "a.csv", "--out", "a.csv", status=1)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["situation", "KC", "BUF"], "name AWAY, HOME and --ball"),
        (["situation", "--table", "game.csv"], "say where the answers go"),
        (["situation", "--table", "game.csv", "--down", "0"], "--down does not go with --table"),
        (["situation", "--table", "game.csv", "--out", "a.xlsx"], "must end in .csv or .parquet"),
        (["situation", "--table", "game.csv", "--game", "g2", "--page", "a.html"], "first is g1"),
        (["situation", *LATE, "--games", "0"], "games must be"),
        (["game", "KC", "BUF", "--score", "3-0"], "a situation needs --ball"),
        (["play", *LATE, "--enter-result"], "played from the toss"),
    ],
)
def test_options_that_do_not_fit_together_are_refused(snapsim, arguments, cause):
    assert cause in snapsim(*arguments, status=1)


def test_a_game_from_a_situation_keeps_the_earlier_points_apart(snapsim):
    shown = snapsim("game", *LATE, "--week", "2")
    assert "week 2" in shown
    assert re.search(r"Before +4 .*\n.*\nKC +17 ", shown)


def test_in_hand_play_advice_gives_the_odds_and_leaves_the_game_as_it_was(snapsim, monkeypatch):
    def play(*typing):
        lines = iter(typing)
        monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
        return snapsim("play", *LATE, "--human", "away")

    advised, alone = play("advice", "advice nonsense", "auto"), play("auto")
    assert "Best: go for it" in advised
    assert "'nonsense' is not a choice here." in advised
    assert advised[advised.index("auto\n") :] == alone[alone.index("auto\n") :]
