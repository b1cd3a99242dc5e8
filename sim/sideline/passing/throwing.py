"""Step 4 of a pass: the ball in the air (THROW, AIR, INT-01, INT-02)."""

from sim.football.compiler.jit import either, procedure, rule
from sim.football.play import NOBODY, Result
from sim.football.situation import gain
from sim.sideline.any_play.contact import is_blitz
from sim.sideline.any_play.flags import flagged, in_high_range, may_foul, throw_flag
from sim.sideline.any_play.modifiers import (
    catch_modifier,
    interception_modifier,
    throw_modifier,
    whole,
)
from sim.sideline.any_play.replay import overturned
from sim.sideline.charts.faces import BLITZING_BACKER, STOPPER_MARK
from sim.sideline.passing.interceptions import bad_pass, holds_on, intercept, screen_intercepted
from sim.sideline.passing.protection import blitzer_count, listed_blitzer
from sim.sideline.passing.routes import cover_rating, deep_safeties, safety_on, slot_of_color
from sim.sideline.table.deck import draw, is_odd, left, peek, right
from sim.sideline.table.state import Game, carrier, defender, defense, passer
from sim.sideline.terms import (
    ABSENT,
    Bat,
    Defense,
    Depth,
    Direction,
    Draw,
    Foul,
    FoulSection,
    Front,
    InAir,
    Level,
    Personnel,
    Post,
    Review,
    Slot,
    Unit,
)

PASSER_HIT = 3
BATTED = 3
DROPS = (4, 5)
BIG_CATCHES = (16, 17)
BAD_PASS_PICKED = 3  # on this R10 or less


@rule
def complete(game: Game, yards: int) -> None:
    game.play.result, game.play.carrier = Result.COMPLETE, game.attackers.men[game.down.slot]
    gain(game.play, yards)


@rule
def pursuer(game: Game, level: int) -> int:
    """The defender whom the Left face lists at a level; an absent stopper yields to the next."""
    post = ABSENT
    for step in range(3):
        post = left(game).pursuer[Level.DL + (level - Level.DL + step) % 3]
        if post < STOPPER_MARK:
            break
        post = game.defenders.stopper[post - STOPPER_MARK]
        if post != ABSENT:
            return post
    three_man, personnel = defense(game).club.front == Front.THREE_MAN, game.down.personnel
    if post == Post.WLB and three_man:
        return Post.RUSH_LB
    if post == Post.SLB and personnel >= Personnel.DIME:
        return Post.RUSH_LB if three_man else Post.MLB
    if post == ABSENT or (post == Post.WLB and personnel >= Personnel.NICKEL):
        return Post.MLB
    return post


@procedure
def batted(game: Game) -> bool:
    """A rusher may get a hand up. The next card says who, and what becomes of the ball."""
    face, number = peek(game), right(game).d10
    post = face.batter
    if post == BLITZING_BACKER and is_blitz(game):
        post = listed_blitzer(game, face.blitzer[max(blitzer_count(game), 2)])
    elif post == BLITZING_BACKER:
        post = Post.RUSH_LB if defense(game).club.front == Front.THREE_MAN else ABSENT
    if post == ABSENT or number > defender(game, post).breakup:
        return False
    game.play.defender, game.down.tipped = game.defenders.men[post], True
    if face.bat < Bat.TIPPED or game.down.throw.depth == Depth.SCREEN:
        return True
    draw(game, Draw.BATTED_PASS)
    if face.bat == Bat.TIPPED_CATCHABLE and number == BATTED:
        target, game.down.slot = game.down.slot, slot_of_color(game)
        if left(game).d10 <= carrier(game).big_catch:
            complete(game, right(game).black[Depth.INTERMEDIATE])
            return True
        game.down.slot = target
    if right(game).d20 >= game.down.throw.interception:
        intercept(game, NOBODY)
    return True


@procedure
def defender_goes_for_it(game: Game, post: int) -> bool:
    """INT-02: he has a hand on the ball; it is his if the pass was poor enough."""
    if game.down.throw.depth == Depth.SCREEN:
        return False
    place = game.defenders.men[post]
    sure_handed = holds_on(game, place)
    draw(game, Draw.BALL_IN_AIR)
    if sure_handed and left(game).d20 >= game.down.throw.interception:
        intercept(game, place)
    return game.play.result == Result.INTERCEPTED


@procedure
def tipped_downfield(game: Game, action: int) -> None:
    game.down.tipped = True
    draw(game, Draw.TIPPED_BALL)
    if action == InAir.TIP_I:
        post = pursuer(game, Level.LB if is_odd(right(game).d20) else Level.DS)
        draw(game, Draw.TIPPED_BALL)
        if right(game).d20 <= defender(game, post).intercept:
            defender_goes_for_it(game, post)
        return
    target, game.down.slot = game.down.slot, slot_of_color(game)
    draw(game, Draw.TIPPED_BALL)
    if right(game).d10 <= carrier(game).big_catch:
        complete(game, right(game).black[min(game.down.throw.depth + 1, Depth.BOMB)])
    else:
        game.down.slot = target


@rule
def second_defender(game: Game) -> int:
    """The safety who doubles the target; the strong safety, unless each has a man."""
    return safety_on(game.down.throw.side) if game.calls.doubled_count == 2 else Post.SS


@procedure
def break_up(game: Game, action: int, post: int) -> None:
    """The defender's play on the ball worked. Its R20 also tests INT, his own range first."""
    roll, hands = right(game).d20, defender(game, post).intercept
    game.play.defender = game.defenders.men[post]
    game.down.big_hit = action >= InAir.B_HIT
    if game.calls.doubled[game.down.slot] and roll > hands:
        post = second_defender(game)
        hands += defender(game, post).intercept
    if roll <= hands and defender_goes_for_it(game, post):
        return
    if action == InAir.TIP_I or action == InAir.TIP_C:
        tipped_downfield(game, action)


@rule
def broken_up(game: Game) -> bool:
    throw, action, roll = game.down.throw, left(game).in_air, right(game).d20
    if throw.cover_man == ABSENT:
        return False
    back, contested = defender(game, throw.cover_man), (action != 0) & (not throw.no_breakup)
    reach = back.breakup
    if game.calls.doubled[game.down.slot]:
        reach += defender(game, second_defender(game)).breakup
    reach = either(action == InAir.IN_DRP, back.hit, reach)
    reach = either(action >= InAir.HIT, min(reach, back.hit), reach)
    if contested & flagged(game, in_high_range(left(game).d20, back.penalty)):
        section = FoulSection.HITS if action >= InAir.HIT else FoulSection.COVERAGE_DEFENSE
        throw_flag(game, section, Unit.DEFENSE, game.defenders.men[throw.cover_man])
    if not (contested & (roll <= reach)):
        return False
    break_up(game, action, throw.cover_man)
    return True


@rule
def safety_helps(game: Game) -> bool:
    """In man coverage a deep safety may arrive, unless he was looked off or faked out."""
    throw, safeties, number = game.down.throw, deep_safeties(game), right(game).safety_help
    post = safety_on(throw.side) if safeties == 2 else Post.FS
    in_reach = (safeties == 2) | ((safeties == 1) & (throw.direction != Direction.OUTSIDE))
    watching = (game.calls.defense != Defense.ZONE) & (not (throw.no_help | throw.faked))
    arrives = (throw.depth >= Depth.INTERMEDIATE) & (number <= defender(game, post).safety_help)
    not_looked_off = left(game).read_safety > passer(game).read_safety
    if not (arrives & in_reach & watching & not_looked_off):
        return False
    game.play.defender = game.defenders.men[post]
    if number <= defender(game, post).intercept:
        defender_goes_for_it(game, post)
    return True


@procedure
def hands_decide(game: Game, roll: int, yards: int) -> bool:
    """A drop of a good pass or a big catch of a poor one, which the booth may reverse."""
    dropped = roll <= DROPS[1]
    reviewable = is_odd(right(game).d10) and (roll == DROPS[1] or roll == BIG_CATCHES[1])
    review, wronged = (Review.DROP, Unit.OFFENSE) if dropped else (Review.BIG_CATCH, Unit.DEFENSE)
    caught = dropped == (reviewable and overturned(game, review, wronged, yards))
    game.down.dropped = dropped and not caught
    return caught


@rule
def check_grounding(game: Game) -> None:
    grounded = game.down.throw.grounding > passer(game).qb_rating
    if (game.play.result == Result.INCOMPLETE) & grounded and may_foul(game, passer(game)):
        flag = throw_flag(
            game, FoulSection.POCKET_OFFENSE, Unit.OFFENSE, game.attackers.men[Slot.QB]
        )
        flag.foul = Foul.INTENTIONAL_GROUNDING


@rule
def by_cover_man(game: Game) -> int:
    """House rule: hundredths added to the range of any throw at him, open or not."""
    throw = game.down.throw
    if throw.cover_man == ABSENT:
        return 0
    return game.charts.roles.cover[cover_rating(defender(game, throw.cover_man), throw.depth)]


@rule
def picks_on(game: Game) -> int:
    """The R10 that intercepts a bad pass. By the house rule, the cover man's INT changes it."""
    post = game.down.throw.cover_man
    if post == ABSENT:
        return BAD_PASS_PICKED
    return BAD_PASS_PICKED + whole(game, game.charts.roles.picks[defender(game, post).intercept])


@rule
def throw_pass(game: Game) -> bool:
    """Throw it. True for a clean catch, with that draw still showing: he may run on from there."""
    play, throw = game.play, game.down.throw
    play.result, play.carrier = Result.INCOMPLETE, game.attackers.men[game.down.slot]
    draw(game, Draw.THROW)
    roll, number = min(left(game).d20 + PASSER_HIT * throw.passer_hit, 20), right(game).d10
    screen, yards = throw.depth == Depth.SCREEN, right(game).black[throw.depth]
    yards = max(yards + catch_modifier(game), min(yards, int(not screen)))
    play.flight = yards
    play.air_yards = min(right(game).black[throw.depth], play.spot) * (not screen)
    throw.range += throw_modifier(game, by_cover_man(game))
    throw.interception -= interception_modifier(game)
    if (roll == BATTED and batted(game)) or broken_up(game) or safety_helps(game):
        return False

    picked = roll >= throw.interception and not screen and number <= picks_on(game)
    on_target, hands = (roll <= throw.range) & (not picked), carrier(game)
    drop = on_target & (DROPS[0] <= roll) & (roll <= DROPS[1]) & (number <= hands.drop)
    leap = (
        (not on_target)
        & (BIG_CATCHES[0] <= roll)
        & (roll <= BIG_CATCHES[1])
        & (number <= hands.big_catch)
    )
    if drop | leap:
        if hands_decide(game, roll, yards):
            play.result = Result.COMPLETE
            gain(play, yards)
            play.out_of_bounds = (throw.direction == Direction.OUTSIDE) & is_odd(roll)
        return False
    if not on_target:
        if picked:
            his_own = number > BAD_PASS_PICKED
            bad_pass(game, game.defenders.men[throw.cover_man] if his_own else NOBODY)
        elif screen & (roll == 20) & (number == 1):
            screen_intercepted(game)
        elif throw.under_pressure and right(game).d100 <= game.charts.roles.thrown_away:
            play.carrier = NOBODY
        return False
    complete(game, yards)
    play.out_of_bounds = (throw.direction == Direction.OUTSIDE) & is_odd(roll)
    return True
