"""The refit command, and the stamp that calls for it."""

import shutil
from types import SimpleNamespace

import pytest

from ratings import InputError, built_in_leagues, load_league
from ratings.folders import folder as leagues
from ratings.make.generic import generic_league
from sim.sideline.charts import files as charts
from sim.studies.refit import __main__ as command
from sim.studies.refit import stamp, steps


def test_the_built_in_charts_and_leagues_were_fitted_under_todays_rules():
    if reason := steps.why_stale():
        pytest.fail(reason, pytrace=False)


def test_every_built_in_league_has_a_step():
    assert list(steps.STEPS) == ["charts", *built_in_leagues()]


def flags(deck):
    return deck.table("deck_left")["snap"].tolist()


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Scratch built-in folders, and instant fits that note which charts they were given."""
    monkeypatch.setattr(charts, "BUILT_IN", shutil.copytree(charts.BUILT_IN, tmp_path / "charts"))
    monkeypatch.setattr(leagues, "BUILT_IN", tmp_path / "leagues")
    monkeypatch.setattr(stamp, "FILE", tmp_path / "stamp.json")
    monkeypatch.setattr(stamp, "GAMES", 30)
    fitted, seen = charts.load_charts(), {}
    fitted.array["deck_left"][0] = fitted.array["deck_left"][0][::-1].copy()

    def fit_charts(progress, **options):
        seen["charts"] = flags(charts.load_charts())
        progress(1, 1)
        return SimpleNamespace(charts=fitted)

    def cards(season, **options):
        seen[season] = flags(charts.load_charts())
        return generic_league(name=f"nfl-{season}", season=season)

    def calibrate(league, **options):
        tuned = league.changed(teams=league.teams.assign(offense_offset=1.0))
        return SimpleNamespace(league=tuned, headline=lambda: "Met.")

    fits = {"fit_charts": fit_charts, "calibrate": calibrate}
    for name, fit in (fits | {"build_league": cards, "projection_cards": cards}).items():
        monkeypatch.setattr(steps, name, fit)
    yield SimpleNamespace(fitted=flags(fitted), seen=seen)
    charts.forget_built_in()


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def test_each_step_is_fitted_with_what_the_one_before_wrote(checkout, capsys):
    command.main([])
    assert list(checkout.seen) == ["charts", 2025, 2026]
    assert checkout.seen["charts"] != checkout.fitted == checkout.seen[2025] == checkout.seen[2026]
    assert (load_league("nfl-2025").teams["offense_offset"] == 1).all()
    assert steps.why_stale() is None
    assert "Step 1 of 3: charts\ncharts: 1 of 1\n" in capsys.readouterr().err


def test_starting_from_a_later_step_does_not_stamp_the_earlier_ones(checkout):
    command.main(["--from", "nfl-2025"])
    assert list(checkout.seen) == [2025, 2026]
    assert "`python -m sim.studies.refit --data DIR --from charts`" in steps.why_stale()


def test_an_edited_card_calls_for_a_refit_and_a_comment_does_not(checkout):
    command.main([])
    edit(steps.folder_of("nfl-2026") / "league.toml", "[era]", "# A remark.\n[era]")
    assert steps.why_stale() is None
    league = load_league("nfl-2026")
    cards = league.cards.copy()
    cards.loc[cards["player_id"] == "HOME-QB3", "pocket"] += 1
    shutil.rmtree(steps.folder_of("nfl-2026"))
    leagues.save_league(league.changed(cards=cards), steps.folder_of("nfl-2026"))
    assert steps.why_stale().startswith("nfl-2026: its files have changed")


def test_a_rule_that_seldom_applies_changes_the_games_digest():
    usual, longer = (generic_league(era={"overtime_minutes": minutes}) for minutes in (10, 11))
    assert stamp.games_digest(usual) != stamp.games_digest(longer)


def test_a_step_that_fails_keeps_the_earlier_ones_and_says_how_to_carry_on(checkout, monkeypatch):
    def refuse(season, **options):
        raise InputError("lacks roster_2026.", "data")

    monkeypatch.setattr(steps, "projection_cards", refuse)
    with pytest.raises(SystemExit, match=r"lacks roster_2026\. To carry on .* --from nfl-2026"):
        command.main([])
    assert list(stamp.read_stamps()) == ["charts", "nfl-2025"]


def test_an_installed_copy_is_not_refitted(checkout, monkeypatch, tmp_path):
    monkeypatch.setattr(command, "ROOT", tmp_path)
    with pytest.raises(SystemExit, match="not a checkout"):
        command.main([])
    assert not checkout.seen
