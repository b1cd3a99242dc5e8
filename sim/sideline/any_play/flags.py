"""Throwing flags during a down (PEN-01, PEN-02). `penalties` names and enforces them after it."""

from ratings.model.cards import Card
from ratings.records import clear_record
from sim.football.compiler.jit import either, procedure, rule
from sim.football.play import NOBODY
from sim.sideline.table.deck import is_defensive, left, right
from sim.sideline.table.state import MOST_FLAGS, Flag, Game, attacker, defender, offense
from sim.sideline.terms import Action, FoulSection, Position, Slot, Unit

Sections = tuple[int, int]  # of the penalty chart: the offense's, and the defense's


@procedure
def throw_flag(game: Game, section: int, unit: int, player: int) -> Flag:
    game.down.flag_count = min(game.down.flag_count + 1, MOST_FLAGS)
    flag = game.flags[game.down.flag_count - 1]
    clear_record(flag)
    flag.section, flag.unit, flag.player = section, unit, player
    return flag


@rule
def in_high_range(number: int, size: int) -> bool:
    """A defender's penalty range runs down from 20."""
    return 21 - number <= size


@rule
def flagged(game: Game, foul: bool) -> bool:
    return (right(game).flag != 0) & foul


@rule
def watch_offense(game: Game, slot: int, size: int, section: int) -> None:
    """Check the player who just acted, whose penalty range has this size."""
    if flagged(game, left(game).d20 <= size):
        throw_flag(game, section, Unit.OFFENSE, game.attackers.men[slot])


@rule
def watch_attacker(game: Game, slot: int, section: int) -> None:
    watch_offense(game, slot, attacker(game, slot).penalty, section)


@rule
def route_range(game: Game, slot: int) -> int:
    """A receiver has a second penalty range for routes. A back's card has only the one."""
    card, by_the_book = attacker(game, slot), game.charts.rulings.own_penalty_ranges != 0
    one_range = offense(game).position[game.attackers.men[slot]] < Position.WR
    return either(by_the_book & one_range, card.penalty, card.pass_penalty)


@rule
def blocking_range(game: Game, slot: int) -> int:
    """Only a lineman has a second penalty range for pass and screen blocks."""
    card, by_the_book = attacker(game, slot), game.charts.rulings.own_penalty_ranges != 0
    return either(by_the_book & (slot < Slot.LT), card.penalty, card.pass_penalty)


@rule
def may_foul(game: Game, card: Card) -> bool:
    """For fouls that no range is tested for: a player without one is never flagged."""
    return card.penalty > 0 or not game.charts.rulings.own_penalty_ranges


@rule
def watch_defender(game: Game, post: int, section: int) -> None:
    if flagged(game, in_high_range(left(game).d20, defender(game, post).penalty)):
        throw_flag(game, section, Unit.DEFENSE, game.defenders.men[post])


@rule
def watch_duel(
    game: Game, action: int, slot: int, size: int, post: int, sections: Sections
) -> None:
    """Check whichever of two opponents acted, or both in a matchup."""
    roll, (offense_section, defense_section) = left(game).d20, sections
    by_offense = (not is_defensive(action)) & (roll <= size)
    by_defense = (action < Action.BLOCK) & in_high_range(roll, defender(game, post).penalty)
    if flagged(game, by_defense):
        throw_flag(game, defense_section, Unit.DEFENSE, game.defenders.men[post])
    if flagged(game, by_offense):
        throw_flag(game, offense_section, Unit.OFFENSE, game.attackers.men[slot])


@rule
def unit_fouls(game: Game, section: int) -> bool:
    """Whether a special-teams or trick-play unit fouls; the chart gives its range."""
    size, number = game.charts.penalties.unit_range[section], left(game).d20
    from_the_top = (
        (section == FoulSection.KICK_RUSH)
        | (section == FoulSection.RETURN_COVERAGE)
        | (section == FoulSection.TRICK_DEFENSE)
    )
    return flagged(game, in_high_range(number, size) if from_the_top else number <= size)


@procedure
def watch_unit(game: Game, section: int, unit: int) -> None:
    if unit_fouls(game, section):
        throw_flag(game, section, unit, NOBODY)


@procedure
def watch_return(game: Game, foul_yards: int) -> None:
    """Check both units on a return; the returners' foul would be `foul_yards` into it."""
    if unit_fouls(game, FoulSection.RETURN):
        flag = throw_flag(game, FoulSection.RETURN, Unit.DEFENSE, NOBODY)
        flag.after_kick_or_turnover, flag.gained = True, max(foul_yards, 0)
    if unit_fouls(game, FoulSection.RETURN_COVERAGE):
        flag = throw_flag(game, FoulSection.RETURN_COVERAGE, Unit.OFFENSE, NOBODY)
        flag.after_kick_or_turnover = True


@rule
def watch_trick(game: Game) -> None:
    watch_unit(game, FoulSection.TRICK_OFFENSE, Unit.OFFENSE)
    watch_unit(game, FoulSection.TRICK_DEFENSE, Unit.DEFENSE)
