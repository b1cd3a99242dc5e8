"""What a study's page and printed tables lead with, and what they say is left out."""

import pytest

import sim
from sim.cli.whatif import print_study
from sim.report.pages.study import page
from sim.season.schedule import schedule_of
from tests.sim.studies.whatif.test_whatif_studies import league, run, study

EVERYONE_IN = [
    {"action": "playoffs", "teams_per_conference": 6},
    {"action": "playoffs", "reseed": False},
]


@pytest.fixture(scope="module")
def wider_playoffs(tmp_path_factory):
    games = tmp_path_factory.mktemp("study") / "games.csv"
    schedule_of(league()).to_csv(games, index=False)
    return run(study({"All in": EVERYONE_IN}, schedule=str(games)), sims=100)


def test_a_new_playoff_format_leads_with_the_odds_that_it_moves(wider_playoffs):
    effects, figures, _, scenarios = page(wider_playoffs).sections
    assert "No scenario changes any team's wins" in effects.text
    assert not any("wins" in plot.description for plot in effects.parts)
    shown, omitted = (table.frame for table in figures.parts)
    assert shown["playoff_delta"].max() == wider_playoffs.deltas["playoff_delta"].max() > 0.3
    assert omitted["teams"].tolist() == ["2 teams, 2 with a clear change"]
    assert scenarios.parts[0].frame["description"].tolist() == [
        "teams_per_conference = 6",
        "reseed = false",
    ]


def test_the_printed_study_names_its_schedule_and_the_teams_left_out(wider_playoffs, capsys):
    print_study(wider_playoffs)
    printed = capsys.readouterr().out
    assert "Played on the schedule in games.csv." in printed
    assert printed.count(">99% playoffs") == 4
    assert "Not shown: 2 teams, 2 with a clear change." in printed


def test_a_forced_final_leads_with_title_odds():
    done = run(study({"Ants": [{"action": "force", "result": "ANT wins the final"}]}))
    (plot,) = page(done).sections[0].parts
    assert "title odds" in plot.description
    assert "ANT: Ants" in [text.get_text() for text in sim.plot_effects(done).axes[0].texts]
