"""Trick passes and desperate last plays (TRICK-01, TRICK-05 to TRICK-09)."""

from sim.football.compiler.jit import procedure, rule
from sim.football.play import NOBODY, PlayType, Result
from sim.football.situation import gain
from sim.sideline.any_play.flags import (
    throw_flag,
    unit_fouls,
    watch_return,
    watch_trick,
    watch_unit,
)
from sim.sideline.any_play.modifiers import trick_is_expected
from sim.sideline.charts.kick_layout import LastMan, Lateral, Trouble
from sim.sideline.passing.interceptions import draw_interceptor, intercept, pick_off
from sim.sideline.passing.pocket import evade_rush
from sim.sideline.passing.routes import (
    COVERED_BOMB,
    Step,
    quarterback_range,
    set_throw,
    slot_of_color,
)
from sim.sideline.table.deck import d100, draw, is_odd, left, right
from sim.sideline.table.state import Game, Lineup, Team, carrier, defender, defense, offense, passer
from sim.sideline.terms import Depth, Draw, FoulSection, Package, Post, Role, Slot, Unit

HAIL_MARY_FROM = 55  # the offense's own 45
HAIL_MARY_FOUL_STANDS = 20
BEFORE_LATERALS = 10  # yards of a kickoff return
FAILED_FLEA_FLICKER = 5  # off the quarterback's lower INT number


@procedure
def trick_pass(game: Game, thrower: int) -> int:
    """A pass by a back, receiver, punter or holder. Returns SACK or OVER."""
    play, chart = game.play, game.charts.tricks
    play.kind, play.result, play.passer = PlayType.PASS, Result.INCOMPLETE, thrower
    game.down.throw.depth = Depth.INTERMEDIATE
    draw(game, Draw.TRICK_PASS)
    area = chart.area[play.spot]
    fooled = chart.pass_fake[area, left(game).d20] * (not trick_is_expected(game))
    trouble = chart.pass_trouble[fooled, right(game).d20]
    if trouble == Trouble.SACK or trouble == Trouble.STRIP_SACK:
        game.down.loose_ball = trouble == Trouble.STRIP_SACK
        return Step.SACK
    slot = slot_of_color(game)
    if game.attackers.men[slot] == thrower:
        slot = Slot.RWR if slot == Slot.LWR else Slot.LWR
    game.down.slot, play.carrier = slot, game.attackers.men[slot]
    if trouble == Trouble.INTERCEPTION:
        intercept(game, NOBODY)
        return Step.OVER
    draw(game, Draw.TRICK_PASS)
    watch_trick(game)
    play.flight = chart.pass_yards[area, fooled, right(game).d20]
    play.air_yards = min(play.flight, play.spot)
    if chart.pass_complete[fooled, left(game).d20]:
        play.result = Result.COMPLETE
        gain(play, play.flight + right(game).d10)
    return Step.OVER


@rule
def non_qb_pass(game: Game) -> int:
    return trick_pass(game, game.attackers.men[game.down.slot])


@procedure
def flea_flicker(game: Game) -> int:
    throw, chart = game.down.throw, game.charts.tricks
    draw(game, Draw.FLEA_FLICKER)
    watch_trick(game)
    fake = passer(game).play_action + chart.flea_flicker_fake[left(game).d20]
    if right(game).play_action > fake or trick_is_expected(game):
        if right(game).pocket:
            return evade_rush(game, True)
        set_throw(game, passer(game).deep_lo - COVERED_BOMB, False)
        throw.interception -= FAILED_FLEA_FLICKER
        return Step.THROW
    draw(game, Draw.FLEA_FLICKER)
    set_throw(game, quarterback_range(game, True), True)
    if right(game).safety_help > defender(game, Post.FS).safety_help:
        throw.no_help, throw.extra_rac = True, right(game).d10
        throw.range += chart.flea_flicker_bonus[left(game).d20]
    return Step.THROW


@rule
def jump_ball(game: Game) -> None:
    """A defender may knock it down or take it; if none does, the receiver needs a big catch."""
    play, chart = game.play, game.charts.tricks
    defended, post = chart.hail_mary_defended[d100(game)], chart.hail_mary_defender[right(game).d10]
    draw(game, Draw.JUMP_BALL)
    roll, fouled = left(game).d20, unit_fouls(game, FoulSection.TRICK_DEFENSE)
    watch_unit(game, FoulSection.TRICK_OFFENSE, Unit.OFFENSE)
    if defended and roll <= defender(game, post).deep_cover:
        play.defender = game.defenders.men[post]
        if roll <= defender(game, post).intercept:
            pick_off(game, play.defender, play.flight)
    elif right(game).d10 <= carrier(game).big_catch:
        play.result = Result.COMPLETE
        gain(play, play.spot)
    if fouled:
        draw(game, Draw.JUMP_BALL)
        if d100(game) <= HAIL_MARY_FOUL_STANDS:
            throw_flag(game, FoulSection.TRICK_DEFENSE, Unit.DEFENSE, NOBODY)


@procedure
def hail_mary(game: Game) -> int:
    play, chart = game.play, game.charts.tricks
    draw(game, Draw.HAIL_MARY)
    play.result, play.flight = Result.INCOMPLETE, play.spot
    play.air_yards = play.spot
    if not chart.hail_mary_time[left(game).d20]:
        return Step.SACK if is_odd(left(game).d20) else Step.OVER
    game.down.slot = chart.hail_mary_receiver[right(game).d10]
    play.carrier = game.attackers.men[game.down.slot]
    if not chart.hail_mary_position[right(game).d20]:
        if right(game).d20 >= passer(game).interception_lo:
            pick_off(game, draw_interceptor(game), play.spot)
    elif chart.hail_mary_room[left(game).d10]:
        jump_ball(game)
    return Step.OVER


@rule
def last_man_wins(game: Game, who: int, team: Team, opponents: Team, chasers: Lineup) -> bool:
    chart = game.charts.tricks
    draw(game, Draw.LAST_MAN)
    helper = team.cards[team.offenses[Package.BASE].men[chart.last_blocker[left(game).d10]]]
    post = game.charts.long_gains.defender[chart.last_level[right(game).d10], right(game).d100]
    draw(game, Draw.LAST_MAN)
    roll = left(game).d20
    if who == LastMan.DEFENDER:
        return roll > opponents.cards[chasers.men[post]].tackle
    runner = team.cards[team.role[Role.LWR]]
    return roll <= (helper.run_block if who == LastMan.BLOCKER else runner.run_yac)


@procedure
def laterals(game: Game, team: Team, opponents: Team, chasers: Lineup) -> int:
    """The yards that a string of laterals gains; it may end with the ball loose."""
    chart = game.charts.tricks
    draw(game, Draw.LATERALS)
    if game.play.kind == PlayType.KICKOFF:
        watch_return(game, BEFORE_LATERALS)
    else:
        watch_trick(game)
    passes = (
        chart.first_lateral[left(game).d20],
        chart.second_lateral[right(game).d20],
        chart.third_lateral[d100(game)],
    )
    yards = 0
    for outcome in passes:
        if outcome != Lateral.GOES_ON:
            game.down.loose_ball = outcome == Lateral.FUMBLE
            return yards
        yards += chart.lateral_yards
    all_the_way = last_man_wins(game, chart.last_man[right(game).d100], team, opponents, chasers)
    return 110 if all_the_way else yards


@rule
def laterals_after_catch(game: Game) -> None:
    game.play.out_of_bounds = False
    gain(game.play, game.play.yards + laterals(game, offense(game), defense(game), game.defenders))
