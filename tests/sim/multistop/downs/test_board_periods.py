"""Halves, overtime and the clock, in games whose downs are scripted."""

import pytest

from ratings.records import Rows
from sim.football.play import Play, PlayType
from sim.football.situation import Phase, begin_play, end_play, first_and_ten
from sim.multistop import game as whole_game
from sim.multistop.board.state import Foul, Frame
from sim.multistop.game import period_is_over, play_game, take_seats
from sim.multistop.rules.clock import charge_time, plays_left, start_period
from tests.sim.multistop.boards import engine, fixtures, game_at


@pytest.fixture
def play(monkeypatch):
    """Halves of 4 plays and overtimes of 2, in which the home team scores 3 on the named plays."""

    def scripted(*scores_on, playoff=False, seed=1, **settings):
        def play_down(game):
            begin_play(game.board.play, game.now)
            game.board.play.kind = PlayType.KICKOFF * (game.now.phase == Phase.KICKOFF)
            first_and_ten(game.now, game.now.offense, 50)
            game.now.score[1] += 3 * (game.logged + 1 in scores_on)
            charge_time(game, True, 0.0, 0.0)
            end_play(game.board.play, game.now)

        monkeypatch.setattr(whole_game, "play_down", play_down)
        game = game_at(half_plays=4, overtime_plays=2, **settings)
        fixture, log = fixtures(playoff=playoff)[0], Rows(Play, 60)
        play_game(game, seed, fixture, 0, log, Rows(Frame, 0))
        return fixture, log.array[: game.logged]

    return scripted


def test_each_team_kicks_off_one_half_and_a_toss_says_which(play):
    """MS-05"""
    openers = set()
    for seed in range(16):
        fixture, log = play(2, seed=seed)
        kickoffs = log[log["kind"] == PlayType.KICKOFF]
        assert len(log) == 8 and list(kickoffs["quarter"]) == [1, 3]
        assert sorted(kickoffs["offense"]) == [0, 1]
        assert (list(fixture.score.array), fixture.overtime) == ([0, 3], False)
        openers.add(log["offense"][0])
    assert openers == {0, 1}


def test_the_share_of_a_half_that_is_left_is_shown_on_an_ordinary_clock(play):
    """MS-05"""
    _, log = play()
    assert list(log["quarter"]) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert list(log["seconds"]) == [900, 450] * 5


@pytest.mark.parametrize(
    ("scores_on", "overtime", "playoff", "plays", "kickoffs"),
    [
        ((), "none", False, 8, 2),
        ((), "sudden-death", False, 10, 3),
        ((9,), "sudden-death", False, 9, 3),
        ((13,), "none", True, 13, 3),
    ],
)
def test_overtime_is_sudden_death_for_one_period_or_in_a_playoff_until_a_score(
    play, scores_on, overtime, playoff, plays, kickoffs
):
    fixture, log = play(*scores_on, overtime=overtime, playoff=playoff)
    assert (len(log), sum(log["kind"] == PlayType.KICKOFF)) == (plays, kickoffs)
    assert fixture.overtime == (plays > 8) and fixture.score[1] == 3 * len(scores_on)


def test_after_twenty_scoreless_periods_a_toss_awards_a_playoff_game(play):
    winners = set()
    for seed in range(6):
        fixture, log = play(playoff=True, seed=seed)
        last = log[-1]
        assert (len(log), last["kind"]) == (8 + 20 * 2 + 1, PlayType.FIELD_GOAL)
        assert fixture.score[last["offense"]] == last["score"].sum() == 3
        winners.add(last["offense"])
    assert winners == {0, 1}


def test_a_try_is_played_after_the_last_play_of_a_half():
    """MS-05"""
    game = game_at()
    game.used, game.now.phase = 20, Phase.TRY
    assert not period_is_over(game)


@pytest.mark.parametrize(
    ("foul", "first_down", "untimed"),
    [(Foul.PASS_INTERFERENCE, True, 2), (Foul.PASS_INTERFERENCE, False, 0), (Foul.NONE, True, 0)],
)
def test_only_the_defenses_interference_extends_a_half_and_at_most_twice(foul, first_down, untimed):
    """MS-15"""
    game = game_at()
    game.used, game.board.play.foul, game.board.play.first_down = 20, foul, first_down
    assert [period_is_over(game) for _ in range(3)] == [False] * untimed + [True] * (3 - untimed)


def test_coaches_use_their_share_of_each_time_limit_and_overtime_is_counted_in_plays():
    """MS-05, MS-17"""
    game = game_at(game_length="clock", time_used=0.5)
    start_period(game, 2)
    charge_time(game, False, 80.0, 10.0)
    assert (game.used, plays_left(game)) == (50, 41)
    start_period(game, 3)
    charge_time(game, True, 80.0, 10.0)
    assert (game.used, plays_left(game)) == (1, 9)


def test_a_new_game_forgets_the_last_ones_score_and_warnings():
    """MS-17"""
    game = game_at()
    game.now.score[0], game.benches[1].slow_set_ups, game.board.play.is_try = 7, 1, True
    game.delayed = True
    take_seats(game, engine().teams, 1, fixtures()[0])
    assert not (game.now.score[0] or game.benches[1].slow_set_ups or game.board.play.is_try)
    assert not game.delayed


@pytest.mark.parametrize("neutral", [False, True])
def test_home_field_speeds_only_the_home_teams_figures(neutral):
    def speeds(points):
        game = game_at()
        game.board.setting.home_field = points
        take_seats(game, engine().teams, 1, fixtures(neutral=neutral)[0])
        return [game.benches[side].builds[1].speed for side in range(2)]

    (away, home), (level_away, level_home) = speeds(3), speeds(0)
    assert away == level_away and (home == level_home if neutral else home > level_home)
