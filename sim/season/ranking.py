"""Division ranks, conference seeds and the draft order, one club at a time."""

from ratings.records import Rows, clear_record, copy_record
from sim.football.compiler.jit import procedure, rule
from sim.football.compiler.kernels import Kernel
from sim.football.fixture import Fixture
from sim.season.ledger import Club, Ledger, enter_game, percentage, weigh_opponents
from sim.season.tiebreaks import NO_GAMES, Order, Step, merit

_TIER = 2  # more than any win percentage


@procedure
def apply_step(ledger: Ledger, step: int, order: int) -> bool:
    """Keep the tied clubs that come first by this step. Returns whether any dropped out."""
    direction = -1 if order == Order.DRAFT else 1
    count, best = ledger.tied_count, NO_GAMES
    for place in range(count):
        value = merit(ledger, ledger.tied[place], step, order)
        if value == NO_GAMES:
            return False
        ledger.merit[place] = value * direction
        best = max(best, value * direction)
    kept = 0
    for place in range(count):
        team = ledger.tied[place]
        ledger.club[team].decided_by[order] = step
        if ledger.merit[place] == best:
            ledger.tied[kept] = team
            kept += 1
    ledger.tied_count = kept
    return kept < count


@rule
def break_tie(ledger: Ledger, order: int) -> int:
    """The one club that comes next. Whenever clubs drop out, the rest start again from the top."""
    position = 0
    while ledger.tied_count > 1:
        position = 0 if apply_step(ledger, ledger.steps[order, position], order) else position + 1
    return ledger.tied[0]


@rule
def group_of(ledger: Ledger, team: int, order: int) -> int:
    if order == Order.DRAFT:
        return 0
    return ledger.division[team] if order == Order.DIVISION else ledger.conference[team]


@rule
def standing(ledger: Ledger, team: int, order: int) -> float:
    """What orders clubs before any tiebreak; the highest comes first."""
    club = ledger.club[team]
    record = percentage(club.half_wins, club.games)
    if order == Order.DRAFT:
        return -(_TIER * club.rounds + record)
    seeded = order == Order.CONFERENCE and ledger.division_winners_first
    return record + _TIER * int(seeded and club.rank[Order.DIVISION] == 1)


@procedure
def gather_leaders(ledger: Ledger, group: int, order: int) -> bool:
    """Set the group's best clubs without a place as the tied ones. False if none is left."""
    best, count = NO_GAMES, 0
    for team in range(ledger.teams):
        if ledger.placed[team] or group_of(ledger, team, order) != group:
            continue
        value = standing(ledger, team, order)
        if value > best:
            best, count = value, 0
        if value == best:
            ledger.tied[count] = team
            count += 1
    ledger.tied_count = count
    return count > 0


@procedure
def rank_clubs(ledger: Ledger, order: int) -> None:
    for team in range(ledger.teams):
        ledger.placed[team] = False
        ledger.club[team].decided_by[order] = Step.NONE
    for member in range(ledger.teams):
        if ledger.placed[member]:
            continue
        rank = 0
        while gather_leaders(ledger, group_of(ledger, member, order), order):
            team = break_tie(ledger, order)
            rank += 1
            ledger.placed[team] = True
            ledger.club[team].rank[order] = rank


@procedure
def open_season(ledger: Ledger, clubs: Rows[Club], first: int) -> None:
    """Start from the given lines, with no results entered."""
    for team in range(ledger.teams):
        club = ledger.club[team]
        copy_record(club, clubs[first + team])
        club.games = club.half_wins = club.ties = 0
        club.points_for = club.points_against = club.net_touchdowns = 0
        for other in range(ledger.teams):
            clear_record(ledger.series[team, other])


@Kernel
def rank_seasons(
    ledger: Ledger, games: Rows[Fixture], clubs: Rows[Club], first_order: int, last_order: int
) -> None:
    """Fill in the clubs' totals and some of their ranks, from regular-season games.

    Games and clubs come season by season in the same order, told apart by `sim`.
    """
    game = 0
    for season in range(len(clubs) // ledger.teams):
        first = season * ledger.teams
        open_season(ledger, clubs, first)
        while game < len(games) and games[game].sim == clubs[first].sim:
            enter_game(ledger, games[game])
            game += 1
        for team in range(ledger.teams):
            weigh_opponents(ledger, team)
        for order in range(first_order, last_order + 1):
            rank_clubs(ledger, order)
        for team in range(ledger.teams):
            copy_record(clubs[first + team], ledger.club[team])
