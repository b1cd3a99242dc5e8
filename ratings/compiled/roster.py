"""A team as compiled code reads it. `compile_rosters` fills these records from a league."""

from typing import Annotated

from ratings.model.cards import MATS, POSITIONS, RATINGS
from ratings.records import Grid, Record

REPLACEMENT = 1  # the place of a replacement-level player, who fills in anywhere; 0 is nobody
FIRST_PLACE = 2
PLACES = 114
GAME_NUMBERS = 64
USUAL_DEPTH = 4
RATING_COUNT = len(RATINGS)

FRACTION_BITS = 8  # ratings are stored in 256ths of a point
POINT = 1 << FRACTION_BITS


class Club(Record):
    """`TeamCard` in numbers: a choice is its position in the list of choices."""

    front: Annotated[int, "i1"]
    offensive_coordinator: Annotated[int, "i1"]
    defensive_coordinator: Annotated[int, "i1"]
    offense_type: Annotated[int, "i1"]
    always_go: Annotated[int, "i1"]
    offense_recovery: Annotated[int, "i1"]
    defense_recovery: Annotated[int, "i1"]
    punt_block_low: Annotated[int, "i1"]
    punt_block_high: Annotated[int, "i1"]
    field_goal_block_low: Annotated[int, "i1"]
    field_goal_block_high: Annotated[int, "i1"]
    extra_point_block_low: Annotated[int, "i1"]
    extra_point_block_high: Annotated[int, "i1"]
    ball_security: Annotated[int, "i1"]
    takeaways: Annotated[int, "i1"]
    pass_lean: float
    pace: float
    aggressiveness: float


class Roster(Record):
    """Players are known by their place, which is the same in every game."""

    club: Club
    ratings: Annotated[Grid[int], "i2", (PLACES, RATING_COUNT)]
    position: Annotated[Grid[int], "i1", PLACES]
    games_missed: Annotated[Grid[int], "i1", PLACES]
    # For each of the team's games, who is available, by position and then depth. Game 0 is usual.
    available: Annotated[Grid[int], "i1", (GAME_NUMBERS, PLACES)]
    available_count: Annotated[Grid[int], "i1", GAME_NUMBERS]
    doubt: Annotated[Grid[int], "i2", (GAME_NUMBERS, PLACES)]  # thousandths: that he is out anyway
    identity: Annotated[Grid[int], "i4", PLACES]  # from his player_id, to address his own draws
    backs_carries: Annotated[int, "i4"]  # the carry shares of all its backs, in or out
    usual: Annotated[Grid[int], "i1", (len(POSITIONS), USUAL_DEPTH)]
    workload_mats: Annotated[Grid[int], "i1", len(MATS)]
    target_mats: Annotated[Grid[int], "i1", len(MATS)]
