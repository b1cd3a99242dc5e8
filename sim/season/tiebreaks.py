"""The NFL's tiebreak steps. Each gives one of the tied clubs a merit; higher is better."""

from sim.football.compiler.jit import Code, procedure, rule
from sim.football.streams import Purpose, random_bits, stream_key
from sim.season.ledger import TEAMS, Ledger, percentage

FEWEST_COMMON_GAMES = 4
NO_GAMES = -1e18  # a merit that voids its step for all the tied clubs


class Order(Code):
    """The three rankings of a season."""

    DIVISION = 0
    CONFERENCE = 1
    DRAFT = 2


class Step(Code):
    """The standings name a step by its name here, in lower case."""

    NONE = 0
    DIVISION_RANK = 1
    CONFERENCE_RANK = 2
    HEAD_TO_HEAD = 3
    HEAD_TO_HEAD_SWEEP = 4
    DIVISION_RECORD = 5
    COMMON_GAMES = 6
    COMMON_GAMES_MIN_4 = 7
    CONFERENCE_RECORD = 8
    STRENGTH_OF_VICTORY = 9
    STRENGTH_OF_SCHEDULE = 10
    CONFERENCE_POINTS_RANK = 11
    LEAGUE_POINTS_RANK = 12
    COMMON_NET_POINTS = 13
    CONFERENCE_NET_POINTS = 14
    NET_POINTS = 15
    NET_TOUCHDOWNS = 16
    COIN_TOSS = 17


STEPS = {
    Order.DIVISION: (
        Step.HEAD_TO_HEAD,
        Step.DIVISION_RECORD,
        Step.COMMON_GAMES,
        Step.CONFERENCE_RECORD,
        Step.STRENGTH_OF_VICTORY,
        Step.STRENGTH_OF_SCHEDULE,
        Step.CONFERENCE_POINTS_RANK,
        Step.LEAGUE_POINTS_RANK,
        Step.COMMON_NET_POINTS,
        Step.NET_POINTS,
        Step.NET_TOUCHDOWNS,
        Step.COIN_TOSS,
    ),
    Order.CONFERENCE: (
        Step.DIVISION_RANK,
        Step.HEAD_TO_HEAD_SWEEP,
        Step.CONFERENCE_RECORD,
        Step.COMMON_GAMES_MIN_4,
        Step.STRENGTH_OF_VICTORY,
        Step.STRENGTH_OF_SCHEDULE,
        Step.CONFERENCE_POINTS_RANK,
        Step.LEAGUE_POINTS_RANK,
        Step.CONFERENCE_NET_POINTS,
        Step.NET_POINTS,
        Step.NET_TOUCHDOWNS,
        Step.COIN_TOSS,
    ),
    Order.DRAFT: (
        Step.STRENGTH_OF_SCHEDULE,
        Step.DIVISION_RANK,
        Step.CONFERENCE_RANK,
        Step.HEAD_TO_HEAD_SWEEP,
        Step.COMMON_GAMES_MIN_4,
        Step.STRENGTH_OF_VICTORY,
        Step.LEAGUE_POINTS_RANK,
        Step.NET_POINTS,
        Step.NET_TOUCHDOWNS,
        Step.COIN_TOSS,
    ),
}


class Among(Code):
    """Which other clubs a step looks at."""

    TIED = 0
    DIVISION = 1
    COMMON_OPPONENTS = 2
    CONFERENCE = 3
    LEAGUE = 4


@procedure
def is_among(ledger: Ledger, team: int, other: int, among: int) -> bool:
    if among == Among.DIVISION:
        return ledger.division[other] == ledger.division[team]
    if among == Among.CONFERENCE:
        return ledger.conference[other] == ledger.conference[team]
    if among == Among.LEAGUE:
        return True
    is_tied, met_all = False, True
    for place in range(ledger.tied_count):
        is_tied |= ledger.tied[place] == other
        met_all &= ledger.series[ledger.tied[place], other].games > 0
    return is_tied if among == Among.TIED else met_all


@procedure
def results_against(ledger: Ledger, team: int, among: int) -> tuple[int, int, int]:
    """Half-wins, games and net points."""
    half_wins = games = net = 0
    for other in range(ledger.teams):
        series = ledger.series[team, other]
        if series.games and is_among(ledger, team, other, among):
            half_wins += series.half_wins
            games += series.games
            net += series.net_points
    return half_wins, games, net


@procedure
def record_against(ledger: Ledger, team: int, among: int) -> float:
    """Win percentage, or a void step if one of the tied clubs has no such game."""
    half_wins, games, _ = results_against(ledger, team, among)
    return percentage(half_wins, games) if games else NO_GAMES


@procedure
def points_rank(ledger: Ledger, team: int, among: int) -> float:
    """Places in points scored and allowed, added; clubs that are level share the better place."""
    club, ahead = ledger.club[team], 0
    for other in range(ledger.teams):
        if is_among(ledger, team, other, among):
            ahead += ledger.club[other].points_for > club.points_for
            ahead += ledger.club[other].points_against < club.points_against
    return -ahead


@procedure
def earlier_rank(ledger: Ledger, team: int, order: int, among: int, worst_first: bool) -> float:
    """Keeps one tied club of each division or conference: the next by the rank it already has."""
    direction = -1 if worst_first else 1
    for place in range(ledger.tied_count):
        other = ledger.tied[place]
        gap = ledger.club[team].rank[order] - ledger.club[other].rank[order]
        if gap * direction > 0 and is_among(ledger, team, other, among):
            return -direction
    return 0.0


@rule
def division_rank(ledger: Ledger, team: int, order: int) -> float:
    return earlier_rank(ledger, team, Order.DIVISION, Among.DIVISION, order == Order.DRAFT)


@rule
def conference_rank(ledger: Ledger, team: int, order: int) -> float:
    return earlier_rank(ledger, team, Order.CONFERENCE, Among.CONFERENCE, order == Order.DRAFT)


@rule
def head_to_head(ledger: Ledger, team: int) -> float:
    return record_against(ledger, team, Among.TIED)


@rule
def head_to_head_sweep(ledger: Ledger, team: int) -> float:
    """Counts only if the club beat each of the others, or lost to each."""
    beat = lost_to = 0
    for place in range(ledger.tied_count):
        series = ledger.series[team, ledger.tied[place]]
        beat += series.half_wins > series.games
        lost_to += series.half_wins < series.games
    others = ledger.tied_count - 1
    return int(beat == others) - int(lost_to == others)


@rule
def division_record(ledger: Ledger, team: int) -> float:
    return record_against(ledger, team, Among.DIVISION)


@rule
def common_games(ledger: Ledger, team: int) -> float:
    return record_against(ledger, team, Among.COMMON_OPPONENTS)


@rule
def common_games_min_4(ledger: Ledger, team: int) -> float:
    half_wins, games, _ = results_against(ledger, team, Among.COMMON_OPPONENTS)
    return percentage(half_wins, games) if games >= FEWEST_COMMON_GAMES else NO_GAMES


@rule
def conference_record(ledger: Ledger, team: int) -> float:
    return record_against(ledger, team, Among.CONFERENCE)


@rule
def strength_of_victory(ledger: Ledger, team: int) -> float:
    return ledger.club[team].victory_strength


@rule
def strength_of_schedule(ledger: Ledger, team: int) -> float:
    return ledger.club[team].schedule_strength


@rule
def conference_points_rank(ledger: Ledger, team: int) -> float:
    return points_rank(ledger, team, Among.CONFERENCE)


@rule
def league_points_rank(ledger: Ledger, team: int) -> float:
    return points_rank(ledger, team, Among.LEAGUE)


@rule
def common_net_points(ledger: Ledger, team: int) -> float:
    return results_against(ledger, team, Among.COMMON_OPPONENTS)[2]


@rule
def conference_net_points(ledger: Ledger, team: int) -> float:
    return results_against(ledger, team, Among.CONFERENCE)[2]


@rule
def net_points(ledger: Ledger, team: int) -> float:
    return ledger.club[team].points_for - ledger.club[team].points_against


@rule
def net_touchdowns(ledger: Ledger, team: int) -> float:
    return ledger.club[team].net_touchdowns


@rule
def coin_toss(ledger: Ledger, team: int, order: int) -> float:
    """Each club draws a lot from a stream of its own. No two lots are equal."""
    key = stream_key(ledger.seed, ledger.club[team].sim, Purpose.TIEBREAK, team)
    return (random_bits(key, order) >> 20) * TEAMS + team


@procedure
def merit(ledger: Ledger, team: int, step: int, order: int) -> float:
    if step == Step.DIVISION_RANK:
        return division_rank(ledger, team, order)
    if step == Step.CONFERENCE_RANK:
        return conference_rank(ledger, team, order)
    if step == Step.HEAD_TO_HEAD:
        return head_to_head(ledger, team)
    if step == Step.HEAD_TO_HEAD_SWEEP:
        return head_to_head_sweep(ledger, team)
    if step == Step.DIVISION_RECORD:
        return division_record(ledger, team)
    if step == Step.COMMON_GAMES:
        return common_games(ledger, team)
    if step == Step.COMMON_GAMES_MIN_4:
        return common_games_min_4(ledger, team)
    if step == Step.CONFERENCE_RECORD:
        return conference_record(ledger, team)
    if step == Step.STRENGTH_OF_VICTORY:
        return strength_of_victory(ledger, team)
    if step == Step.STRENGTH_OF_SCHEDULE:
        return strength_of_schedule(ledger, team)
    if step == Step.CONFERENCE_POINTS_RANK:
        return conference_points_rank(ledger, team)
    if step == Step.LEAGUE_POINTS_RANK:
        return league_points_rank(ledger, team)
    if step == Step.COMMON_NET_POINTS:
        return common_net_points(ledger, team)
    if step == Step.CONFERENCE_NET_POINTS:
        return conference_net_points(ledger, team)
    if step == Step.NET_POINTS:
        return net_points(ledger, team)
    if step == Step.NET_TOUCHDOWNS:
        return net_touchdowns(ledger, team)
    return coin_toss(ledger, team, order)
