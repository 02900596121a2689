"""Rules that cover the whole grid, with the manual's anti-knight as the example."""

import pickle
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

import kenmodel
from kenmodel import InputError, Puzzle, Rule, dumps, loads
from kenmodel.rules import Distinct, Kropki, knights_moves
from kenmodel.rules import rule as registry
from kenmodel.testing import brute_force

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "antiknight.py"
DIGITS = "1...\n..2.\n....\n....\n"


@pytest.fixture
def antiknight(own_rules):
    kind = kenmodel.load_plugin(EXAMPLE).Antiknight
    registry._register(kind)
    return kind()


def covering(make_parts):
    class Mine(Rule):
        name = "mine"
        everywhere = True

        def parts(self, stated, rows, columns):
            return make_parts()

    return Mine


def test_knights_moves():
    pairs = combinations(Puzzle(4, 5).cells, 2)
    apart = [(a, b) for a, b in pairs if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    assert list(knights_moves(4, 5)) == apart


@pytest.mark.parametrize("backend", ["native", "sat", "csp"])
def test_solutions(antiknight, backend):
    def obeys(grid):
        return all(
            grid[r - 1][c - 1] != grid[s - 1][d - 1] for (r, c), (s, d) in knights_moves(4, 4)
        )

    expected = set(filter(obeys, brute_force(Puzzle(4, 4))))
    found = kenmodel.solve(Puzzle(4, 4, rules=[antiknight]), backend, limit=None).solutions
    assert set(found) == expected != set()


def test_round_trips(antiknight):
    for rule in antiknight, type(antiknight)(value=3):
        puzzle = Puzzle(4, 4, givens={(1, 1): 1}, rules=[rule])
        assert [loads(dumps(puzzle, format)) for format in ("grid", "json")] == [puzzle] * 2
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert dumps(Puzzle(2, 2, rules=[antiknight])) == "antiknight:\n\n. .\n. .\n"


def test_spellings(antiknight):
    for line in "antiknight:", "Antiknight: yes", "antiknight:  # As in chess.":
        assert loads(f"{line}\nboxes: 2x2\n{DIGITS}").rules == (antiknight,)
    assert not loads(f"antiknight: no\nboxes: 2x2\n{DIGITS}").rules
    for line in "antiknight: r1c1", "antiknight: off", "antiknight", "Anti-knight", "anti-knight:":
        with pytest.raises(InputError) as caught:
            loads(f"{line}\nboxes: 2x2\n{DIGITS}")
        assert caught.value.line == 1


@pytest.mark.parametrize("above", ["", "diagonals: yes\n", "title: Monday\n"])
def test_bare_digits_must_say_whether_they_have_boxes(antiknight, above):
    with pytest.raises(InputError, match="'boxes: 2x2' or 'boxes: none'"):
        loads(f"{above}antiknight:\n{DIGITS}")
    assert not loads(f"{above}antiknight:\nboxes: none\n{DIGITS}").regions
    assert loads(f"{above}antiknight:\n1.|..\n..|2.\n--+--\n..|..\n..|..\n").regions


@pytest.mark.parametrize("name", ["antiknight", "unloaded"])
@pytest.mark.parametrize("puzzle", [DIGITS, DIGITS.replace("\n", ""), "3:_baa_3a,a7s1m2a3"])
def test_the_line_is_never_taken_for_a_title(antiknight, name, puzzle):
    for text in f"{name}:\n{puzzle}", f"{puzzle}\n{name}:":
        with pytest.raises(InputError):
            kenmodel.loads(text)


def test_a_mistake_names_the_rule(antiknight):
    grid = [[1, None, None], [None, None, 1], [None, 2, 3]]
    assert kenmodel.verify(Puzzle(3, 3, rules=[antiknight]), grid) == [
        ("the antiknight pair r1c1 r2c3 holds 1 more than once", ((1, 1), (2, 3)))
    ]
    mine = covering(lambda: [Kropki([(3, 2), (3, 3)], "no white")])
    (broken,) = kenmodel.verify(Puzzle(3, 3, rules=[mine()]), grid)
    assert broken.text.startswith("mine: r3c2 and r3c3")


def test_check_and_export(antiknight, tmp_path):
    puzzle = Puzzle(4, 4, givens={(1, 1): 1, (2, 3): 1, (4, 4): 2}, rules=[antiknight])
    assert kenmodel.check(puzzle).conflict_givens == (((1, 1), 1), ((2, 3), 1))
    plain = replace(puzzle, rules=())
    with_rule, without = (kenmodel.export(x, tmp_path / "p.cnf") for x in (puzzle, plain))
    assert with_rule != without
    assert "knight&#x27;s move" in kenmodel.picture(puzzle, "svg").decode().replace("'", "&#x27;")


def test_faulty_rules(antiknight):
    class Bare(Rule):
        name = "bare"
        everywhere = True

    for rule, cause in [
        (Bare(), "must define parts"),
        (type(antiknight)([(1, 1)]), "takes no cells"),
        (covering(lambda: [Distinct([(1, 1), (2, 0)])])(), "a part that is off the 4×4 grid"),
        (covering(lambda: [((1, 1), (2, 3))])(), "not a rule with cells"),
    ]:
        with pytest.raises(InputError, match=cause):
            kenmodel.solve(Puzzle(4, 4, rules=[rule]))
