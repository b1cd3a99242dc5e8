"""What the passing chapters' tests share. With plain cards and players every step is won on 10."""

from sim.football.play import Result
from tests.sim.sideline.tabletop import card

SNAP, WON, LOST = card(), card(l20=10), card(l20=11)


def completes_up_to(table, *draws):
    """Play the call with each L20 on the throw, after these draws: the highest that completes."""
    now, caught = table.now, []
    down, to_go, spot, rushed = now.down, now.to_go, now.spot, table.team().rushing_yards
    for roll in range(1, 21):
        table.situation(down, to_go, spot).team().rushing_yards = rushed
        if table.stack(*draws, card(l20=roll)).play().result == Result.COMPLETE:
            caught.append(roll)
    table.situation(down, to_go, spot)
    assert caught == list(range(1, len(caught) + 1))
    return len(caught)
