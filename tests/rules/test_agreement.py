"""A user's `constraints` are held to the same rule's `holds`."""

from itertools import pairwise
from math import prod
from pathlib import Path

import pytest

import kenmodel
from kenmodel import InputError, Puzzle, Rule
from kenmodel.model import all_different
from kenmodel.rules import Kropki

ROW = [(1, c) for c in range(1, 10)]
DIAGONAL = [(n, n) for n in range(1, 10)]


def rule(holds, constraints, cells):
    methods = {"holds": lambda _, x: holds(x), "constraints": lambda _, x: constraints(x)}
    return type("Own", (Rule,), {"name": "own", **methods})(cells)


def lowered(*rules):
    return kenmodel.lower(Puzzle(9, 9, rules=rules))


def rising(x):
    return [a < b for a, b in pairwise(x)]


def never_falling(x):
    return [a <= b for a, b in pairwise(x)]


STRICTER = {
    "one filling": (lambda x: True, lambda x: [sum(x) < 36], DIAGONAL[:4]),
    "one of few that hold": (lambda x: sum(x) < 7, lambda x: [sum(x) == 6], DIAGONAL[:5]),
    "a long thermometer": (lambda x: all(never_falling(x)), rising, DIAGONAL),
    "either direction": (lambda x: all(rising(x)) or all(rising(x[::-1])), rising, ROW),
    "no solution at all": (lambda x: all(rising(x)), lambda x: [*rising(x), x[0] > 1], ROW),
    "a rare product": (
        lambda x: prod(x) == 7**4 * 5**3 * 6,
        lambda x: [prod(x) == 7**4 * 5**3 * 6, *(each != 6 for each in x)],
        DIAGONAL,
    ),
    "a rare code": (
        lambda x: x[:7] == (3, 1, 4, 1, 5, 9, 2),
        lambda x: [a == b for a, b in zip(x, (3, 1, 4, 1, 5, 9, 2, 6), strict=False)],
        DIAGONAL,
    ),
    "repeats in a sum": (
        lambda x: sum(x) == 30,
        lambda x: [sum(x) == 30, all_different(x)],
        DIAGONAL[:7],
    ),
}


@pytest.mark.parametrize("name", STRICTER)
def test_constraints_that_lose_solutions_are_refused(name):
    with pytest.raises(InputError, match=r"'own' .* forbid r1c1=\d .* holds is true"):
        lowered(rule(*STRICTER[name]))


@pytest.mark.parametrize("cells", [DIAGONAL[:2], DIAGONAL])
def test_so_are_those_that_allow_too_much(cells):
    with pytest.raises(InputError, match=r"allow .* holds is false"):
        lowered(rule(lambda x: all(rising(x)), never_falling, cells))


@pytest.mark.parametrize("cells", [ROW[:3], ROW])
def test_they_may_count_on_a_line_having_no_repeat(cells):
    own = rule(lambda x: all(never_falling(x)), rising, cells)
    assert kenmodel.solve(Puzzle(9, 9, rules=[own])).status == "solved"
    with pytest.raises(InputError, match="forbid"):
        lowered(type(own)(DIAGONAL[: len(cells)]))


def test_holds_may_fail_only_where_the_constraints_do():
    def puzzle(constraints):
        own = rule(lambda x: x[0] % x[1] == 0, constraints, DIAGONAL[:2])
        return Puzzle(2, 2, digits=[0, 1], rules=[own])

    assert kenmodel.solve(puzzle(lambda x: [x[1] == 1]), limit=None).count == 1
    with pytest.raises(InputError, match="in holds, failed: ZeroDivisionError"):
        kenmodel.solve(puzzle(lambda x: []))


def test_a_subclass_of_ours_is_checked():
    class Lenient(Kropki):
        name = "lenient"

        def holds(self, digits):
            return True

    with pytest.raises(InputError, match="forbid"):
        lowered(Lenient(ROW[:2], "white"))


@pytest.mark.parametrize("command", ["solve", "compare", "check", "explain", "export -o p.cnf"])
def test_no_command_answers_and_no_backend_is_blamed(run, command):
    Path("rules.py").write_text(
        "import kenmodel\n"
        "class Low(kenmodel.Rule):\n"
        "    name = 'low'\n"
        "    def holds(self, digits): return digits[0] <= 2\n"
        "    def constraints(self, terms): return [terms[0] < 2]\n"
    )
    Path("p.txt").write_text("low: r1c1\n. .\n. .\n")
    outcome = run("--plugin", "rules.py", *command.split(), "p.txt")
    assert (outcome.code, outcome.out) == (4, "") and "forbid r1c1=2," in outcome.err
