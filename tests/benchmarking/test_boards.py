from collections import Counter

import pytest

from kenmodel import InputError, solve
from kenmodel.benchmarking import random_board, random_boards
from kenmodel.errors import GaveUp


def is_connected(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {(r, c) for r, c in cells for a, b in reached if abs(r - a) + abs(c - b) == 1}
    return len(reached) == len(cells)


@pytest.mark.parametrize(
    ("size", "least", "most"),
    [
        (1, 1, 4),
        (5, 1, 1),
        (3, 9, 9),
        (6, 2, 2),
        (6, 3, 3),
        (9, 2, 4),
        (12, 5, 8),
        (16, 4, 4),
        (32, 2, 4),
    ],
)
def test_cages_are_connected_and_within_bounds(size, least, most):
    for seed in range(3):
        cages = random_board(size, seed, min_cage=least, max_cage=most).cages
        assert all(least <= len(cage.cells) <= most and is_connected(cage.cells) for cage in cages)


def test_every_board_has_a_solution():
    for _, puzzle in random_boards([2, 3, 5, 6], 5):
        assert solve(puzzle, "csp").status == "solved"


def test_a_board_depends_only_on_its_seed_size_and_number():
    few, many = dict(random_boards([6], 2)), dict(random_boards([4, 6], 5))
    assert few.items() <= many.items()
    assert len(set(many.values())) == 10
    assert dict(random_boards([6], 2, seed=1)) != few


def test_valid_operations_are_equally_likely():
    # Both cells of a 2×2's domino hold a 1 and a 2, which all four operations fit.
    boards = (random_board(2, seed, min_cage=2, max_cage=2) for seed in range(400))
    tally = Counter(cage.operation for board in boards for cage in board.cages)
    assert set(tally) == {"add", "sub", "mul", "div"}
    assert all(160 < count < 240 for count in tally.values())


@pytest.mark.parametrize(
    ("size", "least", "most", "complaint"),
    [(0, 1, 4, "from 1 to 32"), (33, 1, 4, "not 33"), (4, 3, 2, "smallest"), (5, 2, 2, "fill")],
)
def test_impossible_shapes_are_refused(size, least, most, complaint):
    with pytest.raises(InputError, match=complaint):
        random_board(size, min_cage=least, max_cage=most)


def test_unsolvable_boards_take_search_to_refute():
    boards = dict(random_boards([4, 6], 3, unsolvable=True))
    assert dict(random_boards([6], 1, unsolvable=True)).items() <= boards.items()
    for board in boards.values():
        for backend, count in ("csp", "assignments"), ("sat", "conflicts"), ("native", "decisions"):
            result = solve(board, backend)
            assert result.status == "unsatisfiable" and result.stats[count] > 0


def test_a_board_too_small_to_make_native_guess_still_survives_propagation(monkeypatch):
    monkeypatch.setattr("kenmodel.benchmarking.boards._MAX_CHANGES", 1000)
    result = solve(random_board(3, unsolvable=True), "csp")
    assert result.status == "unsatisfiable" and result.stats["assignments"] > 0
    with pytest.raises(InputError, match="refuted at a glance"):
        random_board(3, max_cage=1, unsolvable=True)


def test_running_out_of_time_gives_no_other_board(monkeypatch):
    monkeypatch.setattr("kenmodel.benchmarking.boards._SECONDS_A_BOARD", 0)
    with pytest.raises(GaveUp, match="smaller boards"):
        random_board(6, unsolvable=True)
