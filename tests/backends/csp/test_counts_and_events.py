from collections import Counter
from statistics import fmean

import pytest

from kenmodel import solve
from kenmodel.backends.csp import Csp
from kenmodel.backends.csp.replay import Replay
from kenmodel.benchmarking import random_board, random_boards
from kenmodel.model import AllDifferent, Model

# Trying a = 1 first leaves b and c to fight over the 2.
TRAP = Model.of({"a": [1, 3], "b": [1, 2], "c": [1, 2]}).with_constraints(AllDifferent((0, 1, 2)))


def counts(problem, backend):
    stats = solve(problem, backend).stats
    return {name: count for name, count in stats.items() if not name.endswith("seconds")}


def test_counts_worked_out_on_paper():
    assert counts(TRAP, "csp:bt") == {
        "assignments": 5,
        "backtracks": 2,
        "checks": 10,
        "prunings": 0,
    }
    checking, maintaining = counts(TRAP, "csp:fc"), counts(TRAP, "csp:mac")
    assert [checking[name] for name in ("assignments", "backtracks", "prunings")] == [5, 2, 4]
    assert [maintaining[name] for name in ("assignments", "backtracks", "prunings")] == [4, 1, 4]


def test_the_events_of_forward_checking():
    events = []
    solve(TRAP, Csp("fc", on_event=events.append))
    assert [(each.kind, each.depth, *each.names, *each.values) for each in events] == [
        ("domain", 0, "a", (1,), (3,)),
        ("domain", 0, "b", (1,), (2,)),
        ("domain", 0, "c", (1,), (2,)),
        ("assign", 1, "a", (1,)),
        ("prune", 1, "b", (1,)),
        ("prune", 1, "c", (1,)),
        ("assign", 2, "b", (2,)),
        ("prune", 2, "c", (2,)),
        ("backtrack", 1, "b", (2,)),
        ("backtrack", 0, "a", (1,)),
        ("assign", 1, "a", (3,)),
        ("assign", 2, "b", (1,)),
        ("prune", 2, "c", (1,)),
        ("assign", 3, "c", (2,)),
        ("solution", 3, "a", "b", "c", (3, 1, 2)),
    ]


@pytest.mark.parametrize("encoding", ["cells", "hidden", "cages"])
def test_events_match_the_counts_and_replay_to_the_solution(encoding):
    puzzle = random_board(6, 2)
    tally, replay = Counter(), Replay({f"r{r}c{c}" for r, c in puzzle.cells})

    def listen(event):
        tally[event.kind] += len(event.values)
        replay.follow(event)

    result = solve(puzzle, Csp("fc", encoding, on_event=listen))
    stats = result.stats
    assert tally["backtrack"] == stats["backtracks"] > 0
    assert (tally["assign"], tally["prune"]) == (stats["assignments"], stats["prunings"])
    assert counts(puzzle, Csp("fc", encoding)).items() <= stats.items()
    for r, c in puzzle.cells:
        assert replay.assigned()[f"r{r}c{c}"] == result.solution[r - 1][c - 1]
        assert result.solution[r - 1][c - 1] in replay.open()[f"r{r}c{c}"]


@pytest.mark.parametrize(
    "options", ["variable_order=dom/wdeg", "min-conflicts,steps=300", "min-conflicts+swaps"]
)
def test_the_same_seed_gives_the_same_counts(options):
    puzzle = random_board(5, 1)
    assert counts(puzzle, f"csp:{options},seed=7") == counts(puzzle, f"csp:{options},seed=7")


@pytest.mark.parametrize("encoding", ["cells", "hidden", "cages"])
def test_residues_save_checks_and_change_nothing_else(encoding):
    puzzle = random_board(6, 5)
    plain, residual = (counts(puzzle, f"csp:{encoding},inference={i}") for i in ("ac3", "residual"))
    assert residual.pop("checks") < plain.pop("checks")
    assert residual == plain


def first_assignment(model, **choices):
    events = []
    solve(model, Csp("fc", on_event=events.append, **choices))
    return next((*each.names, *each.values[0]) for each in events if each.kind == "assign")


@pytest.mark.parametrize(
    ("order", "first"), [("static", "a"), ("mrv", "b"), ("mrv+degree", "c"), ("dom/wdeg", "d")]
)
def test_each_variable_order_has_its_own_favourite(order, first):
    model = Model.of({"a": range(9), "b": range(2), "c": range(2), "d": range(3), "e": range(9)})
    pairs = [(2, 3), (3, 0), (3, 4)]
    model = model.with_constraints(*map(AllDifferent, pairs))
    assert first_assignment(model, variable_order=order)[0] == first


def test_the_least_constraining_value_comes_first():
    assert first_assignment(TRAP) == ("a", 1)
    assert first_assignment(TRAP, value_order="lcv") == ("a", 3)


@pytest.mark.parametrize(("algorithm", "mean"), [("bt", 227), ("fc+mrv", 21), ("mac+mrv", 15)])
def test_the_6x6_column_of_the_table_in_the_docs(algorithm, mean):
    results = [solve(puzzle, f"csp:{algorithm},cages") for _, puzzle in random_boards([6], 10)]
    assert round(fmean(result.stats["assignments"] for result in results)) == mean
