"""Other people's puzzles, read in place from the folder that KENMODEL_CORPUS names."""

import json
import os
from pathlib import Path

import pytest

from kenmodel.puzzle import Cage, Puzzle

FOLDER = Path(os.environ.get("KENMODEL_CORPUS") or "no-corpus")
PRESENT = (FOLDER / "answers.jsonl").is_file()

needs_corpus = pytest.mark.corpus


def answers():
    """One dict a puzzle: file, index, size, solutions (0, 1 or "many") and grid."""
    return _records("answers.jsonl")


def variants():
    """The puzzles of variants.jsonl, in order."""
    return [_variant(record) for record in _records("variants.jsonl")]


def _records(name):
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines() if PRESENT else []
    return [json.loads(line) for line in lines]


def _variant(record):
    side = range(1, record["size"] + 1)
    cages = [Cage(cage["op"], cage["target"], cage["cells"]) for cage in record["cages"]]
    caged = {cell for cage in cages for cell in cage.cells}
    return Puzzle(
        len(side),
        len(side),
        cages,
        digits=record["digits"],
        uncaged=[(r, c) for r in side for c in side if (r, c) not in caged],
        givens={(r, c): digit for r, c, digit in record.get("givens", ())},
        regions=record.get("regions", ()),
        diagonals=record.get("diagonals", False),
        distinct_cages=record.get("no_repeats_in_cage", False),
        less_than=record.get("less_than", ()),
        title=record["id"],
    )
