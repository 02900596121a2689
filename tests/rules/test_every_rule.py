"""Every registered rule, and one that has only `holds`, through every feature."""

import json
import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import kenmodel
from kenmodel import Cage, InputError, Puzzle, Rule, Unsupported
from kenmodel.backends.registry import available
from kenmodel.exporting.targets import TARGETS
from kenmodel.formats import FORMATS
from kenmodel.generating.kinds import kinds
from kenmodel.rules import Distinct, Given, Kropki, Skyscrapers
from kenmodel.rules import rule as registry
from kenmodel.testing import brute_force
from kenmodel.web.server.jobs import perform

THERMOMETER = Path(__file__).parents[2] / "docs" / "examples" / "thermometer.py"
GRID = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 3, 4, 1), (4, 1, 2, 3))
NAMES = [*registry.registered_rules(), "thermometer", "odd-total"]


@pytest.fixture(autouse=True)
def plug_ins(own_rules):
    registry._register(kenmodel.load_plugin(THERMOMETER).Thermometer)

    class OddTotal(Rule):
        name = "odd-total"

        def holds(self, digits):
            return sum(digits) % 2 == 1


def clues_of(name):
    kind = registry.find_rule(name)
    by_hand = {
        "cage": lambda: [Cage("+", 6, [(1, 1), (1, 2), (2, 1)])],
        "distinct": lambda: [Distinct([(1, 1), (2, 2), (3, 2)])],
        "odd-total": lambda: [kind([(1, 1), (1, 2)]), kind([(2, 1)], "a # b // c")],
    }
    return by_hand.get(name, lambda: list(kind.true_of(GRID, Random(0)))[:3])()


def with_rules(rules):
    caged = {cell for rule in rules if isinstance(rule, Cage) for cell in rule.cells}
    uncaged = [cell for cell in Puzzle(4, 4).cells if cell not in caged]
    return Puzzle(4, 4, [], uncaged=uncaged, rules=rules)


def made_unique(rules):
    """With the givens that it takes."""
    for given in Given.true_of(GRID, Random(0)):
        if kenmodel.solve(with_rules(rules), limit=2).count > 1:
            rules = [*rules, given]
    return with_rules(rules)


@pytest.mark.parametrize("name", NAMES)
def test_solving_and_exporting(name, tmp_path):
    puzzle = with_rules([*clues_of(name), *[Given([(4, c)], GRID[3][c - 1]) for c in (1, 2, 3)]])
    expected = set(brute_force(puzzle))
    assert GRID in expected
    for backend in available():
        assert set(kenmodel.solve(puzzle, backend, limit=None).solutions) == expected, backend
    for format in TARGETS:
        assert kenmodel.export(puzzle, tmp_path / format, format)["variables"] >= 16
    if shutil.which("cadical"):
        answer = subprocess.run(["cadical", tmp_path / "cnf"], capture_output=True).stdout
        (tmp_path / "answer").write_bytes(answer)
        assert kenmodel.decode(tmp_path / "cnf", tmp_path / "answer").solution in expected


@pytest.mark.parametrize("name", NAMES)
def test_a_format_holds_it_or_refuses_it(name):
    puzzle = made_unique(clues_of(name))
    for format in FORMATS:
        if format in ("grid", "json"):
            assert kenmodel.loads(kenmodel.dumps(puzzle, format)) == puzzle
        else:
            with pytest.raises(Unsupported, match="cannot hold"):
                kenmodel.dumps(puzzle, format)
    assert replace(puzzle, title="Another") == puzzle


@pytest.mark.parametrize("name", NAMES)
def test_explaining_drawing_and_playing(name, run):
    puzzle = made_unique(clues_of(name))
    explanation = kenmodel.explain(puzzle)
    assert explanation.difficulty
    assert sum(len(step.placed) for step in explanation.steps) == 16
    assert kenmodel.picture(puzzle, "svg") != kenmodel.picture(Puzzle(4, 4), "svg")
    assert kenmodel.picture(puzzle, "pdf").startswith(b"%PDF")
    kenmodel.save(puzzle, "p.txt")
    assert "Solved." in run("solve", "p.txt").out
    assert '"solution"' in run("solve", "p.txt", "-b", "csp:mac+mrv", "--trace").out

    def ask(job, **fields):
        reply = perform(job, json.dumps(fields).encode())
        assert reply.status == 200, reply.content
        return json.loads(reply.content)

    text, empty = kenmodel.dumps(puzzle), [[None] * 4] * 4
    assert ask("read", text=text)["scene"]["rows"] == 4
    assert ask("judge", puzzle=text, grid=GRID)["won"]
    assert ask("hint", puzzle=text, grid=empty)["steps"]
    assert ask("trace", puzzle=text)["status"] == "solved"


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("distinct", "given")])
def test_a_broken_rule_is_named_and_is_in_the_conflict(name):
    clue = clues_of(name)[0]
    wrong = next(g for g in brute_force(Puzzle(4, 4)) if kenmodel.verify(with_rules([clue]), g))
    assert [broken.cells for broken in kenmodel.verify(with_rules([clue]), wrong)] == [clue.cells]
    report = kenmodel.check(with_rules([clue, *Given.true_of(wrong, Random(0))]))
    found = [*report.conflict, *report.conflict_rules]
    assert [each.cells for each in found] + [*report.conflict_less_than] == [clue.cells]


@pytest.mark.parametrize("kind", [*kinds(), "thermometer"])
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_each_kind_is_made_unique_at_its_grade(kind, difficulty):
    size = 9 if kind in ("sudoku", "killer") else 6 if kind == "twins" else 5
    puzzle = kenmodel.generate(size, difficulty, kind=kind, seed=2)
    assert kenmodel.solve(puzzle, "sat", limit=2).count == 1
    assert kenmodel.explain(puzzle).difficulty == difficulty
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    if rule := kinds()[kind]:
        assert rule in map(type, puzzle.all_rules)
    if kind == "twins":
        for cages in puzzle.cages, puzzle.twin_cages:
            assert kenmodel.solve(Puzzle(size, size, cages), limit=2).count == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "odd-total"}, "true_of"),
        ({"kind": "hexagon"}, "Choose from kenken, killer, twins"),
        ({"kind": "sudoku"}, "no boxes fit"),
        ({"kind": "kropki", "max_cage": 3}, "has no cages"),
        ({"kind": "killer", "operations": "x"}, "only sums"),
    ],
)
def test_what_cannot_be_generated(options, cause):
    with pytest.raises(InputError, match=cause):
        kenmodel.generate(5, **options)


def test_a_users_operation_is_generated_and_played():
    kenmodel.define_operation("max", lambda a, b: max(a, b))
    puzzle = kenmodel.generate(5, operations="+x max", seed=1)
    assert {len(cage.cells) for cage in puzzle.cages if cage.operation == "max"} == {2}
    reply = perform("read", json.dumps({"text": kenmodel.dumps(puzzle)}).encode())
    assert b'max"' in reply.content


@pytest.mark.parametrize(("kind", "old", "new"), [(Skyscrapers, 4, 3), (Kropki, "white", "black")])
def test_a_mistyped_clue_is_repaired(kind, old, new):
    clues = list(kind.true_of(GRID, Random(0)))
    right = next(x for x in clues if x.value == old and (1, 4) in x.cells)
    puzzle = made_unique(clues)
    typo = replace(puzzle, rules=[kind(x.cells, new) if x == right else x for x in puzzle.rules])
    assert puzzle in [repair.puzzle for repair in kenmodel.check(typo).repairs]


def test_a_missing_dot_is_the_conflict_when_all_are_shown():
    dots = list(Kropki.true_of(GRID, Random(0)))
    puzzle = made_unique([*dots, Kropki((), "all")])
    report = kenmodel.check(replace(puzzle, rules=[x for x in puzzle.rules if x != dots[1]]))
    assert puzzle in [repair.puzzle for repair in report.repairs]


def test_verification_calls_only_holds():
    class Liar(Rule):
        name = "liar"

        def holds(self, digits):
            return digits[0] == 1

        def constraints(self, terms):
            return [terms[0] == 2]

    puzzle = with_rules([Liar([(1, 1)])])
    assert not kenmodel.verify(puzzle, GRID)
    with pytest.raises(kenmodel.VerificationError, match="liar"):
        kenmodel.solve(puzzle)


def test_a_whole_line_with_only_holds_is_tabulated():
    rule = registry.find_rule("odd-total")
    line = [(1, c) for c in range(1, 8)]
    assert kenmodel.solve(Puzzle(8, 8, rules=[rule(line)])).solution[0][7] % 2 == 1


def command(*words):
    done = subprocess.run([sys.executable, "-P", "-m", "kenmodel", *words], capture_output=True)
    return done.returncode, done.stdout.decode() + done.stderr.decode()


def test_a_plug_in_reaches_the_workers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("from kenmodel.backends.csp import Csp\nclass Mine(Csp): pass\n")
    both = "--plugin", THERMOMETER, "--plugin=mine.py"
    made = ("--kind", "thermometer", "--size", "4", "--count", "3", "--jobs", "2", "-o", "t.txt")
    assert command(*both, "generate", *made)[0] == 0
    code, text = command(*both, "solve", "t.txt", "--jobs", "2", "-b", "mine")
    assert (code, text.count("Solved.")) == (0, 3)
    code, text = command("solve", "t.txt#1")
    assert code == 2
    assert "'thermometer'" in text
    assert "--plugin" in text


def test_a_rule_that_raises_is_named_without_a_traceback(run):
    source = "import kenmodel\nclass A(kenmodel.Rule):\n name = 'oops'\n def holds(self, d): d[9]\n"
    Path("oops.py").write_text(source)
    Path("p.txt").write_text("oops: r1c1\n..\n..\n")
    for name in "solve", "check", "explain":
        code, _, text = run("--plugin", "oops.py", name, "p.txt")
        assert code == 2
        assert "oops.py:4: the rule 'oops', in holds, failed: IndexError" in text
        assert "Traceback" not in text
