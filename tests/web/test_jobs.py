"""The jobs behind the routes, against `verify` and brute force."""

import json
from itertools import product
from random import Random

import pytest

import kenmodel
from kenmodel import Cage, Puzzle, verify
from kenmodel.formats import FORMATS
from kenmodel.testing import random_puzzle
from kenmodel.web.server.jobs import JOBS, perform

SMALL = kenmodel.load("example-4x4")


def ask(job, puzzle, **fields):
    reply = perform(job, json.dumps({"puzzle": kenmodel.dumps(puzzle), **fields}).encode())
    return json.loads(reply.content) if reply.media_type == "application/json" else reply.content


def rows_of(puzzle, entries):
    return puzzle.grid([entries.get(cell) for cell in puzzle.cells])


def combinations_by_brute_force(puzzle, cage, entries):
    """The fillings that bring no repeat to the cage's cells, and make its target."""
    empty = [cell for cell in cage.cells if cell not in entries]
    found = set()
    for digits in product(puzzle.digits, repeat=len(empty)):
        filled = entries | dict(zip(empty, digits, strict=True))
        faults = verify(puzzle, rows_of(puzzle, filled))
        repeats = [{*fault.cells} for fault in faults if "more than once" in fault.text]
        if any(cells & {*empty} or len(cells & {*cage.cells}) > 1 for cells in repeats):
            continue
        if not any(
            fault.text.startswith(f"{cage} holds") and fault.cells == cage.cells for fault in faults
        ):
            found.add(tuple(sorted(filled[cell] for cell in cage.cells)))
    return found


@pytest.mark.parametrize("seed", range(60))
def test_reach_and_combinations_match_brute_force(seed):
    random = Random(seed)
    puzzle = random_puzzle(random, max_size=4)
    entries = {cell: random.choice(puzzle.digits) for cell in puzzle.cells if random.random() < 0.3}
    grid = rows_of(puzzle, entries)
    texts = [mistake["text"] for mistake in ask("judge", puzzle, grid=grid)["mistakes"]]
    assert {fault.text for fault in verify(puzzle, grid)} <= {*texts}
    for cage in puzzle.cages:
        if 0 < len({*cage.cells} - {*entries}) <= 4:
            expected = combinations_by_brute_force(puzzle, cage, entries)
            assert (f"{cage} can no longer make its target" in texts) == (not expected)
            listed = ask("combinations", puzzle, grid=grid, cell=cage.cells[0])["cages"][0]
            assert {*map(tuple, listed["possible"])} == expected


def test_a_game_is_won_exactly_when_verify_finds_nothing():
    solution = [list(row) for row in kenmodel.solve(SMALL).solution]
    assert ask("judge", SMALL, grid=solution) == {"won": True, "mistakes": []}
    assert not ask("judge", SMALL, grid=solution[::-1])["won"]
    solution[0][0] = None
    assert ask("judge", SMALL, grid=solution) == {"won": False, "mistakes": []}


def test_a_large_cage_says_that_its_list_is_cut_short():
    cells = [(r, c) for r in range(1, 10) for c in range(1, 10)]
    puzzle = Puzzle(
        9, 9, [Cage("+", 135, cells[:9] + cells[9::4])], uncaged={*cells[9:]} - {*cells[9::4]}
    )
    [listed] = ask("combinations", puzzle, grid=[[None] * 9] * 9, cell=[1, 1])["cages"]
    assert not listed["complete"] and not listed["ruled_out"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_puzzle_is_saved_in_any_format(format):
    assert kenmodel.loads(ask("write", SMALL, format=format)) == SMALL


def test_a_long_search_is_cut_short_as_unknown():
    film = ask("trace", kenmodel.load("example-9x9"), algorithm="bt")
    assert film["status"] == "unknown" and len(film["steps"]) <= 10_000


@pytest.mark.parametrize("job", JOBS)
def test_bad_requests_get_a_message(job):
    text = kenmodel.dumps(SMALL)
    bodies = [b"", b"[]", b"\xff", b"[" * 9999, b'{"x": 1}', b'{"puzzle": 1, "size": 1e99}']
    for grid in [[1]], [[9] * 4] * 4, [["1"] * 4] * 4, 5:
        bodies.append(json.dumps({"puzzle": text, "grid": grid, "cell": "x"}).encode())
    for body in bodies:
        reply = perform(job, body)
        assert reply.status == 400 and json.loads(reply.content)["error"]
