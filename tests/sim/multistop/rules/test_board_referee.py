"""The referee's check, at the edge of each limit. Every base is 2 yards long and 1 wide."""

import pytest

from sim.multistop.rules.alignment import SIDELINE, Base, defense_faults, offense_faults

OFFENSE = {  # role, yards across, and yards from the line
    "C": ("C", 0, 0), "LG": ("G", 3, 0), "RG": ("G", -3, 0), "LT": ("T", 6, 0), "RT": ("T", -6, 0),
    "QB": ("QB", 0, 8), "RB": ("RB", 4, 12), "TE": ("TE", -10, 0), "X": ("WR", 22, 0),
    "Y": ("WR", 15, 2), "Z": ("WR", -22, 2),
}  # fmt: skip


def faults(punt=False, room=60, gunners=(), **moved):
    posts = {name: post for name, post in (OFFENSE | moved).items() if post}
    bases = [Base(name, *post, 2, 1, name in gunners) for name, post in posts.items()]
    return offense_faults(bases, punt, room)


@pytest.mark.parametrize(
    ("name", "legal", "illegal", "fault"),
    [
        ("LG", (2, 0), (1.9, 0), "C is less than a yard from LG (MS-23)"),
        ("Y", (15, 1), (15, 0.9), "Y must be on the line or 1 to 5 yards off it (MS-23)"),
        ("Y", (15, 5), (15, 5.1), "Y must be on the line or 1 to 5 yards off it (MS-23)"),
        ("TE", (-7.1, 0), (-7, 0), "TE touches RT (MS-23)"),
        ("Y", (6.1, 4), (5.9, 4), "Y is a receiver inside the tackles (MS-23)"),
        ("Y", (-6.1, 4), (-5.9, 4), "Y is a receiver inside the tackles (MS-23)"),
        ("RB", (6, 12), (6.1, 12), "RB must be inside the tackles (MS-24)"),
        ("RB", (-6, 12), (-6.1, 12), "RB must be inside the tackles (MS-24)"),
        ("RB", (4, 18), (4, 18.1), "RB is more than 20 yards behind the line (MS-24)"),
        ("RB", (4.5, 4), (4.5, 3.9), "RB is less than a base length behind the line (MS-24)"),
        ("RB", (1, 4), (0.9, 4), "RB is between the center and QB (MS-24)"),
        ("RB", (3, 8), (2.9, 8), "QB is less than a base length from RB (MS-24)"),
        ("Y", (22, 4), (22, 3.9), "X is less than a base length from Y (MS-14)"),
        ("X", (SIDELINE - 0.5, 0), (SIDELINE - 0.4, 0), "X is out of bounds (MS-14)"),
        ("X", (22, 0), (22, -0.1), "X is offside (MS-16)"),
    ],
)
def test_a_figure_may_stand_at_a_limit_but_not_past_it(name, legal, illegal, fault):
    role = OFFENSE[name][0]
    assert faults(**{name: (role, *legal)}) == []
    assert faults(**{name: (role, *illegal)}) == [fault]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"Z": None}, "there are 10 figures, not 11 (MS-23)"),
        ({"LG": ("T", 3, 0)}, "the interior line must be tackle, guard, center, guard, tackle"),
        ({"Z": ("QB", 0, 14)}, "there must be one quarterback (MS-24)"),
        ({"punt": True}, "there must be one punter (MS-32)"),
        ({"LG": ("G", 3, 0.5), "Y": ("WR", 15, 0)}, "LG must be on the line (MS-23)"),
        ({"QB": ("QB", 0.1, 8)}, "QB must be directly behind the center (MS-24)"),
        ({"room": 13.9}, "RB is out of bounds (MS-14)"),
        ({"gunners": ["X"]}, "there are 1 gunners; only a punt has them"),
    ],
)
def test_one_fault_is_named_once(changes, fault):
    (found,) = faults(**changes)
    assert found.startswith(fault)


def test_four_may_stand_in_the_backfield_but_not_five():
    """MS-24"""
    backs = {"Y": ("FB", -4, 12), "Z": ("RB", 0, 12)}
    assert faults(room=14, **backs) == []
    assert "Z is a fifth figure in the backfield (MS-24)" in faults(**backs, X=("RB", 0, 16))


@pytest.mark.parametrize(
    ("gunners", "fault"),
    [
        (["X"], None),
        (["X", "Z"], None),
        (["X", "Y", "Z"], "there are 3 gunners"),
        (["TE"], "TE is a gunner, so must be a wide receiver on the line"),
        (["Y"], "Y is a gunner, so must be a wide receiver on the line"),
    ],
)
def test_a_punt_has_one_or_two_gunners_who_are_wide_receivers_on_the_line(gunners, fault):
    """MS-33"""
    found = faults(punt=True, gunners=gunners, QB=("P", 0, 15), Z=("WR", -22, 0))
    assert found[0].startswith(fault) if fault else found == []


def test_the_defense_is_eleven_a_base_length_apart_or_ten_against_a_punt():
    """MS-25, MS-33"""
    row = [Base(str(n), "LB", 3 * n - 15, 1, 2, 1) for n in range(11)]
    assert defense_faults(row) == defense_faults(row[:10], punt=True) == []
    assert defense_faults(row[:10]) == ["there are 10 figures, not 11 (MS-25)"]
    assert "not 10 with the returner off the field" in defense_faults(row, punt=True)[0]
    crowded = [*row[:10], row[10]._replace(across=14.9)]
    assert defense_faults(crowded) == ["9 is less than a base length from 10 (MS-25)"]
