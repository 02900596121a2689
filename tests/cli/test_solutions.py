import json

import pytest
from samples import latin_squares

import kenmodel
from kenmodel.drawing.terminal import solved_boards


@pytest.fixture
def solutions(run, monkeypatch):
    """Those of `squares.txt`, which fill several batches."""
    monkeypatch.setattr("kenmodel.cli.solutions._CELLS_IN_A_BATCH", 400)
    kenmodel.save(latin_squares(4), "squares.txt")
    return kenmodel.solve(latin_squares(4), limit=60).solutions


@pytest.mark.parametrize("limit", [1, 23, 24, 25, 47, 50, 60])
def test_batches_leave_no_trace(run, solutions, limit):
    drawn = "\n".join(solved_boards(latin_squares(4), solutions[:limit]))
    assert f"(4×4)\n{drawn}\n" in run("solve", "squares.txt", "--limit", limit).out
    (record,) = run("solve", "squares.txt", "--limit", limit, "--json").records
    assert record["solutions"] == json.loads(json.dumps(solutions[:limit]))
