import numpy as np
import pandas as pd
import pytest

import sim
from ratings import InputError, check_league, load_league, save_league
from ratings.make.generic import generic_league
from sim.studies.calibration.dials import DIALS, Sheet
from sim.studies.calibration.result import open_calibration
from sim.studies.calibration.targets import read_targets, with_locks
from sim.studies.rating_values import hurtful

LEAGUE = generic_league(["ANTS", "BEES", "CATS", "DOGS"], round_robins=5)


def table(*rows):
    return pd.DataFrame(rows, columns=["team", "player", "statistic", "target"])


def edited(league, **changes):
    cards = league.cards.set_index("player_id", drop=False)
    for player, steps in changes.items():
        for rating, step in steps.items():
            cards.loc[player.replace("_", "-"), rating] += step
    return league.changed(cards=cards.reset_index(drop=True))


def lines(league, seed):
    run = sim.simulate_season(league, sims=200, seed=seed, record="players")
    totals = run.players.groupby("player_id", observed=True).sum(numeric_only=True) / run.sims
    return totals.assign(
        yards_per_attempt=totals["passing_yards"] / totals["attempts"],
        yards_per_carry=totals["rushing_yards"] / totals["carries"],
    )


def test_spoiled_cards_recover_the_statistics_of_the_originals():
    spoiled = edited(
        LEAGUE,
        ANTS_QB1=dict.fromkeys(["quick_hi", "quick_lo", "intermediate_hi", "deep_lo"], -3),
        BEES_RB1={"no_gain": 2, "line_level": 4, "carry_share": -25},
        CATS_WR1={"target_share": -12, "rac": -3},
        DOGS_DE1={"pressure": 6, "sack": 4},
    )
    wanted = [
        ("ANTS-QB1", "yards_per_attempt"),
        ("BEES-RB1", "yards_per_carry"),
        ("BEES-RB1", "carries"),
        ("CATS-WR1", "receiving_yards"),
        ("DOGS-DE1", "def_sacks"),
    ]
    original = lines(LEAGUE, 1)
    targets = table(*(("", *who, original.loc[who]) for who in wanted))
    fitted = sim.calibrate(spoiled, targets=targets, sims=100).league
    before, after = lines(spoiled, 2), lines(fitted, 2)
    for who in wanted:
        assert (
            abs(after.loc[who] - original.loc[who]) < abs(before.loc[who] - original.loc[who]) / 4
        )


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """One calibration by the command, with a lock and a target out of reach."""
    from typer.testing import CliRunner

    from sim.cli.app import app

    home = tmp_path_factory.mktemp("calibration")
    start = save_league(LEAGUE, home / "start")
    files = {file: file.read_bytes() for file in start.iterdir()}
    rows = [("", "Ants RB1", "yards_per_carry", 60), ("CATS", "", "point_margin", 6)]
    table(*rows).to_csv(home / "targets.csv", index=False, sep=";")
    command = ["calibrate", "--league", start, "--targets", home / "targets.csv", "--sims", 75]
    command += ["--out", home / "new", "--lock", "Cats QB1", "--lock", "pace"]
    printed = CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False).stdout
    assert files == {file: file.read_bytes() for file in start.iterdir()}
    return home / "new", printed


def test_a_target_out_of_reach_is_reported_with_the_nearest_value(folders):
    folder, printed = folders
    runner, margin = open_calibration(folder).targets.itertuples()
    assert (runner.status, margin.status) == ("unreachable", "met")
    assert runner.before < runner.after <= runner.nearest < 60
    assert "Ants RB1 (ANTS): yards_per_carry of 60.0 is unreachable" in printed


def test_only_unlocked_cards_with_targets_move(folders):
    moves = open_calibration(folders[0]).moves
    assert set(moves.loc[moves["team"] != "CATS", "player_id"]) == {"ANTS-RB1"}
    assert "CATS-QB1" not in set(moves["player_id"])
    assert "pace" not in set(moves["rating"])
    before, after = (load_league(x).cards.set_index("player_id") for x in (LEAGUE, folders[0]))
    pd.testing.assert_frame_equal(before.query("team == 'BEES'"), after.query("team == 'BEES'"))


def test_the_folder_has_plots_and_makes_a_report(folders):
    assert (folders[0] / "calibration" / "fit.png").stat().st_size
    assert "Ants RB1" in sim.write_report(folders[0]).read_text()


def test_no_turning_of_the_dials_makes_a_card_illegal_or_moves_a_locked_rating():
    sheet = with_locks(Sheet.of(LEAGUE), ["QB:pocket", "bees", "line_level"])
    turned, random = sheet, np.random.default_rng(5)
    for size in (1, 5, 60):
        turned = turned.turned(random.normal(0, size, (len(sheet.rows), len(DIALS))) * ~_home())
        cards = turned.league().cards
        check_league(turned.league())
        assert (cards["no_gain"].dropna() <= cards["line_level"].dropna()).all()
        np.testing.assert_array_equal(turned.values[~sheet.free], sheet.values[~sheet.free])


def _home():
    return np.array([name == "home field" for name in DIALS])


def test_a_column_per_statistic_reads_as_a_row_per_target():
    wide = pd.DataFrame(
        {"Team": ["ants", "Bees"], "Name": ["ants rb1", None], "Carries": [200, 400]}
    )
    long = table(("", "ANTS-RB1", "carries", 200), ("BEES", "", "carries", 400))
    pd.testing.assert_frame_equal(read_targets(wide, LEAGUE), read_targets(long, LEAGUE))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("", "Ants RB9", "carries", 9), r"row 2: .*Did you mean Ants RB"),
        (("", "Ants RB1", "rushing_yrds", 9), r"row 2: .*Did you mean rushing_yards"),
        (("BEES", "Ants RB1", "carries", 9), "he plays for ANTS"),
        (("", "Ants RB1", "point_margin", 9), "not a statistic of a player"),
        (("ANTS", "", "points", 9), "row 2: ANTS already has a target"),
        (("ANTS", "", "carries", "many"), "row 2: target is 'many'"),
    ],
)
def test_a_bad_target_is_refused_with_its_row(row, message):
    with pytest.raises(InputError, match=message):
        sim.calibrate(LEAGUE, targets=table(("ANTS", "", "points", 300), row))


def test_a_mistyped_lock_is_refused():
    with pytest.raises(InputError, match="Did you mean pocket"):
        sim.calibrate(LEAGUE, targets=table(("ANTS", "", "points", 300)), lock="pockett")


def test_better_ratings_are_worth_points():
    values = sim.rating_values(ratings=["quick_lo", "interception_lo", "line_level"], games=200_000)
    values = values.set_index(["rating", "position"])
    for factor in (("quick_lo", "QB"), ("interception_lo", "QB"), ("line_level", "RB")):
        assert values.loc[factor, "points"] > 3 * values.loc[factor, "points_se"]
    assert hurtful(values).empty
