"""Each rule against values worked out on paper, since the brute force relies on `verify`."""

from fractions import Fraction
from itertools import combinations_with_replacement, permutations

import pytest

from kenmodel import Cage, Puzzle, boxes, lower, verify
from kenmodel.rules.powers import makes_power


def makes_target(puzzle, cage, digits):
    return cage.under(puzzle.convention).holds(digits)


@pytest.mark.parametrize(
    ("digits", "clue", "rules", "fits"),
    [
        ((1, 2, 6), (3, "-"), {}, True),
        ((1, 2, 3), (0, "-"), {}, True),
        ((1, 3), (-2, "-"), {}, True),
        ((1, 3), (-2, "-"), {"lead": "largest"}, False),
        ((-2, -1, 0), (1, "-"), {}, True),
        ((-2, -1, 0), (1, "-"), {"lead": "largest"}, False),
        ((-2, -1, 0), (3, "-"), {"lead": "largest"}, True),
        ((-2, -1), (2, "/"), {}, True),
        ((-2, -1), (2, "/"), {"lead": "largest"}, False),
        ((2, 3, 12), (2, "/"), {}, True),
        ((2, 5), (2, "/"), {}, False),
        ((0, 5), (0, "/"), {}, True),
        ((0, 5), (0, "/"), {"lead": "largest"}, False),
        ((0, 0, 5), (0, "/"), {}, False),
        ((0, 0, 5), (7, "/"), {}, False),
        ((0, 0, 5), (0, "x"), {}, True),
        ((-3, 2), (-6, "x"), {}, True),
        ((1, 2, 6), (3, "?"), {}, True),
        ((1, 2, 6), (3, "?"), {"hidden": "pairs"}, False),
        ((2, 6), (3, "?"), {"hidden": "pairs"}, True),
        ((5, 7), (2, "mod"), {}, True),
        ((5, 7), (5, "mod"), {}, True),
        ((0, 7), (7, "mod"), {}, False),
        ((-7, 5), (3, "mod"), {}, True),
        ((-7, 5), (-2, "mod"), {}, False),
        ((5, 6, 1), (15625, "^"), {}, True),
        ((5, 2, 3), (15625, "^"), {}, False),
        ((9, 1, 8), (1, "^"), {}, True),
        ((0, 0), (1, "^"), {}, True),
        ((1, 6, 4), (7, "|"), {}, True),
        ((-2, 1), (-1, "|"), {}, True),
    ],
)
def test_operations(digits, clue, rules, fits):
    size = len(digits) + 2
    filler = range(20, 20 + size - len(set(digits)))
    cage = Cage(clue[1], clue[0], [(i, i) for i in range(1, len(digits) + 1)])
    others = [(r, c) for r in range(1, size + 1) for c in range(1, size + 1)]
    others = [cell for cell in others if cell not in cage.cells]
    puzzle = Puzzle(size, size, [cage], digits={*digits, *filler}, uncaged=others, **rules)
    (constraint,) = [each for each in lower(puzzle).constraints if each.origin == cage]
    values = {(size + 1) * i: digit for i, digit in enumerate(digits)}
    assert makes_target(puzzle, cage, digits) == fits
    assert constraint.holds(values) == fits


def tower(digits):
    """The definition, computed in full. None where a power is not a whole number."""
    base, *rest = digits
    if not rest or base == 1:
        return base
    exponent = tower(rest)
    if exponent is None or (base == 0 and exponent < 0):
        return None
    if abs(exponent) > 100:  # Keep the sign and parity, which is all that can matter now.
        exponent = (100 + exponent % 2) * (1 if exponent > 0 else -1)
    power = Fraction(base) ** exponent
    return int(power) if power.denominator == 1 else None


@pytest.mark.parametrize("count", [2, 3, 4])
def test_towers_match_their_definition(count):
    for digits in combinations_with_replacement(range(-3, 5), count):
        made = {tower(order) for order in permutations(digits)} - {None}
        for target in {*range(-30, 30), *(value for value in made if abs(value) < 2**90)}:
            assert makes_power(digits, target) == (target in made), (digits, target)


def test_a_tall_tower_is_never_computed():
    digits = list(range(2, 33)) * 30
    assert not makes_power(digits, 2**6000)
    assert makes_power([*digits, 1], 2**4096)
    assert makes_power([*digits, 0], 0)


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ({}, None),
        ({"givens": {(1, 2): 3}}, "row 1, column 2 is given as 3"),
        ({"less_than": [((1, 2), (1, 1))]}, "row 1, column 2 must be less than row 1, column 1"),
        ({"regions": boxes(4, 4, 2, 2)}, "the region at row 1, column 1 holds 2 more than once"),
        ({"diagonals": True}, "the falling diagonal holds 1 more than once"),
        ({"distinct_cages": True}, "the 8+ cage at row 1, column 1 holds 2 more than once"),
        (
            {"twin_cages": [Cage("+", 4, [(1, 1), (1, 2)])]},
            "the 4+ cage at row 1, column 1 holds 1, 2, which make 3",
        ),
        ({"digits": [0, 1, 2, 3]}, "row 1, column 4 holds 4, which is not a digit here"),
    ],
)
def test_further_rules(rules, text):
    grid = [[1, 2, 3, 4], [2, 3, 4, 1], [3, 4, 1, 2], [4, 1, 2, 3]]
    cage = Cage("+", 8, [(1, 1), (1, 2), (2, 1), (2, 2)])
    caged = rules.get("twin_cages", [cage])[0].cells
    others = [(r, c) for r in range(1, 5) for c in range(1, 5) if (r, c) not in caged]
    broken = verify(Puzzle(4, 4, [cage], uncaged=others, **rules), grid)
    assert (broken[0].text if broken else None) == text


def test_lines_of_a_rectangle():
    puzzle = Puzzle(2, 3, [], uncaged=[(r, c) for r in (1, 2) for c in (1, 2, 3)])
    assert verify(puzzle, [[1, 2, 3], [2, 3, 1]]) == []
    assert verify(puzzle, [[1, 2, 3], [2, None, 3]]) == [
        ("column 3 holds 3 more than once", ((1, 3), (2, 3)))
    ]
    assert [broken.text for broken in verify(puzzle, [[1, 1, None], [None] * 3])] == [
        "row 1 holds 1 more than once"
    ]
