"""The examples in docs/formats.md."""

import json
import re
from itertools import permutations, product
from pathlib import Path

import pytest

from kenmodel.formats import FORMATS, dumps, to_json
from kenmodel.loading import load_all, load_grid, loads
from kenmodel.puzzle.verification import verify

MANUAL = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")


def examples(name):
    return re.findall(f"^```{name}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)


def is_solvable(puzzle):
    rows = permutations(puzzle.digits, puzzle.columns)
    return any(not verify(puzzle, grid) for grid in product(rows, repeat=puzzle.rows))


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_shows_the_same_puzzle_as_it_is_written(format):
    puzzle, text = loads(examples("grid")[0]), examples(format)[0]
    assert loads(text) == puzzle
    if format == "json":
        assert json.loads(text) == to_json(puzzle)
    else:
        assert text == dumps(puzzle, format)


def test_the_variants_are_solvable_and_shown_as_they_are_written(file_of):
    text = examples("grid")[1]
    puzzles = list(load_all(file_of(text)))
    assert [is_solvable(puzzle) for puzzle in puzzles] == [True] * 3
    assert dumps(puzzles) == text


def test_the_saved_model_is_shown_as_it_is_written():
    model = loads(text := examples("json")[1])
    assert str(model).splitlines()[2:] == ["x + y <= 7", "maximize x"]
    assert dumps(model, "json") == text


def test_the_players_grid_fits_the_puzzle(file_of):
    puzzle = loads(examples("grid")[0])
    grid = load_grid(file_of(examples("player")[0]), puzzle)
    assert grid[0] == (2, 1, {2, 3})
    assert verify(puzzle, [(2, 1, None), *grid[1:]]) == []
