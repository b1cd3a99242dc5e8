"""Kickoffs, free kicks and onside kicks (KICK-01, KICK-02, TRICK-03)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, PlayType, Result
from sim.football.situation import Phase
from sim.sideline.any_play.flags import watch_unit
from sim.sideline.any_play.turnovers import fumble
from sim.sideline.charts.kick_layout import Kick, OnsideBall
from sim.sideline.kicking.returns import bring_back, pick_returner, return_kick, touchback
from sim.sideline.passing.trick_passes import BEFORE_LATERALS, laterals
from sim.sideline.table.deck import d100, draw, left, right
from sim.sideline.table.listener import Question, decision
from sim.sideline.table.state import Game, defense, offense, side_of
from sim.sideline.terms import Call, Draw, FoulSection, KickDefense, Personnel, Role, Unit

FREE_KICK_FROM = 20
END_LINE = -10
SQUIB_HANDICAP = -5
LANDING_ZONE = 20
SHORT_OF_LANDING_ZONE = 40
ONSIDE_MUST_TRAVEL = 10


@rule
def kickoff_spot(game: Game) -> int:
    yard_line = FREE_KICK_FROM if game.now.phase == Phase.FREE_KICK else game.era.kickoff_from
    return 100 - min(max(yard_line + game.kickoff_shift, 5), 70)


@rule
def kickoff_length(game: Game) -> int:
    card, trajectory, number = (
        offense(game).cards[game.play.kicker],
        left(game).d20,
        right(game).d20,
    )
    if game.now.phase == Phase.FREE_KICK:
        return card.punt_own + number
    rating = card.squib if game.calls.play == Call.SQUIB else card.kickoff
    added = number if trajectory > 10 else game.charts.kicks.kickoff_length[number]
    return max(rating + (-number if trajectory == 1 else added), 1)


@rule
def onside_kick(game: Game) -> None:
    play, chart = game.play, game.charts.tricks
    declared = game.era.landing_zone  # that format has a formation of its own for onside kicks
    expected = declared or game.calls.kick_defense == KickDefense.EXPECT_TRICK
    ball = chart.onside[int(expected), left(game).d20]
    play.result, play.flight = Result.ONSIDE, chart.onside_length[right(game).d20]
    play.end, play.out_of_bounds = play.spot - play.flight, ball == OnsideBall.OUT_OF_BOUNDS
    if ball == OnsideBall.KICKERS and play.flight >= ONSIDE_MUST_TRAVEL:
        play.lost, play.new_series = False, True
    elif ball == OnsideBall.RECEIVERS:
        pick_returner(game, Kick.KICKOFF)
        play.return_yards = min(chart.onside_return[d100(game)], 100 - play.end)
        play.end += play.return_yards


@procedure
def lateral_return(game: Game) -> None:
    kickers = offense(game)
    yards = laterals(game, defense(game), kickers, kickers.defenses[Personnel.BASE])
    bring_back(game, BEFORE_LATERALS + yards)
    if game.down.loose_ball and game.play.end < 100:
        fumble(game, Unit.DEFENSE)


@rule
def brings_it_out(game: Game) -> bool:
    depth = game.charts.coach.brings_out[int(game.era.landing_zone)]
    advice = -game.play.end <= depth or game.calls.kick_defense == KickDefense.LATERALS
    return decision(game, Question.BRING_OUT, side_of(game, Unit.DEFENSE), int(advice)) != 0


@procedure
def kickoff(game: Game) -> None:
    play, free_kick = game.play, game.now.phase == Phase.FREE_KICK
    play.kind, play.lost = PlayType.KICKOFF, True
    play.kicker = offense(game).role[Role.P if free_kick else Role.K]
    game.kickoff_shift = 0
    draw(game, Draw.KICKOFF)
    game.down.event = left(game).snap
    if game.calls.play == Call.ONSIDE:
        onside_kick(game)
        return
    watch_unit(game, FoulSection.KICKING, Unit.OFFENSE)
    play.flight = min(kickoff_length(game), play.spot - END_LINE)
    play.end = play.spot - play.flight
    pick_returner(game, Kick.KICKOFF)
    if play.end <= END_LINE or (play.end <= 0 and not brings_it_out(game)):
        touchback(game, game.era.kickoff_touchback)
    elif game.era.landing_zone and play.end > LANDING_ZONE and not free_kick:
        play.result, play.returner = Result.DOWNED, NOBODY
        play.end = max(play.end, SHORT_OF_LANDING_ZONE)
    elif game.calls.kick_defense == KickDefense.LATERALS:
        lateral_return(game)
    else:
        return_kick(game, Kick.KICKOFF, SQUIB_HANDICAP * (game.calls.play == Call.SQUIB), True)
