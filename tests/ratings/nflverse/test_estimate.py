"""The team estimate and the fit of its settings, on made-up leagues whose strengths are known."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from ratings.nflverse.estimate import fit
from ratings.nflverse.estimate.evidence import evidence
from ratings.nflverse.estimate.history import read_history
from ratings.nflverse.estimate.model import shipped_model
from ratings.nflverse.estimate.strength import estimate_strength
from ratings.nflverse.sources import Sources
from tests.first_release.made_up_data import CLUBS

TEAMS = CLUBS.split()
SEASONS = range(2001, 2007)
EDGE = pd.Series(np.linspace(-7, 7, len(TEAMS)), TEAMS)


def league(folder, lasting, lines=0):
    """Scores in which each team's `EDGE` lasts, or is dealt out anew every season."""
    random, games = np.random.default_rng(1), []
    for season in SEASONS:
        edge = EDGE if lasting else pd.Series(random.permutation(EDGE), TEAMS)
        for week in range(1, 17):
            for away, home in random.permutation(TEAMS).reshape(-1, 2):
                half = (edge[home] - edge[away] + 2) / 2
                scores = random.normal([22 - half, 22 + half], 9).round()
                games.append((f"{season}_{week}_{home}", season, "REG", week, away, home, *scores))
    columns = "game_id season game_type week away_team home_team away_score home_score"
    table = pd.DataFrame(games, columns=columns.split()).assign(spread_line=lines)
    folder.mkdir()
    # Two quarterbacks play for everyone, so that all strength is the teams' own.
    table["away_qb_id"], table["home_qb_id"] = random.choice(["A", "B"], (2, len(table)))
    table.to_parquet(folder / "games.parquet")
    return Sources(folder)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(fit, "STEPS", 2)


def test_the_estimate_finds_each_teams_edge_and_the_home_field(tmp_path):
    history = read_history(league(tmp_path / "data", lasting=True), SEASONS, range(0))
    coming = pd.DataFrame({"team": TEAMS, "qb": "A", "usual": True, "next": True})
    rows = evidence(history, coming.assign(season=SEASONS[-1], week=17))
    strength = estimate_strength(rows, shipped_model())
    lineups = strength.lineups.set_index("team")
    assert (lineups["scores"] - lineups["allows"]).corr(EDGE) > 0.8
    assert lineups["scores"].mean() == pytest.approx(22, abs=2)
    assert strength.home_field == pytest.approx(2, abs=1)


def test_the_fit_learns_whether_strength_outlasts_an_off_season(tmp_path, quick):
    lasting, fleeting = (
        fit.fit_model(league(tmp_path / str(lasts), lasts), SEASONS[1:]) for lasts in (True, False)
    )
    assert lasting.dynamics.lost < 0.3 < 0.5 < fleeting.dynamics.lost  # the prior is 0.4
    assert lasting.fitted_on == list(SEASONS[1:])


def test_the_fit_reads_no_line_and_no_later_season(tmp_path, quick):
    plain = fit.fit_model(league(tmp_path / "plain", True), SEASONS[:2])
    league(tmp_path / "other", True, lines=7)
    games = pd.read_parquet(file := tmp_path / "other" / "games.parquet")
    games.loc[games["season"] > SEASONS[1], "home_score"] = 99
    games.to_parquet(file)
    assert fit.fit_model(Sources(tmp_path / "other"), SEASONS[:2]) == plain
    assert fit.fit_model(Sources(tmp_path / "other"), SEASONS[:3]).totals != plain.totals


def test_the_shipped_settings_are_what_the_fit_gives(nfl_data):
    shipped = shipped_model()
    fitted = fit.fit_model(Sources(nfl_data), shipped.fitted_on)
    for part in ("dynamics", "margins", "totals"):
        assert asdict(fitted)[part] == pytest.approx(asdict(shipped)[part], abs=0.02)
