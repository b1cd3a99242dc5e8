"""Random legal leagues and charts, and what must hold in every game played with them."""

import itertools
from typing import get_args

import numpy as np
import pandas as pd

from ratings.make.generic import generic_league
from ratings.model.cards import RATINGS
from ratings.model.settings import Era, HouseRules, OptionalRules
from ratings.model.team_card import TeamCard
from ratings.records import Rows, fields_of
from sim.football.box import PlayerLine, TeamLine, credit_players, credit_teams
from sim.football.fixture import Fixture
from sim.football.play import MAX_PLAYS, Play, PlayType, Result, Score
from sim.football.player_tables import first_lines
from sim.sideline.charts.faces import DECK_SIZE
from sim.sideline.charts.files import is_deck, load_charts, sections_of
from sim.sideline.charts.layout import ChartBook
from sim.sideline.downs.periods import LAST_PERIOD
from sim.sideline.engine import FROM_THE_TOSS
from sim.sideline.games import play_games

RATING_STYLES = ["typical", "random", "lowest", "highest", "either-end"]
CHART_STYLES = ["shipped", "some", "random", "lowest", "highest", "either-end", "constant"]
POINTS = {Score.NONE: 0, Score.TOUCHDOWN: 6, Score.FIELD_GOAL: 3, Score.SAFETY: 2}
POINTS |= {Score.EXTRA_POINT: 1, Score.TWO_POINTS: 2}
SHARED_TOTALS = [
    *("attempts", "completions", "passing_yards", "passing_tds", "passing_interceptions"),
    *("sacks_suffered", "sack_yards_lost", "carries", "rushing_yards", "rushing_tds"),
    *("fg_att", "fg_made"),
]


def random_fields(rng, model):
    """A legal value for each choice and bounded number of a settings model; often an extreme."""
    values = {}
    for name, field in model.model_fields.items():
        limits = [
            getattr(m, end) for m in field.metadata for end in ("ge", "le") if hasattr(m, end)
        ]
        choices = (False, True) if field.annotation is bool else get_args(field.annotation)
        if len(limits) == 2:
            choices = [*limits, *(field.annotation(rng.uniform(*limits)) for _ in range(2))]
        if choices:
            values[name] = choices[rng.integers(len(choices))]
    return values


def random_league(rng, style, available=1.0):
    """Two teams with random settings and team cards, and this share of their players."""
    league = generic_league(
        cards=["historical", "projection"][rng.integers(2)],
        era=random_fields(rng, Era),
        optional_rules=random_fields(rng, OptionalRules),
        house_rules=random_fields(rng, HouseRules),
    )
    teams = [team | random_fields(rng, TeamCard) for team in league.teams.to_dict("records")]
    cards = league.cards.copy()
    names = [name for name in RATINGS if name not in ("star", "stopper")]  # each once a team
    low, high, whole = np.array([(r.low, r.high, r.whole) for r in map(RATINGS.get, names)]).T
    shape = (len(cards), len(names))
    if style != "typical":
        part = {"random": rng.random(shape), "either-end": rng.integers(2, size=shape)}
        ratings = low + (high - low) * part.get(style, np.full(shape, style == "highest"))
        cards[names] = np.where(whole, ratings.round(), ratings)
    cards["depth"] *= rng.random(len(cards)) < available
    return league.changed(teams=pd.DataFrame(teams), cards=cards)


def random_charts(rng, style):
    """Charts that a folder could hold. In the style "some", each section takes its own."""
    charts = load_charts()
    for name in fields_of(ChartBook):
        for item, section in sections_of(name).items():
            own = rng.choice(["shipped"] * 12 + CHART_STYLES[2:]) if style == "some" else style
            if own == "shipped":
                continue
            legal = section.result.values
            pool = {"lowest": legal[:1], "highest": legal[-1:], "either-end": [legal[0], legal[-1]]}
            pool = pool.get(own, [rng.choice(legal)] if own == "constant" else legal)
            cells = [words.values for words in section.cases]
            cells += [range(section.die.low, section.die.high + 1)] if section.die else []
            cells = [[0], *([range(DECK_SIZE)] if is_deck(name) else []), *cells]
            charts.array[name][item][np.ix_(*cells)] = rng.choice(pool, [*map(len, cells)])
    return charts


def season(games, playoff=False):
    """The two teams meet every week."""
    fixtures = Rows(Fixture, games)
    fixtures.array["sim"], fixtures.array["week"] = 1, np.arange(games) + 1
    fixtures.array["team"], fixtures.array["playoff"] = (0, 1), playoff
    return fixtures


def play(engine, seed, fixtures, kernel=play_games.interpreted):
    """The fixtures with their results, and the log of their plays."""
    played, log = Rows(Fixture, fixtures.array.copy()), Rows(Play, MAX_PLAYS * len(fixtures))
    done, logged = kernel(
        engine.table(), engine.rosters, engine.injuries(1), seed, 1, played, 0, log, FROM_THE_TOSS
    )
    assert done == len(fixtures)
    return played.array, log.array[:logged]


def check_games(played, log):
    for index, fixture in enumerate(played):
        plays = log[log["fixture"] == index]
        assert 0 < len(plays) <= MAX_PLAYS
        check_score(fixture, plays)
        check_field(plays)
        check_order(plays)
        check_box(played, index, plays)


def check_score(fixture, plays):
    points = np.array([POINTS[scored] for scored in plays["scored"]])
    for side in range(2):
        own = plays["scorer"] == side
        assert (np.cumsum(points * own) == plays["score"][:, side]).all()
        assert fixture["score"][side] == plays["score"][-1, side]
        assert fixture["touchdowns"][side] == (own & (plays["scored"] == Score.TOUCHDOWN)).sum()
    assert not (fixture["playoff"] and fixture["score"][0] == fixture["score"][1])
    assert fixture["overtime"] == (plays["quarter"][-1] > 4)


def check_field(plays):
    assert ((plays["spot"] >= 1) & (plays["spot"] <= 99)).all()
    downs = plays[(plays["kind"] != PlayType.KICKOFF) & ~plays["is_try"] & (plays["kind"] != 0)]
    assert ((downs["down"] >= 1) & (downs["down"] <= 4)).all()
    assert ((downs["to_go"] >= 1) & (downs["to_go"] <= downs["spot"])).all()
    assert ((plays["yards"] <= plays["spot"]) & (plays["yards"] >= plays["spot"] - 100)).all()
    assert (plays["foul_yards"] >= 0).all()
    assert (plays["result"][plays["kind"] != PlayType.NO_PLAY] != Result.NONE).all()


def check_order(plays):
    """The clock never rises, a try follows only a touchdown, and a kick any other score."""
    assert 4 <= plays["quarter"][-1] <= LAST_PERIOD + 1 and (plays["seconds"] >= 0).all()
    assert (np.diff(1000 * plays["quarter"].astype(int) - plays["seconds"]) >= 0).all()
    snaps = plays[(plays["kind"] != PlayType.NO_PLAY) | (plays["scored"] != Score.NONE)]
    for before, after in itertools.pairwise(snaps[snaps["quarter"] <= LAST_PERIOD]):
        touchdown = before["scored"] == Score.TOUCHDOWN
        if after["is_try"]:
            assert touchdown and after["offense"] == before["scorer"]
        elif before["is_try"] or before["scored"]:
            assert after["kind"] == PlayType.KICKOFF and not touchdown


def check_box(played, index, plays):
    places, fixtures = 128, Rows(Fixture, played.copy())
    fixtures.array["playoff"] = False
    teams, players = Rows(TeamLine, 2 * len(played)), Rows(PlayerLine, 2 * places)
    credit_teams.interpreted(Rows(Play, plays), teams)
    firsts = first_lines(fixtures.array["team"], places)
    credit_players.interpreted(Rows(Play, plays), firsts, players)
    lines = pd.DataFrame(players.array).assign(side=np.repeat([0, 1], places))
    totals = lines.drop([0, places]).groupby("side").sum()  # without what nobody was credited with
    for side in range(2):
        team, own, other = teams.array[2 * index + side], totals.loc[side], totals.loc[1 - side]
        assert {name: own[name] for name in SHARED_TOTALS} == {n: team[n] for n in SHARED_TOTALS}
        assert team["points"] == played["score"][index, side]
        assert team["plays"] == team["attempts"] + team["carries"] + team["sacks_suffered"]
        assert (own.receptions, own.receiving_yards) == (own.completions, own.passing_yards)
        assert own.receiving_tds == own.passing_tds and own.targets <= own.attempts
        assert other.def_half_sacks == 2 * own.sacks_suffered
        assert other.def_interceptions == own.passing_interceptions
        assert own.pt_att == team["punts"] and own.penalties <= team["penalties"]
        assert own.def_tds + own.special_teams_tds + own.fumble_recovery_tds == team["return_tds"]
        touchdowns = team["rushing_tds"] + team["passing_tds"] + team["return_tds"]
        assert touchdowns == played["touchdowns"][index, side]
