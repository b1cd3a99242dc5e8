"""The rules that a season brings with it."""

import pytest

from ratings.model.settings import Era, Settings


@pytest.mark.parametrize(
    ("rule", "season", "before", "after"),
    [
        ("kickoff_from", 1974, 40, 35),
        ("kickoff_from", 1994, 35, 30),
        ("kickoff_from", 2011, 30, 35),
        ("landing_zone", 2024, False, True),
        ("kickoff_touchback", 2016, 20, 25),
        ("kickoff_touchback", 2024, 25, 30),
        ("kickoff_touchback", 2025, 30, 35),
        ("extra_point_from", 2015, 2, 15),
        ("two_point_try", 1994, False, True),
        ("goalpost_depth", 1974, 0, 10),
        ("missed_field_goal", 1974, "touchback", "line-of-scrimmage"),
        ("missed_field_goal", 1994, "line-of-scrimmage", "spot-of-kick"),
        ("overtime_minutes", 2017, 15, 10),
        ("overtime", 1974, "none", "sudden-death"),
        ("overtime", 2012, "sudden-death", "field-goal-answered"),
        ("overtime", 2025, "field-goal-answered", "both-possess"),
        ("playoff_overtime", 2010, "sudden-death", "field-goal-answered"),
        ("playoff_overtime", 2022, "field-goal-answered", "both-possess"),
        ("onside_kicks", 2024, "any-time", "trailing-fourth-quarter"),
        ("onside_kicks", 2025, "trailing-fourth-quarter", "trailing"),
        ("onside_kicks", 2026, "trailing", "any-time"),
        ("replay", 1999, False, True),
    ],
)
def test_a_rule_changes_in_the_season_that_the_nfl_changed_it(rule, season, before, after):
    assert [getattr(Era.of_season(year), rule) for year in (season - 1, season)] == [before, after]


def test_a_league_may_change_one_rule_and_keep_the_rest_of_its_season():
    settings = Settings.model_validate({"season": 2005, "era": {"overtime": "none"}})
    assert settings.era == Era.of_season(2005).model_copy(update={"overtime": "none"})
    assert settings.playoffs.teams_per_conference == 6
